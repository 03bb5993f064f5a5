#include "report/trace_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

namespace poolbook::report {
namespace {

constexpr std::size_t kWidestLane = 30;
constexpr std::size_t kNarrowestLane = 3;
constexpr std::size_t kRowsKeptFirst = 5;

struct Row {
  std::string time, text, line, objects;
  std::size_t lane = 0;
};

std::string object_text(const ObjectState& object) {
  if (object.place == "making") return object.holder + " making";
  std::string text = fmt::format("#{} {}", object.number,
                                 object.place == "held"   ? object.holder
                                 : object.place == "hook" ? "in a hook"
                                                          : object.place);
  if (object.dirty) text += " dirty";
  if (object.dead) text += " dead";
  if (object.foreign) text += " foreign";
  return text;
}

// Callers in order, then "main".
std::vector<std::string> lanes_of(const std::vector<Event>& trace) {
  std::set<std::pair<std::size_t, std::string>> names;
  for (const Event& event : trace) names.emplace(event.thread.size(), event.thread);
  std::vector<std::string> lanes;
  lanes.reserve(names.size());
  for (const auto& name : names) lanes.push_back(name.second);
  return lanes;
}

// A time or a set of objects is shown only where it changes.
std::vector<Row> rows_of(const std::vector<Event>& trace, const std::vector<std::string>& lanes) {
  std::vector<Row> rows;
  std::string time;
  std::string objects;
  const auto if_new = [](std::string& last, const std::string& now) {
    return std::exchange(last, now) == now ? "" : now;
  };
  for (const Event& event : trace) {
    const std::string held = objects_text(event.objects);
    rows.push_back({if_new(time, milliseconds(event.time)),
                    event.what.kind == protocol::Kind::dies && event.what.numbers[0] == 0
                        ? event.text
                        : event.thread + " " + event.text,
                    event.where.line == 0 ? "" : std::to_string(event.where.line),
                    if_new(objects, held.empty() && !objects.empty() ? "none" : held),
                    static_cast<std::size_t>(std::find(lanes.begin(), lanes.end(), event.thread) -
                                             lanes.begin())});
  }
  return rows;
}

std::size_t widest(const std::vector<Row>& rows, auto width) {
  std::size_t most = 0;
  for (const Row& row : rows) most = std::max(most, width(row));
  return most;
}

}  // namespace

std::string objects_text(const std::vector<ObjectState>& objects) {
  std::vector<std::string> texts(objects.size());
  std::transform(objects.begin(), objects.end(), texts.begin(), object_text);
  return fmt::format("{}", fmt::join(texts, ", "));
}

std::string trace_text(const std::vector<Event>& trace, const Style& style,
                       const InvariantInfo* broken, std::size_t most_rows) {
  const std::vector<std::string> lanes = lanes_of(trace);
  std::vector<Row> rows = rows_of(trace, lanes);
  if (rows.empty()) return "";
  if (broken != nullptr)
    rows.back().text = fmt::format("{} breaks `{}`", trace.back().thread, broken->name);
  if (rows.size() > most_rows) {
    const std::size_t dropped = rows.size() - most_rows + 1;
    rows[kRowsKeptFirst] = {"", fmt::format("... {} ...", counted(dropped, "row")), "", ""};
    rows.erase(rows.begin() + kRowsKeptFirst + 1,
               rows.begin() + static_cast<std::ptrdiff_t>(kRowsKeptFirst + dropped));
  }

  // A row has one event, so its text may run over the lanes to its right.
  const std::size_t time_width =
      std::max<std::size_t>(2, widest(rows, [](const Row& row) { return row.time.size(); }));
  const std::size_t around =
      time_width + 11 +
      std::max<std::size_t>(7, widest(rows, [](const Row& row) { return row.objects.size(); }));
  std::size_t lane = kWidestLane;
  const auto middle = [&] {
    return widest(rows, [&](const Row& row) { return row.lane * lane + row.text.size(); });
  };
  while (lane > kNarrowestLane && around + middle() > kWidth) --lane;
  const std::size_t width = middle();

  const auto line = [&](std::string_view time, std::string_view text, std::string_view number,
                        std::string_view objects) {
    std::string result =
        fmt::format("  {:>{}}  {:<{}} {:>4}  {}", time, time_width, text, width, number, objects);
    return result.erase(result.find_last_not_of(' ') + 1);
  };
  std::string heads;
  for (const std::string& name : lanes)
    heads += fmt::format("{:<{}}", name, &name == &lanes.back() ? 0 : lane);
  std::string table = style.faint(line("ms", heads, "line", "objects")) + '\n';
  for (const Row& row : rows) {
    std::string guides;
    for (std::size_t i = 0; i < row.lane; ++i) guides += fmt::format("{:<{}}", '|', lane);
    const std::string text = line(row.time, guides + row.text, row.line, row.objects);
    table += (broken != nullptr && &row == &rows.back() ? style.bad(text) : text) + '\n';
  }
  return table;
}

std::string source_text(const std::vector<Location>& lines, const Style& style,
                        const Location& marked) {
  std::string text;
  const Location* before = nullptr;
  for (const Location& line : lines) {
    if (before == nullptr || before->file != line.file)
      text += style.faint("  " + printable(line.file)) + '\n';
    const bool here = line.line == marked.line && line.file == marked.file;
    const std::string row =
        fmt::format("  {}{:>4}  {}", here ? '>' : ' ', line.line, printable(line.source));
    text += (here ? style.strong(row) : row) + '\n';
    before = &line;
  }
  return text;
}

std::string break_text(const Break& failure, const Style& style, std::size_t most_rows) {
  const InvariantInfo& invariant = about(failure.invariant);
  std::string text;
  if (!failure.story.empty())
    text += wrap(fmt::format("{} The cap is {}.", failure.story, failure.cap)) + '\n';
  if (!failure.trace.empty()) {
    text += trace_text(failure.trace, style, &invariant, most_rows) + '\n';
    std::map<std::pair<std::string, int>, Location> named;
    for (const Event& event : failure.trace) {
      if (event.where.line != 0) named[{event.where.file, event.where.line}] = event.where;
    }
    std::vector<Location> lines;
    lines.reserve(named.size());
    for (const auto& entry : named) lines.push_back(entry.second);
    if (!lines.empty()) text += source_text(lines, style, failure.trace.back().where) + '\n';
  }
  std::string sentence = wrap(failure.sentence);
  sentence.pop_back();
  return text + style.bad(sentence) + '\n' +
         wrap(fmt::format("That breaks `{}`: {}", invariant.name, invariant.statement));
}

}  // namespace poolbook::report
