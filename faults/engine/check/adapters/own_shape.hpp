/// @file
/// The adapter for a `PoolbookAdapter`: the few lines, drafted by poolbook or written by hand, that
/// give any pool the calls `acquire`, `try_acquire`, `release` and `close`.
#pragma once

#include <chrono>
#include <optional>
#include <type_traits>
#include <utility>

#include "check/adapters/item.hpp"
#include "check/plugin.hpp"
#include "protocol/habits.hpp"

/// @cond
namespace poolbook::check::own_shape {

template <class T>
concept Optional = requires(T maybe) {
  maybe.has_value();
  *maybe;
};
template <class T>
concept Arrow = requires(T handle) { handle.operator->(); };
template <class T>
concept Getter = requires(T handle) { *handle.get(); } || requires(T handle) {
  requires std::is_lvalue_reference_v<decltype(handle.get())>;
};
template <class T>
concept Star = requires(T handle) { &*handle; };

// The handle inside a std::optional or a std::expected.
template <class T>
auto& unwrapped(T& result) {
  if constexpr (Optional<T>) {
    return *result;
  } else {
    return result;
  }
}

template <class T>
bool is_empty(T& result) {
  if constexpr (Optional<T>) {
    return !result.has_value() || is_empty(*result);
  } else if constexpr (std::is_integral_v<T>) {
    return result == static_cast<T>(-1);
  } else if constexpr (std::is_constructible_v<bool, T&>) {
    return !static_cast<bool>(result);
  } else {
    return false;
  }
}

// What tells one object from another: its address, however deeply it is wrapped, or else a number.
template <class T>
auto identity(T& handle) {
  if constexpr (std::is_pointer_v<T>) {
    using Target = std::remove_pointer_t<T>;
    if constexpr (Arrow<Target>) {
      return handle != nullptr ? identity(*handle) : decltype(identity(*handle))();
    } else if constexpr (std::is_convertible_v<T, const poolbook::Object*>) {
      const poolbook::Object* const base = handle;
      return static_cast<const void*>(base);
    } else {
      return static_cast<const void*>(handle);
    }
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    return static_cast<long long>(handle);
  } else if constexpr (Arrow<T>) {
    auto inner = handle.operator->();
    return identity(inner);
  } else if constexpr (requires { *handle.get(); }) {
    auto inner = handle.get();
    return identity(inner);
  } else if constexpr (Getter<T>) {
    auto inner = std::addressof(handle.get());
    return identity(inner);
  } else if constexpr (Star<T>) {
    auto inner = std::addressof(*handle);
    return identity(inner);
  } else if constexpr (
      requires { static_cast<const void*>(handle.data()); } && !requires { handle.c_str(); }) {
    return static_cast<const void*>(handle.data());
  } else if constexpr (requires { +handle.id; }) {
    return static_cast<long long>(handle.id);
  } else if constexpr (requires { +handle.id(); }) {
    return static_cast<long long>(handle.id());
  } else if constexpr (requires { +handle.getId(); }) {
    return static_cast<long long>(handle.getId());
  } else if constexpr (requires { +handle.get_id(); }) {
    return static_cast<long long>(handle.get_id());
  } else {
    static_assert(
        requires { std::hash<T>()(handle); },
        "poolbook: what tells one of its objects from another? Give the adapter an "
        "`identify(handle)` that returns the object's address or number");
    return static_cast<long long>(std::hash<T>()(handle));
  }
}

template <class Shape, class T>
auto identity_in(Shape& shape, T& handle) {
  if constexpr (requires { shape.identify(handle); }) {
    auto told = shape.identify(handle);
    return identity(told);
  } else {
    return identity(handle);
  }
}

template <class Shape, class T>
concept Releases = requires(Shape shape, T handle) { shape.release(std::move(handle)); } ||
                   requires(Shape shape, T handle) { shape.release(handle); };
// The reset() of any other class may be the object's own.
template <class T>
concept Resets = requires(T handle, typename T::element_type* object) { handle.reset(object); };
template <class T>
concept LetsGo =
    Resets<T> || requires(T handle) { requires std::is_void_v<decltype(handle.release())>; };

template <class Shape, class Result>
class OwnHandle final : public Handle {
 public:
  using Inner = std::remove_reference_t<decltype(unwrapped(std::declval<Result&>()))>;

