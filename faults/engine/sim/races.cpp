#include "sim/races.hpp"

#include <utility>

// Weak, so that they are null in a program that is linked without ThreadSanitizer.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
[[gnu::weak]] void __tsan_acquire(const void* address);
[[gnu::weak]] void __tsan_release(const void* address);
[[gnu::weak]] void __tsan_read1(const void* address);
[[gnu::weak]] void __tsan_write1(const void* address);
[[gnu::weak]] void __tsan_ignore_thread_begin();
[[gnu::weak]] void __tsan_ignore_thread_end();
[[gnu::weak]] void* __tsan_get_current_fiber();
[[gnu::weak]] void* __tsan_create_fiber(unsigned flags);
[[gnu::weak]] void __tsan_switch_to_fiber(void* fiber, unsigned flags);
}
// NOLINTEND(bugprone-reserved-identifier)

namespace poolbook::sim::races {
namespace {

constexpr unsigned kWithoutSynchronising = 1;

Identity* assumed = nullptr;

Identity& current() { return assumed != nullptr ? *assumed : Identity::original(); }

}  // namespace

bool active() { return __tsan_acquire != nullptr; }

bool watched() { return current().watched_; }

void release(const void* token) {
  if (active()) __tsan_release(token);
}

void acquire(const void* token) {
  if (active()) __tsan_acquire(token);
}

void read(const void* address) {
  if (active()) __tsan_read1(address);
}

void write(const void* address) {
  if (active()) __tsan_write1(address);
}

Identity& Identity::original() {
  static Identity identity(active() ? __tsan_get_current_fiber() : nullptr);
  return identity;
}

Identity& Identity::create() {
  Identity& creator = current();
  auto* identity = new Identity(active() ? __tsan_create_fiber(0) : nullptr);
  identity->assume();
  identity->set_watched(false);
  creator.assume();
  return *identity;
}

void Identity::assume() {
  assumed = this;
  if (active()) __tsan_switch_to_fiber(handle_, kWithoutSynchronising);
}

bool Identity::set_watched(bool watched) {
  if (watched != watched_ && active()) {
    watched ? __tsan_ignore_thread_end() : __tsan_ignore_thread_begin();
  }
  return std::exchange(watched_, watched);
}

Watch::Watch(bool watched) : before_(current().set_watched(watched)) {}

Watch::~Watch() { current().set_watched(before_); }

}  // namespace poolbook::sim::races
