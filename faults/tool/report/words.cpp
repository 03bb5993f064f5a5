#include "report/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace poolbook::report {
namespace {

using namespace protocol;

const char* hook_pattern(const protocol::Event& event) {
  const bool works = event.failure == Failure::none;
  const bool quiet = event.failure == Failure::quietly;
  switch (event.hook) {
    case Hook::make:
      return works   ? "makes {o}"
             : quiet ? "calls make, which returns null"
                     : "calls make, which throws";
    case Hook::validate:
      return works ? "validates {o}" : quiet ? "validates {o}: false" : "validates {o}: it throws";
    case Hook::reset:
      return works   ? "resets {o}"
             : quiet ? "resets {o}, which only breaks it"
                     : "resets {o}: reset throws";
    case Hook::destroy: return "destroys {o}";
    default: return "calls destroy on {o}, which throws";
  }
}

const char* result_pattern(const protocol::Event& event) {
  switch (static_cast<Kind>(event.numbers[0])) {
    case Kind::calls_overdue: return "is told {result}";
    case Kind::pushes: return "has pushed task {result}";
    case Kind::pops: return "gets task {result}";
    default: return "gets #{result}";
  }
}

const char* event_pattern(const protocol::Event& event) {
  using enum Kind;
  const bool flag = event.numbers[0] != 0;
  const bool foreign = event.pool == Which::other;
  switch (event.kind) {
    case acquires:
      return foreign                 ? "asks another pool"
             : event.numbers[1] != 0 ? "calls acquire({ms}ms)"
                                     : "calls acquire()";
    case releases: return "releases {o}";
    case drops_lease: return "drops its lease of {o}";
    case returns_holding: return "returns early, holding {o}";
    case throws_holding: return "throws while it holds {o}";
    case assigns_over: return "assigns over its lease of {o}";
    case releases_empty: return "releases its empty lease of {o}";
    case drops_empty: return "destroys its empty lease of {o}";
    case assigns_to_empty: return "reuses its empty lease of {o}";
    case releases_again: return "releases {o} again";
    case releases_foreign: return "releases {o} to the wrong pool";
    case releases_null: return "releases a null pointer";
    case constructs: return "builds the pool";
    case moves_lease: return "moves its lease of {o}";
    case calls_stats: return "calls stats()";
    case calls_close: return "calls close()";
    case calls_maintain: return "calls maintain()";
    case destroys_pool: return "destroys the pool";
    case calls_overdue: return "calls overdue({ms}ms)";
    case pushes: return "calls push({task})";
    case pops: return "calls pop()";
    case calls_instance: return "calls instance()";
    case gets_result: return result_pattern(event);
    case throws:
      if (flag && has_result(static_cast<Kind>(event.numbers[0]))) return "gets {text}";
      return flag ? "gets {text} from release()" : "gets {text} from acquire()";
    case moves_onto_itself: return "moves its lease of {o} onto itself, drops it";
    case ends_thread: return "ends, with its thread-local objects";
    case turns_clock_back: return "sets the wall clock back";
    case fails_spuriously: return "sees {text} fail for no reason";
    case starts_thread: return "starts {other}";
    case joins: return "waits for {other} to end";
    case prints: return "prints \"{text}\"";
    case changes: return "goes on";
    case is_lent:
      return foreign ? "acquires {o} from another pool"
             : flag  ? "acquires {o}, newly made"
                     : "acquires {o}";
    case stalls: return "stalls in {hook}";
    case hook_ends: return hook_pattern(event);
    case leaks: return flag ? "throws before it releases {o}" : "returns before it releases {o}";
    case hands_over: return "hands the lease to {other}";
    case soils: return "leaves its state in {o}";
    case dies: return flag ? "holds {o} as it dies" : "({o} dies while idle)";
    case audits:
      return flag ? "comes last, to check the pool" : "comes last, to borrow the full cap";
    case is_paused: return "is paused, about to {text}";
    case yields: return "yields";
    case sleeps: return "sleeps";
    case fences: return "passes a fence";
    case reads_atomic: return "reads {atomic}";
    case writes_atomic: return "writes {atomic}";
    case updates_atomic: return "updates {atomic}";
    case locks: return "locks {mutex}";
    case unlocks: return "unlocks {mutex}";
    case blocks:
      return event.other == kNobody        ? "blocks: readers hold {mutex}"
             : event.other == event.thread ? "locks {mutex} again"
                                           : "blocks: {other} holds {mutex}";
    case fails_to_lock: return "fails to lock {mutex}";
    case waits: return "waits{on}";
    case notifies:
      return event.other == kNobody ? "notifies{named}, but nobody waits" : "notifies {other}";
    case wakes: return "wakes";
    case wakes_at_deadline: return "wakes, notified at its deadline";
    case wakes_spuriously: return "wakes without a notify";
    case times_out: return "wakes: its wait timed out";
    case signals: return "signals{named}";
    case takes_signal: return "takes a signal{on}";
    case gets_no_signal: return "gets no signal in time";
    default: return "looks into the pool";
  }
}

const char* violation_pattern(const Violation& violation) {
  using enum Rule;
  switch (violation.rule) {
    case makes_beside_idle: return "{me} makes a new object while a healthy one is idle.";
    case throws_away:
      return "{me} makes object number {0} for a cap of {1}: the pool throws healthy objects away.";
    case lends_held:
      return violation.other == violation.thread ? "{me} is lent {o}, which it already holds."
                                                 : "{me} is lent {o}, which {other} still holds.";
    case lends_in_hook: return "{me} is lent {o}, while {other} runs a hook on it.";
    case hook_on_held: return "{me} runs {hook} on {o}, which {other} holds.";
    case frees_held: return "The pool has freed {o}, which {me} still holds.";
    case lends_past_cap: return "{me} is lent {o}, though the whole cap of {0} is on loan.";
    case past_cap:
      if (violation.numbers[2] != 0)
        return "{me} starts to make one more object than the {0} that the backend allows.";
      return violation.numbers[1] == 0 ? "{me} starts to make one more object, past the cap of {0}."
                                       : "{me} starts to make one more object, past the cap of "
                                         "{0}: a destructor is still running.";
    case lends_null: return "{me} is lent a null pointer.";
    case lends_stranger: return "{me} is lent something that this pool never made.";
    case lends_foreign: return "{me} is lent {o}, which another pool made.";
    case lends_destroyed: return "{me} is lent {o}, which the pool has destroyed.";
    case hook_on_foreign: return "{me} runs {hook} on {o}, which another pool made.";
    case destroys_stranger: return "{me} destroys something that this pool never made.";
    case move_loses_object: return "{me} moves a lease, and the new one has lost the object.";
    case leak_needs_more:
      return "A leaked object never comes back, so {me} needs one more than the {0} that the "
             "backend allows.";
    case waits_for_leak: return "{me} waits for a leaked object, which never comes back.";
    case slot_lost:
      return "{me} cannot borrow the full cap of {0}, though everyone else is done: a slot is "
             "lost.";
    case refuses_audit: return "{me}'s acquire() {gives_up}, though everyone else is done.";
    case destroys_twice: return "{me} destroys {o} a second time.";
    case never_destroyed: return "The pool is gone, and {o} was never destroyed.";
    case wrong_stats:
      return "stats() says {0} idle, {1} borrowed and {2} waiting, but the true counts are {3}, "
             "{4} and {5}.";
    case lends_after_close: return "{me} is lent {o}, though the pool was closed before it asked.";
    case survives_close: return "The pool is closed and nobody holds {o}, yet it is not destroyed.";
    case below_minimum:
      return "make works and there is room, yet upkeep leaves {0} idle for a minimum of {1}.";
    case model_disagrees: return "The pool and the model disagree: {text}";
    case lends_dirty: return "{me} is lent {o}, with the state that {other} left in it.";
    case lends_rejected: return "{me} is lent {o}, although a hook found it unusable.";
    case lends_dead: return "{me} is lent {o}, which was dead before {me} asked.";
    case lends_expired:
      return "{me} is lent {o}, which is {0} ms old and has a lifetime of {1} ms.";
    case sleeps_beside_slot:
      return violation.numbers[0] != 0
                 ? "{me} waits all through another thread's slow hook, though a slot is free."
                 : "{me} is still blocked though a slot is free, and nobody is about to wake it.";
    case stuck_giving_back: return "{me} is stuck giving an object back, while nobody can run.";
    case sleeps_after_close: return "{me} sleeps on though the pool is closed.";
    case polls: return "{me} polls: it wakes on a timer, looks, and sleeps again.";
    case waits_for_ever: return "{me} waits for ever.";
    case oversleeps: return "{me} is still waiting after {0} ms, though its timeout was {1} ms.";
    case refuses_to_wait:
      return "{me}'s acquire() {gives_up} where it should wait, or lend an object.";
    case gives_up_on_hook:
      return "{me}'s acquire() throws after a hook failed, where it should go on to another "
             "object.";
    case gives_up_early: return "{me}'s acquire() {gives_up} after {0} ms of a timeout of {1} ms.";
    case does_not_try: return "{me}'s acquire() {gives_up} without trying, though a slot is free.";
    case overtakes: return "{me} is lent {o}, ahead of {other}, who was waiting before {me} asked.";
    case wrong_overdue:
      return "{me} is told that the number of loans older than {2} s is {0}, but it is {1}.";
    case expires_early:
      return "{me} destroys {o}, which has been idle for only {0} s of the {1} that it may be.";
    case outstays: return "{o} has been idle for {0} s, with a limit of {1}, and is still there.";
    case overfills: return "{me} pushes task {0} without waiting, past the capacity of {1}.";
    case pops_stranger:
      return violation.numbers[1] != 0 ? "{me} pops task {0}, which has been popped before."
                                       : "{me} pops {0}, which nobody has pushed.";
    case pops_out_of_order: return "{me} pops task {0}, ahead of an older one.";
    case sleeps_beside_task:
      return "{me} is still blocked though a task is there, and nobody is about to wake it.";
    case second_instance: return "{me} starts to build a second instance.";
    case gets_no_instance:
      return "{me} is not given a living instance that a call of instance() built.";
    case makes_without_end: return "{me} calls make again and again.";
    case spins: return "{me} spins instead of sleeping.";
    case loops: return "The pool loops for ever, without returning or sleeping.";
    case retries_without_end: return "The pool sleeps and tries again without end.";
    case hangs: return "The pool hangs in a call to the operating system.";
    case hook_on_stranger: return "{me} runs {hook} on something that is not an object.";
    case hook_on_destroyed: return "{me} runs {hook} on {o}, which is already destroyed.";
    case two_hooks: return "{me} runs {hook} on {o}, while {other} runs a hook on it.";
    case call_throws: return "{me} {call}, and gets {text}.";
    case makes_too_many: return "{me} makes object number {0}.";
    case relocks: return "{me} locks a mutex that it already holds.";
    case unlocks_unheld: return "{me} unlocks a mutex that it does not hold.";
    case waits_unlocked: return "{me} waits on a condition variable without holding its mutex.";
    case destroys_locked: return "{me} destroys a mutex that is locked.";
    case destroys_awaited: return "{me} destroys something that another thread is waiting on.";
    case uninitialised:
      return "{me} uses a lock, condition variable or semaphore that is not initialised.";
    case past_maximum: return "{me} releases a semaphore past its maximum of {0}.";
    case frees_twice: return "{me} frees the same memory twice.";
    case frees_stranger: return "{me} frees an address that is not the start of a block.";
    case out_of_bounds: return "{me} reaches past the end of an array or a block of memory.";
    case dead_frame: return "{me} uses a local variable of a call of {other}'s that has returned.";
    case breaks_precondition: return "{me} calls the standard library's {text}.";
    case follows_null: return "The pool crashes: it follows a null pointer.";
    case follows_invalid: return "The pool crashes: it follows an invalid pointer.";
    case exception_escapes:
      return "An exception, {text}, leaves a destructor, a noexcept function or a thread, which "
             "ends the program.";
    case unsimulated: return "it uses {text}, which the checker cannot simulate";
    case missing_return:
      return "error: a function that must return a value ends without a `return`";
    case does_not_link: return "it does not link ({text})";
    case stale_token: return "the replay token does not fit it; has the file changed?";
    case race: return "Data race: {me} and {other} touch the same memory, and no lock orders them.";
    case uses_freed: return "{me} uses memory that has been freed.";
    default: return "{text}";
  }
}

}  // namespace

