#include "driver/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <tuple>

#include "driver/locator.hpp"
#include "report/words.hpp"

namespace poolbook {
namespace {

using protocol::Kind;

Locator locate(const CompiledPool& pool, const journal::Outcome& outcome,
               std::span<const journal::Entry> events, const std::stop_token& stop) {
  std::vector batch{&outcome.frames, &outcome.other_frames};
  for (const journal::Entry& event : events) batch.push_back(&event.frames);
  return {pool, batch, stop};
}

Event row_of(const journal::Entry& event, const Locator& locator) {
  constexpr std::array kPlaces{"making", "idle", "held", "leaked", "hook", "destroying"};
  Event row{report::thread_name(event.event.thread),
            report::event_text(event.event, event.action.str()),
            locator.find(event.frames),
            event.event.time,
            {},
            event.event};
  for (const journal::Object& object : event.objects.view()) {
    row.objects.push_back({object.number, kPlaces.at(static_cast<std::size_t>(object.place)),
                           report::thread_name(object.holder), object.dirty, object.dead,
                           object.foreign});
  }
  return row;
}

// In a story, a call that is followed at once by its result, or by its wait, is one row.
std::vector<Event> rows_of(std::span<const journal::Entry> events, const Locator& locator,
                           Detail detail) {
  std::vector<Event> rows;
  for (const journal::Entry& event : events) {
    if (detail != Detail::full && weight_of(event.event) != protocol::Weight::story) continue;
    Event row = row_of(event, locator);
    const Kind kind = row.what.kind;
    if (detail != Detail::full && !rows.empty() && rows.back().what.kind == Kind::acquires &&
        rows.back().thread == row.thread) {
      if (kind == Kind::waits) row.text = rows.back().text + ", " + row.text;
      if (kind == Kind::waits || kind == Kind::is_lent || kind == Kind::throws) rows.pop_back();
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

// A few turns of an endless loop show it as well as a thousand.
void cut_repeats(std::vector<Event>& rows) {
  constexpr int kMostTurns = 4;
  std::map<std::tuple<std::string, std::string, int>, int> turns;
  const auto asks = [](const Event& row) { return row.what.kind == Kind::acquires; };
  const auto repeat = std::find_if(rows.rbegin(), rows.rend(), asks).base();
  const auto excess = std::find_if(repeat, rows.end(), [&](const Event& row) {
    return ++turns[{row.thread, row.where.file, row.where.line}] > kMostTurns;
  });
  if (excess == rows.end()) return;
  excess->text = "goes on like this";
  rows.erase(excess + 1, rows.end());
}

}  // namespace

std::vector<Event> trace_of(const CompiledPool& pool, const FinishedJob& job, Detail detail,
                            const std::stop_token& stop) {
  return rows_of(job.entries(), locate(pool, job.outcome(), job.entries(), stop), detail);
}

Break break_of(const CompiledPool& pool, const journal::Outcome& found, const FinishedJob& replayed,
               Detail detail, const std::stop_token& stop) {
  Break failure{found.violation.invariant(),
                report::violation_text(found.violation, found.detail.str()),
                "",
                found.cap,
                "",
                {},
                found.violation};
  if (detail == Detail::none) return failure;

  const auto events = replayed.entries();
  const Locator locator = locate(pool, found, events, stop);
  failure.trace = rows_of(events, locator, detail);
  if (found.violation.runaway() && detail != Detail::full) cut_repeats(failure.trace);
  Event last = events.empty() ? Event{.thread = "main", .text = {}, .where = {}, .objects = {}}
                              : row_of(events.back(), locator);
  if (found.violation.thread != protocol::kNobody)
    last.thread = report::thread_name(found.violation.thread);
  last.time = std::max(last.time, found.time);
  last.where = locator.find(found.frames);
  for (auto event = events.rbegin(); last.where.line == 0 && event != events.rend(); ++event) {
    if (report::thread_name(event->event.thread) == last.thread)
      last.where = locator.find(event->frames);
  }
  if (const Location other = locator.find(found.other_frames); other.line != 0) {
    failure.sentence += fmt::format(" The earlier access is at {}:{}.", other.file, other.line);
  }
  last.text = failure.sentence;
  last.what = {};
  failure.trace.push_back(std::move(last));
  return failure;
}

void require_verdict(const CompiledPool& pool, const FinishedJob& job,
                     const std::stop_token& stop) {
  if (job.outcome().state != journal::State::no_verdict) return;
  const Location where = locate(pool, job.outcome(), {}, stop).find(job.outcome().frames);
  throw NoVerdict(
      fmt::format("{}: {}{}", pool.file.path.string(), job.outcome().detail.str(),
                  where.line == 0 ? "" : fmt::format(" ({}:{})", where.file, where.line)));
}

}  // namespace poolbook
