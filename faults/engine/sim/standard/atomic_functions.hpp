/// @file
/// The short names and free functions of the simulated `<atomic>`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/standard/atomic.hpp"

namespace poolbook::sim::standard {

using atomic_bool = atomic<bool>;
using atomic_char = atomic<char>;
using atomic_uchar = atomic<unsigned char>;
using atomic_short = atomic<short>;
using atomic_ushort = atomic<unsigned short>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;
using atomic_long = atomic<long>;
using atomic_ulong = atomic<unsigned long>;
using atomic_llong = atomic<long long>;
using atomic_ullong = atomic<unsigned long long>;
using atomic_int8_t = atomic<std::int8_t>;
using atomic_uint8_t = atomic<std::uint8_t>;
using atomic_int16_t = atomic<std::int16_t>;
using atomic_uint16_t = atomic<std::uint16_t>;
using atomic_int32_t = atomic<std::int32_t>;
using atomic_uint32_t = atomic<std::uint32_t>;
using atomic_int64_t = atomic<std::int64_t>;
using atomic_uint64_t = atomic<std::uint64_t>;
using atomic_intptr_t = atomic<std::intptr_t>;
using atomic_uintptr_t = atomic<std::uintptr_t>;
using atomic_size_t = atomic<std::size_t>;
using atomic_ptrdiff_t = atomic<std::ptrdiff_t>;
using atomic_schar = atomic<signed char>;
using atomic_wchar_t = atomic<wchar_t>;
using atomic_char8_t = atomic<char8_t>;
using atomic_char16_t = atomic<char16_t>;
using atomic_char32_t = atomic<char32_t>;
using atomic_intmax_t = atomic<std::intmax_t>;
using atomic_uintmax_t = atomic<std::uintmax_t>;
using atomic_int_fast8_t = atomic<std::int_fast8_t>;
using atomic_uint_fast8_t = atomic<std::uint_fast8_t>;
using atomic_int_fast16_t = atomic<std::int_fast16_t>;
using atomic_uint_fast16_t = atomic<std::uint_fast16_t>;
using atomic_int_fast32_t = atomic<std::int_fast32_t>;
using atomic_uint_fast32_t = atomic<std::uint_fast32_t>;
using atomic_int_fast64_t = atomic<std::int_fast64_t>;
using atomic_uint_fast64_t = atomic<std::uint_fast64_t>;
using atomic_int_least8_t = atomic<std::int_least8_t>;
using atomic_uint_least8_t = atomic<std::uint_least8_t>;
using atomic_int_least16_t = atomic<std::int_least16_t>;
using atomic_uint_least16_t = atomic<std::uint_least16_t>;
using atomic_int_least32_t = atomic<std::int_least32_t>;
using atomic_uint_least32_t = atomic<std::uint_least32_t>;
using atomic_int_least64_t = atomic<std::int_least64_t>;
using atomic_uint_least64_t = atomic<std::uint_least64_t>;
using atomic_signed_lock_free = atomic<int>;
using atomic_unsigned_lock_free = atomic<unsigned>;

// `atomic_load(&a)` is `a.load()`, and so on.
#define POOLBOOK_FREE_FUNCTION(name, member) \
  auto name(auto* target, auto... arguments) { return target->member(arguments...); }
#define POOLBOOK_FREE_COMPARE(name, member)                    \
  bool name(auto* target, auto* expected, auto... arguments) { \
    return target->member(*expected, arguments...);            \
  }
POOLBOOK_FREE_FUNCTION(atomic_load, load)
POOLBOOK_FREE_FUNCTION(atomic_load_explicit, load)
POOLBOOK_FREE_FUNCTION(atomic_store, store)
POOLBOOK_FREE_FUNCTION(atomic_store_explicit, store)
POOLBOOK_FREE_FUNCTION(atomic_exchange, exchange)
POOLBOOK_FREE_FUNCTION(atomic_exchange_explicit, exchange)
POOLBOOK_FREE_FUNCTION(atomic_fetch_add, fetch_add)
POOLBOOK_FREE_FUNCTION(atomic_fetch_add_explicit, fetch_add)
POOLBOOK_FREE_FUNCTION(atomic_fetch_sub, fetch_sub)
POOLBOOK_FREE_FUNCTION(atomic_fetch_sub_explicit, fetch_sub)
POOLBOOK_FREE_FUNCTION(atomic_wait, wait)
POOLBOOK_FREE_FUNCTION(atomic_wait_explicit, wait)
POOLBOOK_FREE_FUNCTION(atomic_notify_one, notify_one)
POOLBOOK_FREE_FUNCTION(atomic_notify_all, notify_all)
POOLBOOK_FREE_FUNCTION(atomic_flag_test_and_set, test_and_set)
POOLBOOK_FREE_FUNCTION(atomic_flag_test_and_set_explicit, test_and_set)
POOLBOOK_FREE_FUNCTION(atomic_flag_clear, clear)
POOLBOOK_FREE_FUNCTION(atomic_flag_clear_explicit, clear)
POOLBOOK_FREE_COMPARE(atomic_compare_exchange_weak, compare_exchange_weak)
POOLBOOK_FREE_COMPARE(atomic_compare_exchange_weak_explicit, compare_exchange_weak)
POOLBOOK_FREE_COMPARE(atomic_compare_exchange_strong, compare_exchange_strong)
POOLBOOK_FREE_COMPARE(atomic_compare_exchange_strong_explicit, compare_exchange_strong)
#undef POOLBOOK_FREE_FUNCTION
#undef POOLBOOK_FREE_COMPARE

}  // namespace poolbook::sim::standard
