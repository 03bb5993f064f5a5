#include "sim/fiber.hpp"

#include <cxxabi.h>

#include <boost/context/protected_fixedsize_stack.hpp>
#include <cstddef>
#include <memory>
#include <utility>

namespace poolbook::sim {
namespace {

// Small enough that endless recursion hits the guard page before ThreadSanitizer's own stack fills.
constexpr std::size_t kStackBytes = 1 << 20;

Fiber* spare_fibers = nullptr;

}  // namespace

Fiber::Fiber()
    : inside_(std::allocator_arg, boost::context::protected_fixedsize_stack(kStackBytes),
              [this](boost::context::fiber&& outside) -> boost::context::fiber {
                outside_ = std::move(outside);
                stack_start_ = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
                for (;;) {
                  entry_();
                  suspend();
                }
              }) {}

Fiber& Fiber::take(void (*entry)()) {
  Fiber* fiber = spare_fibers != nullptr ? spare_fibers : new Fiber;
  spare_fibers = fiber->next_spare_;
  fiber->entry_ = entry;
  return *fiber;
}

void Fiber::recycle() { next_spare_ = std::exchange(spare_fibers, this); }

void Fiber::resume() {
  swap_exceptions();
  identity_.assume();
  inside_ = std::move(inside_).resume();
  races::Identity::original().assume();
  swap_exceptions();
}

void Fiber::suspend() { outside_ = std::move(outside_).resume(); }

bool Fiber::near_stack_end(const void* address) const {
  const std::uintptr_t depth = stack_start_ - reinterpret_cast<std::uintptr_t>(address);
  return depth > kStackBytes / 2 && depth < kStackBytes * 2;
}

// The runtime keeps one list of exceptions per real thread. Without this, a switch inside a catch
// block would let `throw;` rethrow another fiber's exception.
void Fiber::swap_exceptions() {
  std::swap(exceptions_, *reinterpret_cast<Exceptions*>(abi::__cxa_get_globals()));
}

}  // namespace poolbook::sim
