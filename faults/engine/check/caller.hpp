/// @file
/// One thread that uses the pool, well or badly. Scenarios and properties are written with it.
#pragma once

#include <chrono>
#include <functional>
#include <initializer_list>
#include <list>

#include "check/backend.hpp"
#include "check/ledger.hpp"
#include "check/plugin.hpp"
#include "sim/engine.hpp"

namespace poolbook::check {

class Execution;

/// A timeout that never runs out in a pool that works.
inline constexpr std::chrono::milliseconds kPatient = std::chrono::hours(1);

/// What came of one acquire(). If that threw, whatever is done with the loan does nothing.
struct Loan {
  Handle* handle = nullptr;  ///< The lease or pointer, until it is destroyed.
  Probe* probe = nullptr;    ///< The object's address.
  int object = kNull;        ///< The object's number.
  Which pool = Which::ours;  ///< Who lent it.
  bool live = false;         ///< Whether this is what holds the object now.
};

/// A user of the pool. Its leases are destroyed when its script ends.
class Caller {
 public:
  /// What a caller does.
  using Script = std::function<void(Caller&)>;

  /// A caller of the pool in `execution`, on the running thread.
  explicit Caller(Execution& execution) : execution_(execution) {}
  /// Runs `script`, and then lets everything that it still has go out of scope.
  void perform(const Script& script);

  /// Whether the pool lends leases.
  bool has_leases() const;

  /// When an acquire that is given no timeout gives up. Only for a pool with kOwnTimeout.
  Duration own_timeout() const;

  /// acquire(). Only a pool that takes a timeout gets it.
  Loan& borrow(std::chrono::milliseconds timeout = kPatient, Which pool = Which::ours);
  /// Works with what it holds for `time`. Even for no time, other threads may run meanwhile.
  void hold(Duration time = {});
  /// Gives back in the ordinary way: by release(), or by the lease's destructor.
  void give_back(Loan& loan);
  /// Borrows, holds for `time`, and gives back.
  void use(Duration time = {}, std::chrono::milliseconds timeout = kPatient);
  /// Calls stats(), if there is one, and ignores the answer.
  void read_stats();
  /// The tuned pool: one round of upkeep. If it is `unhindered`, it must reach the minimum.
  void maintain(bool unhindered = false);
  /// close().
  void close();

  /// Calls release() on the pointer or the lease, even if that has been done before.
  void release(Loan& loan);
  /// With pointers: hands our pool the object of `loan`, which another pool lent.
  void release_foreign(Loan& loan);
  /// With pointers: hands our pool a null pointer.
  void release_null();
  /// Leaves the scope of `loan` without a release: by an exception, or else by an early return.
  void abandon(Loan& loan, bool by_exception);

  /// With leases: moves the lease into a new one.
  Loan& move(Loan& loan);
  /// With leases: `target = std::move(source)`.
  void assign(Loan& target, Loan& source);
  /// With leases: `lease = std::move(lease)`, and then its destructor.
  void move_onto_itself(Loan& loan);
  /// With leases: gives back while every allocation fails.
  void give_back_without_memory(Loan& loan);
  /// With leases: moves the lease to a new thread, which runs `script` with it.
  void hand_over(Loan& loan, const std::function<void(Caller&, Loan&)>& script);

  /// Leaves state in the object. The pool's reset then fails by `reset`.
  void soil(Loan& loan, Failure reset = Failure::none);
  /// The object dies, in this caller's hands or after it has gone back.
  void kill(Loan& loan, Failure how);
  /// Every idle object dies. Without hooks a pool cannot find that out.
  void kill_idle(Failure how);
  /// With hooks: kills what is idle, so that even an eager pool has to call make.
  void force_make();
  /// Where make is made to fail, and hooks to stall.
  Backend& backend();

  /// Sets the wall clock back by `time`.
  void turn_clock_back(Duration time);
  /// Does nothing for `time`.
  void pause(Duration time);
  /// Starts another caller, at this very point of the story.
  void start(Script script);
  /// Does nothing until every other caller is done.
  void outlast_others();
  /// Lets the search try each way for a hook to fail.
  Failure any_failure(Hook hook);
  /// The same, by its older name.
  Failure any_mishap(Hook hook) { return any_failure(hook); }
  /// Lets the search try each of `options`. Returns an index.
  std::size_t any_of(std::initializer_list<const char*> options);

 private:
  struct Patience {
    long long argument;  // for the adapter
    Duration timeout;    // for the referee
    bool shown;
  };

  Patience patience_for(std::chrono::milliseconds timeout) const;
  void give_up(Loan& loan, Kind kind, const std::function<void()>& code);
  void destroy(Loan& loan, Kind kind);
  void check_same_object(Loan& loan);

  Execution& execution_;
  std::list<Loan> loans_;
  Counts counts_{};
};

}  // namespace poolbook::check
