#include "interview/remarks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/files.hpp"
#include "report/trace_text.hpp"

namespace poolbook::interview {
namespace {

std::string scene_of(const Break& failure) {
  const bool lends = std::ranges::none_of(failure.trace, [](const Event& row) {
    return row.what.kind == protocol::Kind::calls_instance;
  });
  return lends ? fmt::format("Take a cap of {}. {}", failure.cap, failure.story) : failure.story;
}

}  // namespace

std::string walk_through_text(const Break& failure) {
  using protocol::Kind;
  std::string text = scene_of(failure);
  protocol::ThreadId auditor = protocol::kNobody;
  // The story is the same for everybody. These are what this code's schedule adds to it.
  for (const Event& row : failure.trace) {
    const Kind kind = row.what.kind;
    const std::string at = row.where.line == 0 ? "" : fmt::format(" at line {}", row.where.line);
    if (kind == Kind::is_paused) text += fmt::format(" {} is paused{}.", row.thread, at);
    if (kind == Kind::wakes_spuriously) text += fmt::format(" {} wakes early{}.", row.thread, at);
    if (kind == Kind::audits) {
      auditor = row.what.thread;
      text += fmt::format(" Afterwards {} borrows all there is.", row.thread);
    } else if (auditor != protocol::kNobody && row.what.thread > auditor) {
      auditor = row.what.thread;
      text += fmt::format(" {} asks for one more.", row.thread);
    }
  }
  return report::wrap(text + " Walk me through it.");
}

// The invariants are worded for pools, so the break's own sentence stands alone.
std::string schedule_text(const Break& failure, const report::Style& style) {
  const bool said = failure.diagnosis.sentence == failure.sentence;
  return report::wrap(scene_of(failure)) +
         report::trace_text(failure.trace, style, &about(failure.invariant)) + '\n' +
         (said ? "" : report::wrap(failure.sentence)) + report::diagnosis_text(failure, style);
}

std::string request_text(const Judgement& judgement) {
  const std::string doubt = judgement.doubt.empty()
                                ? ""
                                : report::wrap("I cannot be sure how to call this. " +
                                               report::printable(judgement.doubt));
  return doubt + report::wrap(judgement.unmet->request) + indented(judgement.unmet->calls);
}

std::string answer_text(const Topic& topic, const report::Style& style) {
  if (!is_follow_up(topic)) return "One answer:\n\n" + answer_to(topic);
  return "One answer, as a change to a plain blocking pool:\n\n" + style.diff(answer_to(topic));
}

std::string indented(std::string_view code) {
  std::string text;
  for (const std::string& line : lines_of(code)) text += "    " + line + '\n';
  return text;
}

}  // namespace poolbook::interview
