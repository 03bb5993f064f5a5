#include "generator/stage.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <string>

#include "driver/run.hpp"
#include "generator/listing.hpp"
#include "generator/names.hpp"
#include "report/text.hpp"

namespace poolbook::book {
namespace {

// Enough to show the whole of a function of the four steps from any line of it.
constexpr int kStageContext = 10;
constexpr std::size_t kFewMembers = 6;

// The stage draws an object in its zone. It knows the same object in two rows by its name.
nlohmann::json object_data(const ObjectState& object) {
  const std::string& place = object.place;
  const bool unheld = place == "idle" || place == "leaked" || place == "lost";
  std::string notes = unheld || place == "held" ? "" : place == "hook" ? " in a hook" : " " + place;
  if (object.dirty) notes += " dirty";
  if (object.dead) notes += " dead";
  if (object.foreign) notes += " foreign";
  return {unheld ? place : object.holder,
          place == "making" ? "new" : fmt::format("#{}", object.number), notes};
}

std::string value_text(const Variable& variable) {
  constexpr std::string_view kSize = "size ";
  if (!variable.objects.empty()) return fmt::format("[#{}]", fmt::join(variable.objects, ", #"));
  if (!variable.value.starts_with(kSize)) return variable.value;
  const std::uint64_t size = std::stoull(variable.value.substr(kSize.size()));
  return size == 0 ? "[]" : '[' + report::counted(size, "item") + ']';
}

// Whether the thread stays at this row's line while others run.
bool parks(const Event& row) {
  using enum protocol::Kind;
  constexpr std::array kParking{is_paused, waits, blocks, stalls, sleeps, yields};
  return std::ranges::count(kParking, row.what.kind) > 0;
}

}  // namespace

nlohmann::json row_data(const Event& row) {
  nlohmann::json data{{"thread", row.thread},
                      {"text", row.text},
                      {"file", row.where.file},
                      {"line", row.where.line},
                      {"ms", report::milliseconds(row.time)},
                      {"objects", nlohmann::json::array()}};
  for (const ObjectState& object : row.objects) data["objects"].push_back(object_data(object));
  for (const Variable& variable : row.variables) {
    data["variables"][variable.name] = value_text(variable);
  }
  if (parks(row)) data["parks"] = true;
  return data;
}

nlohmann::json first_values(const PoolFile& pool, const Token& token,
                            const std::vector<Event>& rows) {
  nlohmann::json values = nlohmann::json::object();
  const std::vector<Variable> members = members_at_start(compile(pool), token);
  for (const Variable& member : members) {
    const auto concerns = [&](const Event& row) {
      return std::ranges::count(row.variables, member.name, &Variable::name) > 0 ||
             row.where.source.find(member.name) != std::string::npos;
    };
    if (members.size() <= kFewMembers || std::ranges::any_of(rows, concerns))
      values[member.name] = value_text(member);
  }
  return values;
}

Html sources(const PoolFile& pool, const std::vector<Event>& rows,
             const std::vector<Location>& more, const char* mark) {
  std::map<std::string, std::set<int>> named;
  for (const Event& row : rows) {
    if (row.where.line != 0) named[row.where.file].insert(row.where.line);
  }
  for (const Location& line : more) named[line.file].insert(line.line);
  Html html;
  for (const auto& [file, numbers] : named) {
    Lines code = around(read_code(pool.path.parent_path() / file), numbers, kStageContext, "named");
    for (Line& line : code) {
      for (const Location& other : more) {
        if (other.file == file && other.line == line.number)
          line.mark = fmt::format("named {}", mark);
      }
    }
    html += listing(file, code);
  }
  return html;
}

Html story_of(const Break& failure) {
  return failure.capped ? fmt::format("{} The cap is {}.", failure.story, failure.cap)
                        : failure.story;
}

Html ending(const Break& failure) {
  const Diagnosis& diagnosis = failure.diagnosis;
  Html html = markup("<p><strong>{}</strong> That breaks {}: {}</p>\n", prose(failure.sentence),
                     link_to(failure.invariant), about(failure.invariant).statement);
  if (!diagnosis.sentence.empty() && diagnosis.sentence != failure.sentence) {
    html += markup("<p class=\"cause\"><strong>Why:</strong> {}</p>\n", prose(diagnosis.sentence));
  }
  Lines blamed;
  for (const Location& line : diagnosis.lines) blamed.push_back({line.line, line.source});
  if (!blamed.empty()) html += listing(diagnosis.lines.front().file, blamed);
  return markup("<div class=\"ending broken\">{}</div>\n", html);
}

}  // namespace poolbook::book
