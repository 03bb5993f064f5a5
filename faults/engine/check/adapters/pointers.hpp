/// @file
/// The adapter for a pool that lends bare pointers, with or without a cap.
#pragma once

#include <concepts>

#include "check/plugin.hpp"

/// @cond
namespace poolbook::check {

using Make = std::function<std::unique_ptr<Probe>()>;

template <class Pool>
class PointerHandle final : public Handle {
 public:
  PointerHandle(Pool& pool, Probe* object) : pool_(&pool), object_(object) {}
  Probe* get() override { return object_; }
  void release() override { static_cast<void>(pool_->release(object_)); }
  void hand_to_other(Adapter& other) override { other.release(object_); }

 private:
  Pool* pool_;
  Probe* object_;
};

template <class Pool>
class PointerAdapter final : public Adapter {
 public:
  template <class... Cap>
  explicit PointerAdapter(const Hooks& hooks, Cap... cap) : pool_(Make(hooks.make), cap...) {
    address = std::addressof(pool_);
  }
  Handle* acquire(long long /*milliseconds*/) override {
    Probe* const object = pool_.acquire();
    return new PointerHandle<Pool>(pool_, object);
  }
  void release(Probe* object) override { static_cast<void>(pool_.release(object)); }

 private:
  Pool pool_;
};

template <class Pool>
constexpr auto require_pointer_calls() {
  static_assert(
      requires(Pool pool) {
        { pool.acquire() } -> std::same_as<Probe*>;
      }, "poolbook: it needs a public `T* acquire()`");
  static_assert(
      requires(Pool pool, Probe* object) { pool.release(object); },
      "poolbook: it needs a public `void release(T* object)`");
}

template <class Pool>
constexpr auto require_constructor() {
  static_assert(std::is_constructible_v<Pool, Make>,
                "poolbook: it needs a public `Pool(std::function<std::unique_ptr<T>()> make)`");
}

template <class Pool>
constexpr auto require_capped_constructor() {
  static_assert(std::is_constructible_v<Pool, Make, std::size_t>,
                "poolbook: it needs a public "
                "`Pool(std::function<std::unique_ptr<T>()> make, std::size_t max_size)`");
}

template <class Pool>
Adapter* create_uncapped(const Hooks& hooks, std::size_t /*cap*/, const Tuning& /*tuning*/) {
  require_class<Pool>();
  require_constructor<Pool>();
  require_pointer_calls<Pool>();
  return new PointerAdapter<Pool>(hooks);
}

template <class Pool>
Adapter* create_capped(const Hooks& hooks, std::size_t cap, const Tuning& /*tuning*/) {
  require_class<Pool>();
  require_capped_constructor<Pool>();
  require_pointer_calls<Pool>();
  return new PointerAdapter<Pool>(hooks, cap);
}

}  // namespace poolbook::check
/// @endcond
