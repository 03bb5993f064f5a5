/// @file
/// The adapter for an interview's `BoundedQueue`, which may be a class or a template.
#pragma once

#include <type_traits>

#include "check/plugin.hpp"

/// @cond
// What the name finds when the file defines none.
namespace poolbook::check::no_queue {
struct BoundedQueue {};
}  // namespace poolbook::check::no_queue
using namespace poolbook::check::no_queue;

namespace poolbook::check {

template <class Plain>
Plain* queue_of_int();
template <template <class...> class Template>
Template<int>* queue_of_int();

template <class>
using Queue = std::remove_pointer_t<decltype(queue_of_int<::BoundedQueue>())>;

template <class Q>
struct QueueAdapter final : Adapter {
  explicit QueueAdapter(std::size_t capacity) : queue(capacity) { address = &queue; }

  Handle* acquire(long long /*milliseconds*/) override { return nullptr; }
  void push(int task) override { static_cast<void>(queue.push(int{task})); }
  long long pop() override {
    if constexpr (requires { *queue.pop(); }) {
      return *queue.pop();
    } else {
      return queue.pop();
    }
  }

  Q queue;
};

template <class Q>
auto create_queue(const Hooks& /*hooks*/, std::size_t cap, const Tuning& /*tuning*/) {
  constexpr bool fits = requires(Q queue) {
    Q(cap);
    queue.push(1);
    requires requires { +queue.pop(); } || requires { +*queue.pop(); };
  };
  static_assert(fits, "poolbook: its BoundedQueue is not as the question asks");
  Adapter* adapter = nullptr;
  if constexpr (fits) adapter = new QueueAdapter<Q>(cap);
  return adapter;
}

}  // namespace poolbook::check
/// @endcond
