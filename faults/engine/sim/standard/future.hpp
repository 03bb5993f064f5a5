/// @file
/// The simulated promises and futures.
#pragma once

#include <exception>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "sim/permits.hpp"
#include "sim/standard/chrono.hpp"

namespace poolbook::sim::standard {

// What a promise shares with its futures.
template <class T>
struct Outcome {
  using Value =
      std::conditional_t<std::is_reference_v<T>, std::reference_wrapper<std::remove_reference_t<T>>,
                         std::conditional_t<std::is_void_v<T>, bool, T>>;

  Value& get() {
    ready.watch(kNever);
    if (error) std::rethrow_exception(error);
    return *value;
  }

  Permits ready{0};
  std::optional<Value> value;
  std::exception_ptr error;
};

template <class T>
class BasicFuture {
 public:
  BasicFuture() = default;
  explicit BasicFuture(std::shared_ptr<Outcome<T>> outcome) : outcome_(std::move(outcome)) {}

  bool valid() const noexcept { return outcome_ != nullptr; }
  void wait() const { until(kNever); }
  std::future_status wait_for(WideDuration time) const { return until(deadline_in(time)); }
  std::future_status wait_until(const auto& moment) const { return until(deadline_at(moment)); }

 protected:
  Outcome<T>& outcome() const {
    if (!valid()) throw std::future_error(std::future_errc::no_state);
    return *outcome_;
  }

 private:
  std::future_status until(Duration deadline) const {
    const bool ready = outcome().ready.watch(deadline);
    return ready ? std::future_status::ready : std::future_status::timeout;
  }

  std::shared_ptr<Outcome<T>> outcome_;
};

template <class T>
class shared_future;

template <class T>
class future : public BasicFuture<T> {
 public:
  using BasicFuture<T>::BasicFuture;
  future(future&&) noexcept = default;
  future& operator=(future&&) noexcept = default;

  T get() {
    const future spent = std::move(*this);
    return static_cast<T>(std::move(spent.outcome().get()));
  }
  shared_future<T> share() noexcept { return std::move(*this); }
};

template <class T>
class shared_future : public BasicFuture<T> {
 public:
  shared_future() = default;
  shared_future(future<T>&& sole) noexcept : BasicFuture<T>(std::move(sole)) {}

  using Result = std::add_lvalue_reference_t<const T>;
  std::conditional_t<std::is_void_v<T>, void, Result> get() const {
    return static_cast<Result>(this->outcome().get());
  }
};

template <class T>
class promise {
  using Value = typename Outcome<T>::Value;

 public:
  promise() = default;
  promise(promise&&) noexcept = default;
  promise& operator=(promise&& other) noexcept {
    promise(std::move(other)).swap(*this);
    return *this;
  }
  ~promise() {
    if (outcome_ == nullptr || kept_) return;
    set_exception(std::make_exception_ptr(std::future_error(std::future_errc::broken_promise)));
  }

  void swap(promise& other) noexcept {
    std::swap(outcome_, other.outcome_);
    std::swap(retrieved_, other.retrieved_);
    std::swap(kept_, other.kept_);
  }

  future<T> get_future() {
    once(retrieved_, std::future_errc::future_already_retrieved);
    return future<T>(outcome_);
  }

  void set_value(Value value) {
    const auto outcome = keep();
    outcome->value.emplace(std::move(value));
    outcome->ready.release(1);
  }
  void set_value()
    requires std::is_void_v<T>
  {
    set_value(true);
  }
  void set_exception(std::exception_ptr error) {
    const auto outcome = keep();
    outcome->error = std::move(error);
    outcome->ready.release(1);
  }

 private:
  void once(bool& done, std::future_errc again) {
    if (outcome_ == nullptr) throw std::future_error(std::future_errc::no_state);
    if (std::exchange(done, true)) throw std::future_error(again);
  }

  // Returns a share of its own, because the woken thread may destroy the promise at once.
  std::shared_ptr<Outcome<T>> keep() {
    once(kept_, std::future_errc::promise_already_satisfied);
    return outcome_;
  }

  std::shared_ptr<Outcome<T>> outcome_ = std::make_shared<Outcome<T>>();
  bool retrieved_ = false;
  bool kept_ = false;
};

}  // namespace poolbook::sim::standard
