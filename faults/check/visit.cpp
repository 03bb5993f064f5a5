#include "check/visit.hpp"

#include "check/footprints.hpp"
#include "check/recorder.hpp"
#include "sim/races.hpp"

namespace poolbook::check {
namespace {

void call_boundary() {
  sim::made_progress();
  footprints::made_progress();
}

}  // namespace

Visit::Visit(Referee& referee, Call::Kind kind, Which pool, sim::Duration timeout)
    : referee_(referee) {
  own_start_.count = end_.count = 0;
  referee_.enter(kind, pool, timeout);
  call_boundary();
}

Visit::~Visit() {
  referee_.leave();
  call_boundary();
}

void Visit::announce(journal::Kind kind, std::string_view text) {
  if (!sim::tracing()) return;
  if (journal::Event* event = recorder::event(kind, text, {}, referee_.ledger())) {
    start_ = &event->frames;
  }
}

bool Visit::run(const std::function<void()>& code) {
  if (sim::tracing()) footprints::record_next(start_);
  bool returned = true;
  try {
    const sim::races::Watch watch(true);
    code();
  } catch (...) {
    returned = false;
  }
  if (sim::tracing()) {
    footprints::record_next(nullptr);
    end_ = footprints::latest();
  }
  return returned;
}

void Visit::conclude(std::string_view text) {
  recorder::event(journal::Kind::result, text, end_, referee_.ledger());
}

}  // namespace poolbook::check
