#include "sim/fiber.hpp"

#include <cxxabi.h>
#include <sys/mman.h>

#include <boost/context/detail/fcontext.hpp>
#include <cerrno>
#include <map>
#include <utility>
#include <vector>

#include "sim/memory.hpp"

namespace poolbook::sim {
namespace {

namespace context = boost::context::detail;

constexpr std::size_t kGuardBytes = 4096;

std::map<std::size_t, std::vector<Fiber*>> spare_fibers;

}  // namespace

Fiber::Fiber(std::size_t bytes) : bytes_(bytes) {
  std::byte* const guard = memory::reserve(kGuardBytes + bytes);
  mprotect(guard, kGuardBytes, PROT_NONE);
  bottom_ = reinterpret_cast<std::uintptr_t>(guard + kGuardBytes);
}

Fiber& Fiber::take(std::size_t bytes, void (*entry)()) {
  std::vector<Fiber*>& spare = spare_fibers[bytes];
  if (spare.empty()) spare.push_back(new Fiber(bytes));
  Fiber& fiber = *spare.back();
  spare.pop_back();
  fiber.entry_ = entry;
  fiber.exceptions_ = {};
  fiber.errno_ = 0;
  fiber.inside_ =
      context::make_fcontext(memory::pointer(fiber.top()), bytes, [](context::transfer_t from) {
        Fiber& self = *static_cast<Fiber*>(from.data);
        self.outside_ = from.fctx;
        self.entry_();
        self.suspend();
      });
  return fiber;
}

void Fiber::recycle() { spare_fibers[bytes_].push_back(this); }

void Fiber::resume() {
  swap_thread_state();
  inside_ = context::jump_fcontext(inside_, this).fctx;
  swap_thread_state();
}

void Fiber::suspend() { outside_ = context::jump_fcontext(outside_, nullptr).fctx; }

// The runtime keeps one list of exceptions per real thread. Without this, a switch inside a catch
// block would let `throw;` rethrow another fiber's exception.
void Fiber::swap_thread_state() {
  std::swap(exceptions_, *reinterpret_cast<Exceptions*>(abi::__cxa_get_globals()));
  std::swap(errno_, errno);
}

}  // namespace poolbook::sim