  template <class Source>
  OwnHandle(Shape& shape, Source source) : shape_(shape), result_(source()) {}

  bool empty() { return is_empty(result_); }
  Probe* get() override {
    const auto told = identity_in(shape_, unwrapped(result_));
    if constexpr (std::is_pointer_v<decltype(told)>) {
      return const_cast<Probe*>(static_cast<const Probe*>(told));
    } else {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): it is only ever compared
      return reinterpret_cast<Probe*>(static_cast<unsigned long long>(told) | 1ULL << 63);
    }
  }
  void release() override {
    if constexpr (Resets<Inner>) {
      unwrapped(result_).reset();
    } else if constexpr (LetsGo<Inner>) {
      unwrapped(result_).release();
    }
  }
  void hand_back(bool keeping) override {
    keeping ? hand_copy_to(shape_) : hand_to(shape_, unwrapped(result_));
  }
  void hand_to_other(Adapter& other) override;
  Handle* move() override {
    if constexpr (std::is_move_constructible_v<Result>) {
      return new OwnHandle(shape_, [this]() -> Result&& { return std::move(result_); });
    }
    return nullptr;
  }
  void assign(Handle& source) override {
    if constexpr (std::is_move_assignable_v<Inner>)
      unwrapped(result_) = std::move(unwrapped(static_cast<OwnHandle&>(source).result_));
  }

  static void hand_to(Shape& shape, Inner& handle) {
    if constexpr (requires { shape.release(std::move(handle)); }) {
      static_cast<void>(shape.release(std::move(handle)));
    } else if constexpr (Releases<Shape, Inner>) {
      static_cast<void>(shape.release(handle));
    }
  }

 private:
  void hand_copy_to(Shape& shape) {
    if constexpr (std::is_copy_constructible_v<Inner> && Releases<Shape, Inner>) {
      Inner copy = unwrapped(result_);
      hand_to(shape, copy);
    } else {
      hand_to(shape, unwrapped(result_));
    }
  }

  Shape& shape_;
  Result result_;
};

template <class Shape>
concept Plain = requires(Shape shape) { shape.acquire(); };
template <class Shape>
concept Tries = requires(Shape shape) { shape.try_acquire(); };
template <class Shape, class Timeout>
concept Takes = requires(Shape shape, Timeout timeout) { shape.acquire(timeout); };
template <class Shape>
using TimeoutOf = std::conditional_t<
    Takes<Shape, std::chrono::milliseconds>, std::chrono::milliseconds,
    std::conditional_t<Takes<Shape, std::chrono::seconds>, std::chrono::seconds, int>>;
template <class Shape>
concept Timed = Takes<Shape, TimeoutOf<Shape>>;

// The call of a caller who is in no hurry.
template <class Shape>
auto patiently(Shape& shape) {
  if constexpr (Plain<Shape>) {
    return shape.acquire();
  } else if constexpr (Timed<Shape>) {
    return shape.acquire(TimeoutOf<Shape>());
  } else {
    static_assert(Tries<Shape>, "poolbook: its adapter needs `acquire()` or `acquire(timeout)`");
    return shape.try_acquire();
  }
}
template <class Shape>
using UsualHandle = OwnHandle<Shape, decltype(patiently(std::declval<Shape&>()))>;

// Whose members a trace shows.
template <class Shape>
auto* pool_in(Shape& shape) {
  if constexpr (requires { *shape.pool; }) {
    auto& pointee = *shape.pool;
    return std::addressof(pointee);
  } else if constexpr (requires { &shape.pool; }) {
    return std::addressof(shape.pool);
  } else {
    return &shape;
  }
}
template <class Shape>
using PoolIn = std::remove_pointer_t<decltype(pool_in(std::declval<Shape&>()))>;

