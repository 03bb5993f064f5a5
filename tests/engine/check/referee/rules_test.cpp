// The referee as a function of events: a row for each rule, and for each line of the fine print.
#include <gtest/gtest.h>

#include <optional>
#include <vector>

#include "check/probe.hpp"
#include "check/referee.hpp"

namespace poolbook::check {
namespace {

using namespace std::chrono_literals;
using enum Kind;
using enum Rule;

// Events, which `+` puts one after the other.
struct Events : std::vector<Event> {
  using vector::vector;
  Events operator+(const Events& more) const {
    Events both = *this;
    both.insert(both.end(), more.begin(), more.end());
    return both;
  }
  Events operator*(std::size_t times) const {
    Events all;
    while (times-- > 0) all.insert(all.end(), begin(), end());
    return all;
  }
};

constexpr ThreadId kMain = 0, A = 1, B = 2, C = 3, kOwn = -1;

Events does(ThreadId who, Kind kind, int object = kNull, long long number = 0) {
  return {{.kind = kind, .object = object, .numbers = {number}, .thread = who}};
}
Events asks(ThreadId who, Duration timeout = kNever) {
  return does(who, acquires, kNull, timeout.count());
}
Events begins(ThreadId who, Hook hook, int object = kNull) {
  return {{.kind = hook_begins, .object = object, .hook = hook, .thread = who}};
}
Events runs(ThreadId who, Hook hook, int object, Failure how = Failure::none) {
  return begins(who, hook, object) +
         Events{{.kind = hook_ends, .object = object, .hook = hook, .failure = how, .thread = who}};
}
Events makes(ThreadId who, int object) { return runs(who, Hook::make, object); }
Events fails_to_make(ThreadId who) {
  return does(who, breaks_make) + runs(who, Hook::make, kNull, Failure::by_exception);
}
Events gets(ThreadId who, int object) { return does(who, is_lent, object); }
Events holds(ThreadId who, int object) {
  return asks(who) + makes(who, object) + gets(who, object);
}
Events gives(ThreadId who, int object) { return does(who, releases, object) + does(who, returns); }
Events idle(int object) { return holds(A, object) + gives(A, object); }
Events death(int object) { return {{.kind = dies, .object = object, .failure = Failure::quietly}}; }
Events rest() { return does(kMain, at_rest); }
Events pass(Duration time) { return does(kMain, time_passes, kNull, time.count()); }
Events stats(long long idle, long long borrowed, long long waiting) {
  return {{.kind = counts, .numbers = {idle, borrowed, waiting}}};
}
Events closes(ThreadId who) { return does(who, calls_close) + does(who, returns); }
Events elsewhere(Events events) {
  for (Event& event : events) event.pool = Which::other;
  return events;
}

struct Row {
  const char* name;
  std::optional<Rule> breaks;  // at the last event, and not before
  Events events;
  Setting setting = {};
  Capabilities capabilities = kLifecycle;
  Habits habits = {};
};

constexpr std::nullopt_t kAllowed = std::nullopt;
const Setting kTwo{.cap = 2};
const Events kAsleep = holds(A, 1) + asks(B, 10ms) + rest();

const std::vector<Row> kReused{
    {"retiring an object for its age", kAllowed,
     idle(1) + pass(1min) + asks(A) + does(A, reads_clock) + runs(A, Hook::destroy, 1) +
         makes(A, 2)},
    {"which it cannot know without a clock", throws_away,
     idle(1) + pass(1min) + asks(A) + runs(A, Hook::destroy, 1) + begins(A, Hook::make)},
    {"the pool's own thread may have had its eye on it", kAllowed,
     idle(1) + does(kOwn, locks) + asks(B) + makes(B, 2), kTwo},
    {"making more than a story allows",
     makes_too_many,
     holds(A, 1) + asks(B) + begins(B, Hook::make),
     {.cap = 2, .most_made = 1}},
    {"making beside an idle object", makes_beside_idle, idle(1) + asks(B) + begins(B, Hook::make),
     kTwo},
    {"throwing a healthy object away", throws_away,
     holds(A, 1) + does(A, releases, 1) + runs(A, Hook::destroy, 1) + does(A, returns) + asks(A) +
         begins(A, Hook::make)},
    {"one that came back after the call began does not count", kAllowed,
     holds(A, 1) + asks(B) + gives(A, 1) + makes(B, 2), kTwo},
    {"one whose return is not over does not count", kAllowed,
     holds(A, 1) + does(A, releases, 1) + asks(B) + makes(B, 2), kTwo},
    {"each overlapping acquire excuses one", kAllowed, idle(1) + asks(C) + asks(B) + makes(B, 2),
     kTwo},
    {"making outside acquire", kAllowed, idle(1) + does(B, calls_maintain) + makes(B, 2), kTwo},
    {"a dead one does not count", kAllowed, idle(1) + death(1) + asks(B) + makes(B, 2), kTwo},
    {"replacing one that was just discarded", kAllowed,
     holds(B, 2) + idle(1) + gives(B, 2) + death(2) + asks(B) + runs(B, Hook::destroy, 2) +
         makes(B, 3),
     kTwo},
};

const std::vector<Row> kExclusiveAndBounded{
    {"lending what is held", lends_held, holds(A, 1) + asks(B) + gets(B, 1)},
    {"lending during a hook", lends_in_hook,
     holds(A, 1) + does(A, releases, 1) + begins(A, Hook::reset, 1) + asks(B) + gets(B, 1)},
    {"a hook on what is held", hook_on_held, holds(A, 1) + asks(B) + begins(B, Hook::validate, 1)},
    {"one past the cap", past_cap, holds(A, 1) + asks(B) + begins(B, Hook::make)},
    {"one being made counts", past_cap,
     asks(A) + begins(A, Hook::make) + asks(B) + begins(B, Hook::make)},
    {"one being destroyed counts", past_cap,
     idle(1) + death(1) + asks(A) + begins(A, Hook::destroy, 1) + asks(B) + begins(B, Hook::make)},
    {"a pool that takes no cap may grow", kAllowed, holds(A, 1) + holds(B, 2), {}, kPointers},
    {"unless it is held to the backend's",
     past_cap,
     holds(A, 1) + asks(B) + begins(B, Hook::make),
     {.strict_cap = true},
     kPointers},
};

const std::vector<Row> kOwned{
    {"lending null", lends_null, asks(A) + gets(A, kNull)},
    {"lending a stranger", lends_stranger, asks(A) + gets(A, kStranger)},
    {"lending another pool's", lends_foreign, elsewhere(idle(1)) + asks(B) + gets(B, 1)},
    {"lending what is destroyed", lends_destroyed,
     idle(1) + asks(B) + runs(B, Hook::destroy, 1) + gets(B, 1)},
    {"a hook on another pool's", hook_on_foreign,
     elsewhere(idle(1)) + asks(B) + begins(B, Hook::reset, 1)},
    {"destroying a stranger", destroys_stranger, asks(A) + begins(A, Hook::destroy, kStranger)},
};

const std::vector<Row> kConserved{
    {"a leak costs a growing pool one more",
     leak_needs_more,
     holds(A, 1) + does(A, leaks, 1) + asks(B) + begins(B, Hook::make),
     {},
     kPointers},
    {"waiting for a leak", waits_for_leak, holds(A, 1) + does(A, leaks, 1) + asks(B) + rest()},
    {"the last caller has to wait", slot_lost, does(A, audits) + asks(A) + rest()},
    {"the last caller is refused", refuses_audit, does(A, audits) + asks(A) + does(A, throws)},
    {"destroying twice", destroys_twice,
     idle(1) + asks(A) + runs(A, Hook::destroy, 1) + begins(A, Hook::destroy, 1)},
    {"outliving the pool", never_destroyed, idle(1) + does(kMain, pools_gone)},
    {"exact stats", kAllowed, kAsleep + stats(0, 1, 1)},
    {"too many idle", wrong_stats, kAsleep + stats(1, 1, 1)},
    {"too few idle", wrong_stats, idle(1) + stats(0, 0, 0)},
    {"too few borrowed", wrong_stats, kAsleep + stats(0, 0, 1)},
    {"too few waiting", wrong_stats, kAsleep + stats(0, 1, 0)},
    {"lending after close", lends_after_close, idle(1) + closes(A) + asks(B) + gets(B, 1)},
    {"keeping an object after close", survives_close, idle(1) + closes(A) + rest()},
    {"upkeep that stops short",
     below_minimum,
     does(A, calls_maintain, kNull, 1) + does(A, returns),
     {.tuning = {.min_idle = 1}}},
};

const std::vector<Row> kClean{
    {"lending it dirty", lends_dirty,
     holds(A, 1) + does(A, soils, 1) + gives(A, 1) + asks(B) + gets(B, 1)},
    {"reset just before the next loan", kAllowed,
     holds(A, 1) + does(A, soils, 1) + gives(A, 1) + asks(B) + runs(B, Hook::reset, 1) +
         gets(B, 1)},
    {"lending what a hook rejected", lends_rejected,
     idle(1) + asks(B) + runs(B, Hook::validate, 1, Failure::by_exception) + gets(B, 1)},
    {"lending what was dead before", lends_dead, idle(1) + death(1) + asks(B) + gets(B, 1)},
    {"lending what died since", kAllowed, idle(1) + asks(B) + death(1) + gets(B, 1)},
    {"lending past the lifetime",
     lends_expired,
     idle(1) + pass(6ms) + asks(B) + gets(B, 1),
     {.tuning = {.max_lifetime = 5ms}}},
};

const std::vector<Row> kPrompt{
    {"a timer in the pool's own thread", kAllowed, kAsleep + does(kOwn, timer_fires) * 5 + rest()},
    {"a thread that a call starts runs that call's hook", kAllowed,
     asks(A) + asks(B, 0ms) + Events{{.kind = starts_thread, .other = kOwn, .thread = B}} +
         begins(kOwn, Hook::make) + rest() + pass(5ms)},
    {"its own make may run on such a thread", kAllowed,
     asks(A, 10ms) + does(A, starts_thread) + begins(kOwn, Hook::make) + rest() + pass(1s), kTwo},
    {"but that excuses only one sleeper", sleeps_beside_slot,
     asks(A) + does(A, starts_thread) + begins(kOwn, Hook::make) + asks(B) + rest(), kTwo},
    {"a try may fail for no reason", kAllowed,
     asks(A, 0ms) + does(A, fails_spuriously) + does(A, throws)},
    {"sleeping beside a free slot", sleeps_beside_slot, kAsleep + gives(A, 1) + rest()},
    {"it is judged only at rest", kAllowed, kAsleep + gives(A, 1) + gets(B, 1) + rest()},
    {"a slot inside make is not free", kAllowed,
     asks(A) + begins(A, Hook::make) + asks(B) + rest()},
    {"sleeping in a release", stuck_giving_back, holds(A, 1) + does(A, releases, 1) + rest()},
    {"sleeping after close", sleeps_after_close, kAsleep + closes(A) + rest()},
    {"polling", polls, kAsleep + does(B, timer_fires) * 5 + rest()},
    {"backing off after its own failed make", kAllowed,
     asks(A) + fails_to_make(A) + does(A, timer_fires) * 5 + rest()},
    {"nobody will wake it", waits_for_ever, kAsleep + does(kMain, nobody_wakes)},
    {"sleeping past the timeout", oversleeps, kAsleep + pass(13ms)},
    {"time in its own hook does not count", kAllowed,
     asks(A, 10ms) + begins(A, Hook::make) + rest() + pass(1s)},
    {"throwing instead of waiting", refuses_to_wait, holds(A, 1) + asks(B) + does(B, throws)},
    {"throwing when a hook fails", gives_up_on_hook,
     idle(1) + asks(B, 10ms) + runs(B, Hook::validate, 1, Failure::quietly) + does(B, throws)},
    {"throwing early", gives_up_early, kAsleep + pass(5ms) + does(B, throws)},
    {"throwing at the deadline, as an object arrives", kAllowed,
     kAsleep + pass(10ms) + gives(A, 1) + does(B, throws)},
    {"throwing because make failed", kAllowed, asks(A, 10ms) + fails_to_make(A) + does(A, throws)},
    {"a timeout of zero that does not try", does_not_try, asks(A, 0ms) + does(A, throws)},
    {"overtaking, where order is promised",
     overtakes,
     kAsleep + gives(A, 1) + asks(C) + gets(C, 1),
     {.tuning = {.in_order = true}}},
    {"barging, where it is not", kAllowed, kAsleep + gives(A, 1) + asks(C) + gets(C, 1)},
    {"making without end", makes_without_end,
     asks(A) + fails_to_make(A) * Probe::kMost + begins(A, Hook::make)},
};

const std::vector<Row> kSafe{
    {"a hook on a stranger", hook_on_stranger, asks(A) + begins(A, Hook::reset, kStranger)},
    {"a hook on what is destroyed", hook_on_destroyed,
     idle(1) + asks(A) + runs(A, Hook::destroy, 1) + begins(A, Hook::reset, 1)},
    {"two hooks on one object", two_hooks,
     idle(1) + asks(A) + asks(B) + begins(A, Hook::reset, 1) + begins(B, Hook::validate, 1)},
    {"giving back throws", call_throws, holds(A, 1) + does(A, drops_lease, 1) + does(A, throws)},
    {"a wrong release throws", kAllowed, idle(1) + does(A, releases_again, 1) + does(A, throws)},
};

Events result(ThreadId who, long long value) {
  return {{.kind = gets_result, .numbers = {0, value}, .thread = who}};
}
Events counts_overdue(long long said) {
  return does(C, calls_overdue, kNull, Duration(5min).count()) + result(C, said);
}
Events enqueues(ThreadId who, int task) {
  return does(who, pushes, kNull, task) + result(who, task);
}
Events dequeues(ThreadId who, int task) { return does(who, pops) + result(who, task); }

const Setting kExpiring{.tuning = {.idle_timeout = 1min}, .policies = true};

const std::vector<Row> kInterview{
    {"missing an old loan", wrong_overdue, holds(A, 1) + pass(6min) + counts_overdue(0)},
    {"counting a young one", wrong_overdue, holds(A, 1) + pass(4min) + counts_overdue(1)},
    {"counting one that is over", wrong_overdue, idle(1) + pass(6min) + counts_overdue(1)},
    {"one that is just ending may count, or not", kAllowed,
     holds(A, 1) + pass(6min) + does(A, releases, 1) + counts_overdue(1) + counts_overdue(0)},
    {"expiry by age, and not by idleness", expires_early,
     holds(A, 1) + pass(2min) + gives(A, 1) + begins(kOwn, Hook::destroy, 1), kExpiring},
    {"expiry two minutes late", kAllowed,
     idle(1) + pass(3min) + rest() + runs(kOwn, Hook::destroy, 1), kExpiring},
    {"no expiry", outstays, idle(1) + pass(4min) + rest(), kExpiring},
    {"the pool's destructor need not wait", kAllowed,
     idle(1) + does(kMain, destroys_pool) + runs(kMain, Hook::destroy, 1), kExpiring},
    {"a push past the capacity", overfills, enqueues(A, 1) + enqueues(A, 2)},
    {"a pop under way may have made room", kAllowed,
     enqueues(A, 1) + does(B, pops) + enqueues(A, 2)},
    {"a task twice", pops_stranger, enqueues(A, 1) + dequeues(B, 1) + dequeues(B, 1)},
    {"the newer task first", pops_out_of_order, enqueues(A, 1) + enqueues(A, 2) + dequeues(B, 2),
     kTwo},
    {"another pop may have the older", kAllowed,
     enqueues(A, 1) + enqueues(A, 2) + does(C, pops) + dequeues(B, 2), kTwo},
    {"pushes that overlap have no order", kAllowed,
     does(A, pushes, kNull, 1) + enqueues(B, 2) + result(A, 1) + dequeues(C, 1), kTwo},
    {"asleep beside a task", sleeps_beside_task, does(B, pops) + rest() + enqueues(A, 1) + rest()},
    {"asleep beside room", sleeps_beside_slot,
     enqueues(A, 1) + does(A, pushes, kNull, 2) + rest() + dequeues(B, 1) + rest()},
    {"polling for a task", polls, does(B, pops) + does(B, timer_fires) * 5 + rest()},
    {"a second instance",
     second_instance,
     does(A, calls_instance) + begins(A, Hook::make) + does(B, calls_instance) +
         begins(B, Hook::make),
     {},
     kInstance},
    {"another try after a throw, and never destroying it",
     kAllowed,
     does(A, calls_instance) + fails_to_make(A) + does(A, throws) + does(B, calls_instance) +
         makes(B, 1) + result(B, 1) + does(kMain, pools_gone),
     {},
     kInstance},
    {"an instance that no call built",
     gets_no_instance,
     does(A, calls_instance) + result(A, kStranger),
     {},
     kInstance},
};

void judge(const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    SCOPED_TRACE(row.name);
    Referee referee(row.setting, row.capabilities, row.habits);
    Duration now{0};
    for (const Event& given : row.events) {
      if (given.kind == time_passes) now += Duration(given.numbers[0]);
      Event event = given;
      event.time = now;
      const std::optional<Violation>& found = referee.hear(event);
      EXPECT_EQ(found ? std::optional(found->rule) : kAllowed,
                &given == &row.events.back() ? row.breaks : kAllowed);
      if (found) break;
    }
  }
}

// A pool in its own shape, whose objects are first seen when they are lent.
Row unwatched(const char* name, std::optional<Rule> breaks, Events events, bool frees = false) {
  return {name, breaks, std::move(events), {}, kCap, {.own_shape = true, .frees = frees}};
}
Events takes(ThreadId who, int object) { return asks(who) + gets(who, object); }
Events naps(ThreadId who, Duration time) { return does(who, sleeps, kNull, time.count()); }

const std::vector<Row> kUnwatched{
    unwatched("more on loan than the cap", lends_past_cap, takes(A, 1) + takes(B, 2)),
    unwatched("a new one may have replaced the old", kAllowed,
              takes(A, 1) + gives(A, 1) + takes(B, 2)),
    unwatched("one that has been freed", lends_destroyed,
              takes(A, 1) + gives(A, 1) + does(B, is_gone, 1) + takes(B, 1)),
    unwatched("a constructor may sleep", kAllowed, asks(A) + naps(A, 50ms) + asks(B) + rest()),
    unwatched("on the pool's own thread too", kAllowed, naps(kOwn, 50ms) + asks(B) + rest()),
    unwatched("a long sleep there is a timer", sleeps_beside_slot,
              naps(kOwn, 5s) + asks(B) + rest()),
    unwatched("to sleep on a full pool is to poll", polls,
              takes(A, 1) + asks(B) + (does(B, timer_fires) + naps(B, 1ms)) * 5 + rest()),
    unwatched("it need not own its objects", kAllowed,
              takes(A, 1) + gives(A, 1) + does(kMain, pools_gone)),
    unwatched("unless it was seen to", never_destroyed,
              takes(A, 1) + gives(A, 1) + does(kMain, pools_gone), true)};

TEST(Referee, Unwatched) { judge(kUnwatched); }
TEST(Referee, Reused) { judge(kReused); }
TEST(Referee, ExclusiveAndBounded) { judge(kExclusiveAndBounded); }
TEST(Referee, Owned) { judge(kOwned); }
TEST(Referee, Conserved) { judge(kConserved); }
TEST(Referee, Clean) { judge(kClean); }
TEST(Referee, Prompt) { judge(kPrompt); }
TEST(Referee, Safe) { judge(kSafe); }
TEST(Referee, Interview) { judge(kInterview); }

}  // namespace
}  // namespace poolbook::check
