/// @file
/// One thread that uses the pool, well or badly. Scenarios and properties are written with it.
#pragma once

#include <chrono>
#include <functional>
#include <initializer_list>
#include <list>
#include <string>

#include "check/backend.hpp"
#include "check/ledger.hpp"
#include "check/subject.hpp"
#include "results/journal.hpp"

namespace poolbook::check {

class Stage;

/// A timeout that never runs out in a pool that works.
inline constexpr std::chrono::milliseconds kPatient = std::chrono::hours(1);

/// What came of one acquire(). If that threw, whatever is done with the loan does nothing.
struct Loan {
  Handle* handle = nullptr;  ///< The lease or pointer, until it is destroyed.
  Probe* probe = nullptr;    ///< The object's address.
  Object* object = nullptr;  ///< The object's record.
  bool live = false;         ///< Whether this is what holds the object now.
};

/// A user of the pool. Its leases are destroyed when its script ends.
class Caller {
 public:
  /// What a caller does.
  using Script = std::function<void(Caller&)>;

  /// A caller of the pool on `stage`, on the running thread.
  explicit Caller(Stage& stage) : stage_(stage) {}
  /// Runs `script`, and then lets everything that it still has go out of scope.
  void perform(const Script& script);

  /// Whether the pool lends leases.
  bool has_leases() const;

  /// acquire(). The timeout counts only from step 4.
  Loan& borrow(std::chrono::milliseconds timeout = kPatient, Which pool = Which::ours);
  /// Works with what it holds for `time`. Even for no time, other threads may run meanwhile.
  void hold(sim::Duration time = {});
  /// Gives back in the ordinary way: by release(), or by the lease's destructor.
  void give_back(Loan& loan);
  /// Borrows, holds for `time`, and gives back.
  void use(sim::Duration time = {}, std::chrono::milliseconds timeout = kPatient);
  /// Calls stats(), if there is one, and ignores the answer.
  void read_stats();
  /// The tuned pool: one round of upkeep. If it is `unhindered`, it must reach the minimum.
  void maintain(bool unhindered = false);
  /// The tuned pool: close().
  void close();

  /// Calls release() on the pointer or the lease, even if that has been done before.
  void release(Loan& loan);
  /// Before step 4: hands our pool the object of `loan`, which another pool lent.
  void release_foreign(Loan& loan);
  /// Before step 4: hands our pool a null pointer.
  void release_null();
  /// Leaves the scope of `loan` without a release: by an exception, or else by an early return.
  void abandon(Loan& loan, bool by_exception);

  /// From step 4: moves the lease into a new one.
  Loan& move(Loan& loan);
  /// From step 4: `target = std::move(source)`.
  void assign(Loan& target, Loan& source);
  /// From step 4: moves the lease to a new thread, which runs `script` with it.
  void hand_over(Loan& loan, const std::function<void(Caller&, Loan&)>& script);

  /// Leaves state in the object. The pool's reset then fails by `reset`.
  void soil(Loan& loan, Mishap reset = Mishap::none);
  /// The object dies, in this caller's hands or after it has gone back.
  void kill(Loan& loan, Mishap how);
  /// Every idle object dies. Before step 4 a pool cannot find that out.
  void kill_idle(Mishap how);
  /// From step 4: kills what is idle, so that even an eager pool has to call make.
  void force_make();
  /// Where make is made to fail, and hooks to stall.
  Backend& backend();

  /// Does nothing for `time`.
  void pause(sim::Duration time);
  /// Does nothing until every other caller is done.
  void outlast_others();
  /// Lets the search try each way for a hook to fail. Null from make needs step 4.
  Mishap any_mishap(Hook hook);
  /// Lets the search try each of `options`. Returns an index.
  std::size_t any_of(std::initializer_list<const char*> options);

 private:
  void give_up(Loan& loan, const char* verb, const std::function<void()>& call);
  void destroy(Loan& loan, const char* verb);
  void misuse(const std::string& text, const std::function<void()>& call);
  journal::Frames call_pool(const std::string& name, const std::function<void(Subject&)>& call);
  void check_same_object(Loan& loan);

  Stage& stage_;
  std::list<Loan> loans_;
};

}  // namespace poolbook::check
