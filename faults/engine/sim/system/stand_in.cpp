#include "sim/system/stand_in.hpp"

#include <fnmatch.h>
#include <link.h>

#include <map>
#include <ranges>
#include <span>

namespace poolbook::sim {
namespace {

// Shell patterns. What they print is caught on its way out. Whatever is not here is refused.
constexpr std::string_view kHarmless =
    // Exceptions, types, and the compiler's own arithmetic.
    "_Unwind_Resume __gxx_personality_v0 __cxa_*_exception __cxa_*_catch __cxa_rethrow __cxa_bad_* "
    "operator?delete* __cxa_get_exception_ptr __cxa_throw_bad_* __cxa_*_virtual __cxa_call_* "
    "__cxa_demangle "
    "__cxa_current_exception_type __dynamic_cast __stack_chk_fail __*[dt]i[234] __*[sdxt][fc][23] "
    "__float*i?f __fix*f?i std::__throw_* std::*exception* std::bad_* std::*_error::* "
    "std::invalid_argument::* std::out_of_range::* std::error_category::* std::*_category "
    "std::_V2::error_category::* std::error_code::* std::type_info::* std::terminate "
    // Containers, strings and streams.
    "std::_Rb_tree_* std::__detail::_List_node_base::* std::__detail::_Prime_rehash_policy::* "
    "std::_Hash_bytes std::_Fnv_hash_bytes std::hash<* std::allocator<* std::pmr::* std::align "
    "std::_Sp_make_shared_tag::* std::__cxx11::basic_?stringstream<* "
    "*std::__cxx11::basic_string* std::to_chars std::from_chars "
    "*std::basic_ostream<* *std::basic_istream<* std::basic_iostream<* std::basic_ios<* "
    "std::basic_streambuf<* std::ostream* std::istream* std::iostream* std::ios_base* std::locale* "
    "*std::ctype<* *std::use_facet<* *std::has_facet<* std::__cxx11::numpunct<* *std::time_put<* "
    "*std::num_put<* *std::num_get<* *std::__timepunct<* *std::codecvt<* std::__once_proxy "
    "__once_proxy std::thread::_State::* std::__future_base::_Result_base::* "
    // The C library.
    "str[!t]* strto[dfilu]* strtok_r wcs* mem[cr]chr memchr wmem* ato[fil]* *printf *printf_chk "
    "*sscanf __isoc*_strto* puts fputs fputc putc putchar fwrite fflush perror f*lockfile is* "
    "tolower toupper __ctype_*_loc __errno_location qsort bsearch *abs *div *time_r mktime timegm "
    "difftime getenv rand_r ffs* pow* exp exp[2fl]* expm1* log log[12fl]* sqrt* cbrt* ceil* floor* "
    "*round* "
    "trunc trunc[fl] *rint *rint[fl] fm[aio]* modf* frexp* ldexp* nextafter* sin* cos* tan* "
    "a[cs][oi][sn]* atan* "
    "hypot* erf* [lt]gamma* copysign* nan* "
    "pthread_attr_* pthread_*attr_init pthread_*attr_destroy pthread_*attr_[gs]et* pthread_equal";

auto& stand_ins() {
  static std::map<std::string, StandIn, std::less<>> all;
  return all;
}

}  // namespace

StandIns::StandIns(std::initializer_list<StandIn> some, bool about_threads) {
  for (const StandIn& one : some)
    stand_ins().emplace(one.name, one).first->second.about_threads = about_threads;
}

const StandIn* find_stand_in(std::string_view symbol) {
  const auto found = stand_ins().find(symbol);
  return found == stand_ins().end() ? nullptr : &found->second;
}

bool is_harmless(const std::string& name) {
  for (std::size_t at = 0, end = 0; at < kHarmless.size(); at = end + 1) {
    end = std::min(kHarmless.find(' ', at), kHarmless.size());
    if (fnmatch(std::string(kHarmless.substr(at, end - at)).c_str(), name.c_str(), 0) == 0)
      return true;
  }
  return false;
}

bool is_function(const void* address) {
  const auto holds = [](dl_phdr_info* library, std::size_t /*size*/, void* wanted) -> int {
    return std::ranges::any_of(
        std::span(library->dlpi_phdr, library->dlpi_phnum), [&](const ElfW(Phdr) & segment) {
          return (segment.p_flags & PF_X) != 0 &&
                 reinterpret_cast<std::uintptr_t>(wanted) - library->dlpi_addr - segment.p_vaddr <
                     segment.p_memsz;
        });
  };
  return dl_iterate_phdr(holds, const_cast<void*>(address)) != 0;
}

}  // namespace poolbook::sim
