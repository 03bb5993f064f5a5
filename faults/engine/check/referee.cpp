#include "check/referee.hpp"

namespace poolbook::check {

// A pool that retires objects by age replaces healthy ones, as if they had broken.
Referee::Referee(const Setting& setting, Capabilities capabilities)
    : cap_(setting.cap),
      capped_(covers(capabilities, kCap) || setting.strict_cap),
      tuning_(setting.tuning) {
  ledger_.broken = tuning_.max_lifetime.count() > 0 || tuning_.idle_timeout.count() > 0;
}

std::optional<Violation> Referee::hear(const Event& event) {
  event_ = event;
  if (event.kind < Kind::returns) enter();
  switch (event.kind) {
    case Kind::is_lent:
      lend();
      leave();
      break;
    case Kind::throws:
      refuse();
      leave();
      break;
    case Kind::returns: leave(); break;
    case Kind::hook_begins:
      if (event.hook == Hook::make) {
        begin_make();
      } else if (event.hook == Hook::destroy) {
        begin_destroy();
      } else {
        begin_hook(event.pool);
      }
      break;
    case Kind::hook_ends: event.hook == Hook::make ? end_make() : end_hook(); break;
    case Kind::leaks: object()->state = State::leaked; break;
    case Kind::hands_over: object()->holder = event.other; break;
    case Kind::soils:
      object()->dirty = true;
      object()->reset = event.failure;
      ledger_.broken |= event.failure != Failure::none;
      break;
    case Kind::dies: kill(*object(), event.failure); break;
    case Kind::breaks_make: ledger_.broken = true; break;
    case Kind::audits: ledger_.auditing = true; break;
    case Kind::at_rest: at_rest(); break;
    case Kind::nobody_wakes:
    case Kind::time_passes: time_passes(); break;
    case Kind::timer_fires: ++call().timer_wakeups; break;
    case Kind::counts: check_stats(); break;
    case Kind::pools_gone:
      for (const Object& left : ledger_.objects)
        forbid(left.alive(), {Rule::never_destroyed, left.number});
      break;
    default: break;
  }
  return violation_;
}

bool Referee::forbid(bool wrong, Violation violation) {
  if (!wrong || violation_) return wrong;
  if (violation.thread == kNobody) violation.thread = event_.thread;
  violation.hook = event_.hook;
  violation_ = violation;
  return true;
}

Object* Referee::object() { return const_cast<Object*>(ledger_.object(event_.object)); }

Call& Referee::call() {
  for (Call& call : ledger_.calls) {
    if (call.start.thread == event_.thread) return call;
  }
  return outside_;
}

}  // namespace poolbook::check
