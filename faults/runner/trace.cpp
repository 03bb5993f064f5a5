#include "runner/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <tuple>

#include "runner/locator.hpp"

namespace poolbook {
namespace {

using journal::Kind;

Locator locate(const CompiledPool& pool, const journal::Outcome& outcome,
               std::span<const journal::Event> events, const std::stop_token& stop) {
  std::vector batch{&outcome.frames, &outcome.other_frames};
  for (const journal::Event& event : events) batch.push_back(&event.frames);
  return {pool, batch, stop};
}

Event row_of(const journal::Event& event, const Locator& locator) {
  constexpr std::array kPlaces{"making", "idle", "held", "leaked", "hook", "destroying"};
  Event row{std::string(event.thread.str()),
            std::string(event.text.str()),
            locator.find(event.frames),
            std::chrono::nanoseconds(event.nanoseconds),
            {}};
  for (const journal::Object& object : event.objects.view()) {
    row.objects.push_back({object.number, kPlaces.at(static_cast<std::size_t>(object.place)),
                           std::string(object.holder.str()), object.dirty, object.dead,
                           object.foreign});
  }
  return row;
}

// In a story, a call that is followed at once by its result, or by its wait, is one row.
std::vector<Event> rows_of(std::span<const journal::Event> events, const Locator& locator,
                           Detail detail) {
  std::vector<Event> rows;
  bool after_call = false;
  for (const journal::Event& event : events) {
    if (detail != Detail::full && event.kind == Kind::detail) continue;
    Event row = row_of(event, locator);
    if (detail != Detail::full && after_call && rows.back().thread == row.thread) {
      if (row.text == "waits") row.text = rows.back().text + ", waits";
      if (event.kind == Kind::result || row.text.ends_with(", waits")) rows.pop_back();
    }
    after_call = event.kind == Kind::call;
    rows.push_back(std::move(row));
  }
  return rows;
}

// A few turns of an endless loop show it as well as a thousand.
void cut_repeats(std::vector<Event>& rows) {
  constexpr int kMostTurns = 4;
  std::map<std::tuple<std::string, std::string, int>, int> turns;
  const auto repeat = std::find_if(rows.rbegin(), rows.rend(), [](const Event& row) {
                        return row.text.starts_with("calls acquire(");
                      }).base();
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
  return rows_of(job.events(), locate(pool, job.outcome(), job.events(), stop), detail);
}

Break break_of(const CompiledPool& pool, const journal::Outcome& found, const FinishedJob& replayed,
               Detail detail, const std::stop_token& stop) {
  Break failure{found.invariant,
                std::string(found.sentence.str()),
                std::string(found.story.str()),
                found.cap,
                "",
                {}};
  if (detail == Detail::none) return failure;

  const auto events = replayed.events();
  const Locator locator = locate(pool, found, events, stop);
  failure.trace = rows_of(events, locator, detail);
  if (found.runaway && detail != Detail::full) cut_repeats(failure.trace);
  Event last = events.empty() ? Event{.thread = "main", .text = {}, .where = {}, .objects = {}}
                              : row_of(events.back(), locator);
  if (found.culprit.count > 0) last.thread = found.culprit.str();
  last.time = std::max(last.time, std::chrono::nanoseconds(found.nanoseconds));
  last.where = locator.find(found.frames);
  for (auto event = events.rbegin(); last.where.line == 0 && event != events.rend(); ++event) {
    if (event->thread.str() == last.thread) last.where = locator.find(event->frames);
  }
  if (const Location other = locator.find(found.other_frames); other.line != 0) {
    failure.sentence += fmt::format(" The earlier access is at {}:{}.", other.file, other.line);
  }
  last.text = failure.sentence;
  failure.trace.push_back(std::move(last));
  return failure;
}

void require_verdict(const CompiledPool& pool, const FinishedJob& job,
                     const std::stop_token& stop) {
  if (job.outcome().state != journal::State::no_verdict) return;
  const Location where = locate(pool, job.outcome(), {}, stop).find(job.outcome().frames);
  throw NoVerdict(
      fmt::format("{}: {}{}", pool.file.path.string(), job.outcome().sentence.str(),
                  where.line == 0 ? "" : fmt::format(" ({}:{})", where.file, where.line)));
}

}  // namespace poolbook
