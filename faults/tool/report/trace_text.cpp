#include "report/trace_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <sstream>
#include <utility>

namespace poolbook::report {
namespace {

constexpr std::size_t kWidestLane = 30;
constexpr std::size_t kNarrowestLane = 2;
constexpr std::size_t kMostLanes = 6;
constexpr std::size_t kWidestText = 44;
constexpr std::size_t kWidestChanges = 28;
constexpr std::size_t kRowsKeptFirst = 5;
constexpr std::size_t kRowsKeptLast = 12;

struct Row {
  std::string time, text, line;
  std::vector<std::string> changes = {};
  std::size_t lane = 0;
};

std::string variable_text(const Variable& variable) {
  if (variable.objects.empty())
    return variable.name + (variable.value.starts_with("size ") ? " " : "=") + variable.value;
  return fmt::format("{}=[#{}]", variable.name, fmt::join(variable.objects, ",#"));
}

// As few lines as hold `items`, each of at most `width` columns.
std::vector<std::string> packed(const std::vector<std::string>& items, std::string_view gap,
                                std::size_t width) {
  std::vector<std::string> lines;
  for (const std::string& item : items) {
    if (lines.empty() || lines.back().size() + gap.size() + item.size() > width) {
      lines.push_back(fmt::format("{:.{}}", item, width));
    } else {
      lines.back() += std::string(gap) + item;
    }
  }
  return lines;
}

// A change that is too wide loses the start of its name, never the end of its value.
std::vector<std::string> fitted(std::vector<std::string> changes, std::size_t width) {
  for (std::string& change : changes) {
    if (change.size() > width) change = printable("..." + change.substr(change.size() - width + 3));
  }
  return changes;
}

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream words(printable(text));
  return {std::istream_iterator<std::string>(words), {}};
}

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

// A time, an object or a variable is shown only where it changes.
std::vector<Row> rows_of(const std::vector<Event>& trace, const std::vector<std::string>& lanes) {
  std::vector<Row> rows;
  std::string time;
  std::vector<std::string> objects;
  for (const Event& event : trace) {
    const bool by_itself = event.what.kind == protocol::Kind::dies && event.what.numbers[0] == 0;
    const auto lane =
        static_cast<std::size_t>(std::ranges::find(lanes, event.thread) - lanes.begin());
    Row& row = rows.emplace_back(Row{milliseconds(event.time),
                                     by_itself ? event.text : event.thread + " " + event.text,
                                     event.where.line == 0 ? "" : std::to_string(event.where.line),
                                     {},
                                     lanes.size() > kMostLanes ? 0 : lane});
    if (std::exchange(time, row.time) == row.time) row.time.clear();
    const std::vector<std::string> before = std::exchange(objects, {});
    for (const ObjectState& object : event.objects) {
      objects.push_back(object_text(object));
      if (std::ranges::count(before, objects.back()) == 0) row.changes.push_back(objects.back());
    }
    for (const Variable& variable : event.variables)
      row.changes.push_back(printable(variable_text(variable)));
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
  if (rows.size() > std::max(most_rows, kRowsKeptFirst + kRowsKeptLast)) {
    const std::size_t dropped = rows.size() - kRowsKeptFirst - kRowsKeptLast;
    rows[kRowsKeptFirst] = {"", fmt::format("... {} ...", counted(dropped, "row")), ""};
    rows.erase(rows.begin() + kRowsKeptFirst + 1,
               rows.begin() + static_cast<std::ptrdiff_t>(kRowsKeptFirst + dropped));
  }

  // A row has one event, so its text may run over the lanes to its right.
  const std::size_t time_width =
      std::max<std::size_t>(2, widest(rows, [](const Row& row) { return row.time.size(); }));
  const std::size_t room = kWidth - time_width - 9;
  const std::size_t wanted = widest(
      rows, [](const Row& row) { return fmt::formatted_size("{}", fmt::join(row.changes, ", ")); });
  const std::size_t most = std::min(room - std::clamp<std::size_t>(wanted, 7, kWidestChanges),
                                    lanes.size() == 1 ? kWidestText : room);
  std::size_t lane = kWidestLane;
  const auto middle = [&] {
    return widest(rows, [&](const Row& row) { return row.lane * lane + row.text.size(); });
  };
  while (lane > kNarrowestLane && middle() > most) --lane;
  const std::size_t width = std::min(middle(), most);

  const auto line = [&](std::string_view time, std::string_view text, std::string_view number,
                        std::string_view changes) {
    std::string result =
        fmt::format("{:>{}}  {:<{}} {:>4}  {}", time, time_width, text, width, number, changes);
    return result.erase(result.find_last_not_of(' ') + 1);
  };
  std::string heads;
  for (const std::string& name : lanes.size() > kMostLanes ? std::vector<std::string>() : lanes)
    heads += fmt::format("{:<{}}", name.size() < lane ? name : "", lane);
  heads.erase(heads.find_last_not_of(' ') + 1);
  std::string table = style.faint(line("ms", heads, "line", "changes")) + '\n';
  for (const Row& row : rows) {
    std::string guides;
    for (std::size_t i = 0; i < row.lane; ++i) guides += fmt::format("{:<{}}", '|', lane);
    std::vector<std::string> texts = packed(words_of(row.text), " ", width - guides.size());
    std::vector<std::string> changes =
        packed(fitted(row.changes, room - width), ", ", room - width);
    texts.resize(std::max(texts.size(), changes.size()));
    changes.resize(texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i) {
      const std::string text =
          line(i == 0 ? row.time : "", guides + texts[i], i == 0 ? row.line : "", changes[i]);
      table += (broken != nullptr && &row == &rows.back() ? style.bad(text) : text) + '\n';
    }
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
    std::string row =
        fmt::format("  {}{:>4}  {}", here ? '>' : ' ', line.line, printable(line.source));
    if (row.size() > kWidth) row = fmt::format("{:.{}}...", row, kWidth - 3);
    text += (here ? style.strong(row) : row) + '\n';
    before = &line;
  }
  return text;
}

std::string diagnosis_text(const Break& failure, const Style& style) {
  std::string text;
  const Diagnosis& diagnosis = failure.diagnosis;
  std::istringstream lines(
      wrap(diagnosis.sentence.empty() ? failure.sentence : diagnosis.sentence));
  for (std::string line; std::getline(lines, line);) text += style.bad(line) + '\n';
  return text + source_text(diagnosis.lines, style);
}

std::string break_text(const Break& failure, const Style& style, std::size_t most_rows,
                       bool with_source) {
  const InvariantInfo& invariant = about(failure.invariant);
  std::string text = diagnosis_text(failure, style) + '\n';
  if (!failure.story.empty())
    text += wrap(failure.capped ? fmt::format("{} The cap is {}.", failure.story, failure.cap)
                                : failure.story);
  text += trace_text(failure.trace, style, &invariant, most_rows) + '\n';
  std::map<std::pair<std::string, int>, Location> named;
  for (const Event& event : failure.trace) {
    if (with_source && event.where.line != 0)
      named[{event.where.file, event.where.line}] = event.where;
  }
  std::vector<Location> lines;
  lines.reserve(named.size());
  for (const auto& entry : named) lines.push_back(entry.second);
  if (!lines.empty()) text += source_text(lines, style, failure.trace.back().where) + '\n';
  const bool said =
      failure.diagnosis.sentence.empty() || failure.diagnosis.sentence == failure.sentence;
  return text + wrap(fmt::format("{} That breaks `{}`: {}", said ? "" : failure.sentence,
                                 invariant.name, invariant.statement));
}

}  // namespace poolbook::report
