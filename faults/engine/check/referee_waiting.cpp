// The rules about calls, time and slots: prompt and conserved.
#include "check/referee.hpp"

namespace poolbook::check {
namespace {

// A pool may round its deadline to whole milliseconds, either way.
constexpr Duration kSlack = std::chrono::milliseconds(2);
// A pool whose acquire() takes no timeout may still give up, after longer than this.
constexpr Duration kShortestOwnTimeout = std::chrono::seconds(10);
// A longer sleep of a pool's own thread is its timer, and not the making of an object.
constexpr Duration kLongestOwnNap = std::chrono::milliseconds(200);
constexpr Duration kLongestExcuse = std::chrono::minutes(10);

long long in_ms(Duration time) {
  return std::chrono::round<std::chrono::milliseconds>(time).count();
}

Violation befalls(const Call& call, Rule rule, long long first = 0, long long second = 0) {
  return {.rule = rule, .numbers = {first, second}, .thread = call.start.thread};
}

}  // namespace

void Referee::enter() {
  Call call{.start = event_, .began = ++clock_};
  if (call.acquires()) call.timeout = Duration(event_.numbers[0]);
  for (Call& other : ledger_.calls) {
    if (other.start.pool != event_.pool) continue;
    call.alone = other.alone = false;
    if (other.acquires()) ++call.rival_acquires;
    if (call.acquires()) ++other.rival_acquires;
  }
  const auto thread_of = [](const Call& any) { return any.start.thread; };
  ledger_.calls.insert(std::ranges::upper_bound(ledger_.calls, event_.thread, {}, thread_of), call);
  if (event_.kind >= Kind::releases && event_.kind <= Kind::assigns_over) {
    object()->state = State::idle;
    object()->settling = event_.thread;
    object()->back_at = event_.time;
  }
  ledger_.broken |= event_.kind == Kind::releases_empty ||
                    (event_.kind >= Kind::releases_again && event_.kind <= Kind::releases_null);
  ledger_.closing |= event_.kind == Kind::calls_close;
}

void Referee::leave() {
  const Event start = call().start;
  std::erase_if(ledger_.calls, [&](const Call& call) { return call.start.thread == start.thread; });
  for (Object& object : ledger_.objects) {
    if (object.settling != start.thread) continue;
    object.settling = kNobody;
    object.idle_since = ++clock_;
  }
  if (start.kind == Kind::calls_close) ledger_.closed = ++clock_;
  if (start.kind != Kind::calls_maintain || start.numbers[0] == 0) return;
  const std::size_t idle = ledger_.count(Which::ours, State::idle);
  const std::size_t room = cap_ - ledger_.count(Which::ours, State::held);
  forbid(idle < std::min(tuning_.min_idle, room),
         {.rule = Rule::below_minimum,
          .numbers = {static_cast<long long>(idle), static_cast<long long>(tuning_.min_idle)}});
}

// A leaked object's slot counts as free: nobody is using it.
std::size_t Referee::free_slots(Which pool) const {
  if (!capped_) return cap_;
  return cap_ - std::min(cap_, ledger_.count(pool, [](const Object& object) {
           return object.state == State::held || object.in_hook != kNobody;
         }));
}

void Referee::refuse() {
  const Call& refused = call();
  const Kind kind = refused.start.kind;
  if (kind >= Kind::releases_again && kind <= Kind::releases_null) return;  // it may throw
  if (kind == Kind::calls_instance && refused.own_make_failed) return;
  if (forbid(!refused.acquires(), befalls(refused, Rule::call_throws, static_cast<int>(kind))))
    return;
  if (refused.any_make_failed || ledger_.closing) return;

  const Duration elapsed = event_.time - refused.start.time;
  const auto too_soon = [&](bool wrong, Rule rule) {
    forbid(wrong, {.rule = ledger_.auditing ? Rule::refuses_audit : rule,
                   .numbers = {in_ms(elapsed), in_ms(refused.timeout), event_.numbers[1]},
                   .thread = refused.start.thread});
  };
  if (refused.timeout == kNever)
    return too_soon(elapsed <= kShortestOwnTimeout, Rule::refuses_to_wait);
  too_soon(elapsed + kSlack < refused.timeout,
           refused.met_unusable ? Rule::gives_up_on_hook : Rule::gives_up_early);
  too_soon(refused.alone && !refused.met_unusable && elapsed <= kSlack &&
               free_slots(refused.start.pool) > 0,
           Rule::does_not_try);
}

// A hook that runs on a thread of the pool's own stands for that of the call which started the
// thread, or else for that of one sleeper, the longest first.
bool Referee::awaits_own_thread(const Call& call) const {
  if (!has_own_threads_) return false;
  const auto helped = [&](const Call& any) {
    return any.helper != kNobody &&
           std::ranges::count(ledger_.objects, any.helper, &Object::in_hook) > 0;
  };
  const auto in_own_hook = [&](const Object& o) {
    return o.in_hook < 0 && o.in_hook != kNobody &&
           std::ranges::count(ledger_.calls, o.in_hook, &Call::helper) == 0;
  };
  const auto ahead = [&](const Call& other) {
    return !other.in_hook && !helped(other) && other.began < call.began;
  };
  return helped(call) || std::ranges::count_if(ledger_.calls, ahead) <
                             std::ranges::count_if(ledger_.objects, in_own_hook);
}

// A class that stands for a connection often sleeps in its constructor, as if to connect. That is
// time in a hook, though no hook says so.
void Referee::note_naps() {
  std::erase(nappers_, event_.thread);
  if (event_.kind == Kind::sleeps &&
      (event_.thread >= 0 || Duration(event_.numbers[0]) <= kLongestOwnNap))
    nappers_.push_back(event_.thread);
}

bool Referee::awaits_napper(const Call& call) const {
  const bool polls = call.polls() && free_slots(call.start.pool) == 0;
  return !nappers_.empty() && !polls && call.excused < kLongestExcuse;
}

void Referee::at_rest() {
  own_thread_ran_ = false;
  for (Object& made : ledger_.objects) {
    const bool by_own_thread = made.settling < 0 && made.settling != kNobody;
    if (!by_own_thread || std::ranges::count(ledger_.objects, made.settling, &Object::in_hook) > 0)
      continue;
    made.settling = kNobody;
    made.idle_since = ++clock_;
  }
  for (Call& call : ledger_.calls) {
    if (call.in_hook || call.own_make_failed || own_thread_backs_off_ || awaits_own_thread(call) ||
        awaits_napper(call))
      continue;
    forbid(call.releases(), befalls(call, Rule::stuck_giving_back));
    if (call.acquires()) check_sleeper(call);
    if (call.queued == 0) call.queued = ++clock_;
  }
  if (habits_.own_shape || ledger_.closed == 0 || !ledger_.only_sleepers()) return;
  for (const Object& left : ledger_.objects) {
    forbid(left.state == State::idle, {Rule::survives_close, left.number});
  }
}

void Referee::check_sleeper(const Call& call) {
  const Which pool = call.start.pool;
  forbid(ledger_.closing, befalls(call, Rule::sleeps_after_close));
  if (free_slots(pool) > 0) {
    forbid(ledger_.count(pool, State::leaked) > 0, befalls(call, Rule::waits_for_leak));
    forbid(ledger_.auditing, befalls(call, Rule::slot_lost, static_cast<long long>(cap_)));
    const bool stalled =
        ledger_.count(pool, [](const Object& o) { return o.in_hook != kNobody; }) > 0;
    forbid(true, befalls(call, Rule::sleeps_beside_slot, stalled ? 1 : 0));
  }
  forbid(call.polls(), befalls(call, Rule::polls));
}

void Referee::time_passes() {
  for (Call& call : ledger_.calls) {
    if (call.in_hook || awaits_own_thread(call)) continue;
    forbid(event_.kind == Kind::nobody_wakes, befalls(call, Rule::waits_for_ever));
    (awaits_napper(call) ? call.excused : call.waited) += Duration(event_.numbers[0]);
    forbid(call.waited - kSlack > call.timeout,
           befalls(call, Rule::oversleeps, in_ms(call.waited), in_ms(call.timeout)));
  }
}

void Referee::check_stats() {
  if (own_thread_backs_off_) return;
  const auto number = [&](auto test) {
    return static_cast<long long>(ledger_.count(Which::ours, test));
  };
  const long long idle = number(State::idle);
  const long long held = number(State::held);
  // An unusable object that the pool has yet to destroy may be counted as idle, or not.
  const long long doomed = number([](const Object& o) { return o.alive() && o.rejected; });
  const long long waiting = std::ranges::count_if(ledger_.calls, [](const Call& call) {
    return call.acquires() && call.start.pool == Which::ours;
  });
  const auto [said_idle, said_held, said_waiting] = event_.numbers;
  forbid(
      said_idle > idle || said_idle < idle - doomed || said_held != held || said_waiting != waiting,
      {.rule = Rule::wrong_stats,
       .numbers = {said_idle, said_held, said_waiting, idle, held, waiting}});
}

}  // namespace poolbook::check
