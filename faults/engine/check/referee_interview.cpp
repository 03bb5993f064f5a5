// The rules that only an interview's stories meet: overdue loans, expiry, a queue and a singleton.
#include "check/referee.hpp"

namespace poolbook::check {
namespace {

// A pool may read the clock before or after it makes or checks an object, which may take a while.
constexpr Duration kClockSlack = std::chrono::seconds(2);
// An idle object must be gone after so many of its timeouts.
constexpr int kMostIdleTimeouts = 3;

long long in_seconds(Duration time) {
  return std::chrono::round<std::chrono::seconds>(time).count();
}

}  // namespace

void Referee::hear_interview() {
  const bool makes = event_.kind == Kind::hook_begins && event_.hook == Hook::make;
  forbid(one_instance_ && makes && std::ranges::any_of(ledger_.objects, &Object::alive),
         {Rule::second_instance});
  if (event_.kind == Kind::pushes) tasks_.push_back({event_.numbers[0], ++clock_});
  if (event_.kind == Kind::at_rest) check_queue_sleepers();
  if (policies_ && tuning_.idle_timeout.count() > 0) check_expiry();
  if (event_.kind != Kind::gets_result) return;
  switch (call().start.kind) {
    case Kind::calls_overdue: return check_overdue();
    case Kind::pushes: return end_push();
    case Kind::pops: return end_pop();
    default: {
      const Object* const instance = ledger_.object(static_cast<int>(event_.numbers[1]));
      forbid(instance == nullptr || instance->destroyed(), {Rule::gets_no_instance});
    }
  }
}

// A loan that ends during the call may be counted, or not.
void Referee::check_overdue() {
  const Call& asking = call();
  const Duration age(asking.start.numbers[0]);
  const auto least = static_cast<long long>(ledger_.count(Which::ours, [&](const Object& o) {
    return o.state == State::held && asking.start.time - o.lent_at > age + kClockSlack;
  }));
  const auto most = static_cast<long long>(ledger_.count(Which::ours, [&](const Object& o) {
    const bool on_loan =
        o.state == State::held || o.settling != kNobody || o.idle_since > asking.began;
    return on_loan && o.holder != kNobody && event_.time - o.lent_at > age - kClockSlack;
  }));
  const long long said = event_.numbers[1];
  forbid(said < least || said > most,
         {.rule = Rule::wrong_overdue,
          .numbers = {said, said < least ? least : most, in_seconds(age)}});
}

void Referee::check_expiry() {
  const Duration timeout = tuning_.idle_timeout;
  pool_is_going_ |= event_.kind == Kind::destroys_pool;
  for (const Object& o : ledger_.objects) {
    if (o.state != State::idle || pool_is_going_) continue;
    const Duration idle = event_.time - std::max(o.made_at, o.back_at);
    const bool destroyed = event_.kind == Kind::hook_begins && event_.hook == Hook::destroy &&
                           event_.object == o.number;
    forbid(destroyed && idle < timeout - kClockSlack,
           {Rule::expires_early, o.number, kNobody, {in_seconds(idle), in_seconds(timeout)}});
    forbid(event_.kind == Kind::at_rest && idle > kMostIdleTimeouts * timeout + kClockSlack,
           {Rule::outstays, o.number, kNobody, {in_seconds(idle), in_seconds(timeout)}});
  }
}

long long Referee::queued_tasks(Stamp before) const {
  return std::ranges::count_if(tasks_, [before](const Task& task) {
    return task.pushed != 0 && task.pushed < before && !task.popped;
  });
}

long long Referee::pops_under_way() const {
  return std::ranges::count(ledger_.calls, Kind::pops, [](const Call& c) { return c.start.kind; });
}

// Each pop that is under way may have taken a task already.
void Referee::end_push() {
  std::ranges::find(tasks_, event_.numbers[1], &Task::number)->pushed = ++clock_;
  const auto cap = static_cast<long long>(cap_);
  forbid(queued_tasks(clock_ + 1) - pops_under_way() > cap,
         {.rule = Rule::overfills, .numbers = {event_.numbers[1], cap}});
}

void Referee::end_pop() {
  const long long number = event_.numbers[1];
  const auto task = std::ranges::find(tasks_, number, &Task::number);
  const bool known = task != tasks_.end();
  if (forbid(!known || task->popped, {.rule = Rule::pops_stranger, .numbers = {number, known}}))
    return;
  task->popped = true;
  forbid(queued_tasks(task->began) > pops_under_way() - 1,
         {.rule = Rule::pops_out_of_order, .numbers = {number}});
}

void Referee::check_queue_sleepers() {
  for (const Call& sleeper : ledger_.calls) {
    const Kind kind = sleeper.start.kind;
    if (kind != Kind::pushes && kind != Kind::pops) continue;
    const long long queued = queued_tasks(clock_ + 1);
    const auto befalls = [&](Rule rule) {
      return Violation{.rule = rule, .thread = sleeper.start.thread};
    };
    forbid(kind == Kind::pops && queued > 0, befalls(Rule::sleeps_beside_task));
    forbid(kind == Kind::pushes && queued < static_cast<long long>(cap_),
           befalls(Rule::sleeps_beside_slot));
    forbid(sleeper.polls(), befalls(Rule::polls));
  }
}

void Referee::digest_interview(const std::function<void(long long)>& fold) const {
  for (const Task& task : tasks_) {
    fold(4 * task.number + (task.pushed != 0 ? 2 : 0) + (task.popped ? 1 : 0));
    for (const Task& other : tasks_) fold(other.pushed != 0 && other.pushed < task.began ? 1 : 0);
  }
  if (!policies_) return;
  for (const Object& o : ledger_.objects) {
    fold(o.lent_at.count());
    fold(o.back_at.count());
    for (const Call& c : ledger_.calls) fold(o.idle_since > c.began ? 1 : 0);
  }
}

}  // namespace poolbook::check