template <class Shape>
concept CountsOverdue = requires(PoolIn<Shape> pool, std::chrono::milliseconds age) {
  requires std::is_integral_v<decltype(pool.overdue(age))>;
};

template <class Shape>
class OwnAdapter final : public Adapter {
 public:
  explicit OwnAdapter(std::size_t cap) : shape(build(cap)) { address = pool_in(shape); }

  Handle* acquire(long long ticks) override {
    if constexpr (Tries<Shape>) {
      if (ticks == 0 || !(Plain<Shape> || Timed<Shape>))
        return lend([this] { return shape.try_acquire(); });
    }
    if constexpr (Timed<Shape>) {
      if (ticks > 0) return lend([this, ticks] { return shape.acquire(TimeoutOf<Shape>(ticks)); });
    }
    if constexpr (Plain<Shape>) return lend([this] { return shape.acquire(); });
    return nullptr;
  }
  void release(Probe* /*null*/) override {
    using Inner = typename UsualHandle<Shape>::Inner;
    if constexpr (std::is_default_constructible_v<Inner>) {
      Inner null{};
      UsualHandle<Shape>::hand_to(shape, null);
    }
  }
  void close() override {
    if constexpr (requires { shape.close(); }) static_cast<void>(shape.close());
  }
  long long overdue(long long milliseconds) override {
    if constexpr (CountsOverdue<Shape>)
      return static_cast<long long>(
          pool_in(shape)->overdue(std::chrono::milliseconds(milliseconds)));
    return 0;
  }

  Shape shape;

 private:
  static Shape build(std::size_t cap) {
    if constexpr (std::is_constructible_v<Shape, std::size_t> && !std::is_aggregate_v<Shape>) {
      return Shape(cap);
    } else {
      return Shape();
    }
  }

  template <class Source>
  Handle* lend(Source source) {
    auto* const handle = new OwnHandle<Shape, decltype(source())>(shape, source);
    if (!handle->empty()) return handle;
    delete handle;
    return nullptr;
  }
};

template <class Shape, class Result>
void OwnHandle<Shape, Result>::hand_to_other(Adapter& other) {
  hand_copy_to(static_cast<OwnAdapter<Shape>&>(other).shape);
}

template <class Shape>
Adapter* create(const Hooks& /*hooks*/, std::size_t cap, const Tuning& /*tuning*/) {
  return new OwnAdapter<Shape>(cap);
}

template <class Shape>
constexpr protocol::Offer offer_of() {
  using std::chrono::nanoseconds;
  using Inner = typename UsualHandle<Shape>::Inner;
  protocol::Offer offer{};
  offer.plain = Plain<Shape>;
  offer.timed = Timed<Shape>;
  offer.tries = Tries<Shape>;
  if constexpr (!std::is_integral_v<TimeoutOf<Shape>>)
    offer.tick = nanoseconds(TimeoutOf<Shape>(1)).count();
  if constexpr (requires { nanoseconds(Shape::timeout); })
    offer.timeout = nanoseconds(Shape::timeout).count();
  offer.takes_cap = std::is_constructible_v<Shape, std::size_t> && !std::is_aggregate_v<Shape>;
  offer.releases = Releases<Shape, Inner>;
  offer.closes = requires(Shape shape) { shape.close(); };
  offer.overdue = CountsOverdue<Shape>;
  offer.lasts = requires { requires std::is_reference_v<decltype(Shape::pool)>; };
  offer.by_value =
      !std::is_pointer_v<decltype(identity_in(std::declval<Shape&>(), std::declval<Inner&>()))>;
  offer.destructs = !std::is_trivially_destructible_v<Inner>;
  offer.copies = std::is_copy_constructible_v<Inner>;
  offer.moves = std::is_move_constructible_v<Inner>;
  offer.assigns = std::is_move_assignable_v<Inner>;
  offer.lets_go = LetsGo<Inner>;
  return offer;
}
template <class Shape>
inline constexpr protocol::Offer kOffer = offer_of<Shape>();

}  // namespace poolbook::check::own_shape
/// @endcond