std::string hook_name(Hook hook) {
  return std::array{"make", "validate", "reset", "the destructor", "the destroy hook"}.at(
      static_cast<std::size_t>(hook));
}

std::string thread_name(ThreadId thread) {
  if (thread <= 0)
    return thread == kNobody ? "" : thread == 0 ? "main" : fmt::format("pool{}", -thread);
  const char letter = static_cast<char>('A' + (thread - 1) % 26);
  return thread <= 26 ? std::string(1, letter) : fmt::format("{}{}", letter, (thread - 1) / 26 + 1);
}

std::string event_text(const protocol::Event& event, std::string_view text) {
  return fmt::format(
      fmt::runtime(event_pattern(event)), fmt::arg("o", fmt::format("#{}", event.object)),
      fmt::arg("ms", event.numbers[0] / 1'000'000), fmt::arg("hook", hook_name(event.hook)),
      fmt::arg("task", event.numbers[0]), fmt::arg("result", event.numbers[1]),
      fmt::arg("other", thread_name(event.other)), fmt::arg("text", text),
      fmt::arg("mutex", text.empty() ? "the mutex" : text),
      fmt::arg("atomic", text.empty() ? "an atomic" : text),
      fmt::arg("on", text.empty() ? "" : " on " + std::string(text)),
      fmt::arg("named", text.empty() ? "" : " " + std::string(text)));
}

