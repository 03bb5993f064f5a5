// In libstdc++ 12, std::atomic<std::shared_ptr> drops its own spin lock with too weak an order.
// That race is not the pool's. Later versions describe the lock to a ThreadSanitizer that is not
// there.
#pragma once
#include <bits/atomic_base.h>

#pragma push_macro("_GLIBCXX_TSAN")
#undef _GLIBCXX_TSAN
#define memory_order_relaxed memory_order_seq_cst
#include_next <bits/shared_ptr_atomic.h>
#undef memory_order_relaxed
#pragma pop_macro("_GLIBCXX_TSAN")
