#include "generator/stage.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "generator/listing.hpp"
#include "generator/names.hpp"
#include "report/text.hpp"

namespace poolbook::book {
namespace {

// Enough to show the whole of a function of the four steps from any line of it.
constexpr int kStageContext = 10;

// The stage draws an object in its zone. It knows the same object in two rows by its name.
nlohmann::json object_data(const ObjectState& object) {
  const bool unheld = object.place == "idle" || object.place == "leaked";
  std::string notes = unheld || object.place == "held" ? "" : " " + object.place;
  if (object.dirty) notes += " dirty";
  if (object.dead) notes += " dead";
  if (object.foreign) notes += " foreign";
  return {unheld ? object.place : object.holder,
          object.place == "making" ? "new" : fmt::format("#{}", object.number), notes};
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
  if (parks(row)) data["parks"] = true;
  return data;
}

Html sources(const PoolFile& pool, const std::vector<Event>& rows,
             const std::vector<Location>& keys) {
  std::map<std::string, std::set<int>> named;
  for (const Event& row : rows) {
    if (row.where.line != 0) named[row.where.file].insert(row.where.line);
  }
  Html html;
  for (const auto& [file, numbers] : named) {
    Lines code = around(read_code(pool.path.parent_path() / file), numbers, kStageContext, "named");
    for (Line& line : code) {
      for (const Location& key : keys) {
        if (key.file == file && key.line == line.number) line.mark += " key";
      }
    }
    html += listing(file, code);
  }
  return html;
}

Html ending(const Break& failure) {
  return markup("<strong>{}</strong> That breaks {}: {}", failure.sentence,
                link_to(failure.invariant), about(failure.invariant).statement);
}

}  // namespace poolbook::book