std::string violation_text(const Violation& violation, std::string_view detail) {
  const auto& n = violation.numbers;
  const auto call = static_cast<Kind>(violation.rule == Rule::call_throws ? n[0] : 0);
  return fmt::format(fmt::runtime(violation_pattern(violation)), n[0], n[1], n[2], n[3], n[4], n[5],
                     fmt::arg("me", thread_name(violation.thread)),
                     fmt::arg("other", thread_name(violation.other)),
                     fmt::arg("o", fmt::format("#{}", violation.object)),
                     fmt::arg("hook", hook_name(violation.hook)),
                     fmt::arg("gives_up", n[2] != 0 ? "returns no object" : "throws"),
                     fmt::arg("call", call < Kind::constructs       ? "gives back"
                                      : call == Kind::moves_lease   ? "moves a lease"
                                      : call == Kind::pushes        ? "calls push()"
                                      : call == Kind::calls_overdue ? "calls overdue()"
                                                                    : event_text({call})),
                     fmt::arg("text", detail));
}

std::string in_own_names(std::string text, const Recognised& pool) {
  const std::string lends = pool.acquire + pool.try_acquire;
  for (const auto& [usual, own] :
       {std::pair<std::string_view, std::string_view>{" acquire(", lends},
        {" release(", pool.release},
        {" close(", pool.close}}) {
    const std::size_t at = text.find(usual);
    if (at != std::string::npos && std::ranges::count(own, '(') == 1)
      return text.replace(at + 1, usual.size() - 2, own.substr(0, own.find('(')));
  }
  return text;
}

std::string option_text(Move move, ThreadId thread, std::string_view label) {
  constexpr std::array kPatterns{"{0} goes on to {1}", "{0} wakes without a notify", "time passes",
                                 "the notify goes to {0}", "{1}"};
  return fmt::format(fmt::runtime(kPatterns.at(static_cast<std::size_t>(move))),
                     thread_name(thread), label);
}

}  // namespace poolbook::report
