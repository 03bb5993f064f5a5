#include "check/other_calls.hpp"

#include "check/execution.hpp"
#include "sim/memory.hpp"
#include "sim/races.hpp"
#include "sim/system/stand_in.hpp"

namespace poolbook::check {
namespace {

// Makes the call that begins with `start`, and lets the referee hear its result.
void call_for_result(const Event& start, const std::function<long long(Adapter&)>& code) {
  Execution& execution = Execution::current();
  Adapter& adapter = execution.pool(Which::ours);
  long long result = 0;
  if (execution.call(start, [&] { result = code(adapter); }))
    execution.emit({.kind = Kind::gets_result, .numbers = {static_cast<int>(start.kind), result}});
}

bool answer_ping(const void* object) {
  Execution& execution = Execution::current();
  if (execution.on_trial() || !execution.can(kWatched)) return true;
  const auto* const probe = static_cast<const Probe*>(object);
  const Object* const known = execution.ledger().object(Probe::number_of(probe));
  return execution.backend().validate(known != nullptr ? known->pool : Which::ours, *probe);
}

const sim::StandIns kPing{{"poolbook_object_pinged", answer_ping}};

}  // namespace

void count_overdue(std::chrono::milliseconds age) {
  call_for_result({.kind = Kind::calls_overdue, .numbers = {Duration(age).count()}},
                  [age](Adapter& pool) { return pool.overdue(age.count()); });
}

void push(int task) {
  call_for_result({.kind = Kind::pushes, .numbers = {task}}, [task](Adapter& queue) {
    queue.push(task);
    return task;
  });
}

void pop() { call_for_result({Kind::pops}, &Adapter::pop); }

void get_instance() {
  int number = kNull;
  call_for_result({Kind::calls_instance}, [&number](Adapter& singleton) {
    return number = Probe::number_of(static_cast<const Probe*>(singleton.instance()));
  });
  if (number <= 0) return;
  const std::uintptr_t place = sim::memory::address_of(Probe::place_of(number));
  sim::races::check(place, 1, sim::races::mark(place, 1, sim::races::kRead));
}

}  // namespace poolbook::check
