#include "drill/drill.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/files.hpp"
#include "base/home.hpp"
#include "drill/design.hpp"
#include "drill/draw.hpp"

namespace poolbook::drill {
namespace {

constexpr int kOneCorrectIn = 5;

std::vector<Mistake> read_mistakes() {
  std::vector<Mistake> all;
  for (const std::string& line :
       lines_of(read_file(shared("faults") / "tool/drill/mistakes.txt"))) {
    if (line.starts_with("  ")) {
      all.back().sentence = line.substr(2);
    } else if (!line.empty() && !line.starts_with('#')) {
      Mistake& mistake = all.emplace_back();
      std::istringstream(line) >> mistake.name >> mistake.cause >> mistake.fault;
    }
  }
  return all;
}

// The cause is drawn first, so that one with many spellings is no likelier than the others.
Mistake mistake_for(const Written& correct, std::uint64_t seed) {
  std::map<std::string, std::vector<Mistake>> by_cause;
  for (const Mistake& mistake : mistakes()) {
    if (correct.sites.contains(mistake.name)) by_cause[mistake.cause].push_back(mistake);
  }
  return pick(pick(by_cause, seed, "which cause").second, seed, "which mistake");
}

}  // namespace

const std::vector<Mistake>& mistakes() {
  static const std::vector<Mistake> all = read_mistakes();
  return all;
}

bool Bug::is_at(int line) const {
  return std::ranges::count(lines, line) + std::ranges::count(fair, line) > 0;
}

// The correct pool is written before the mistake is drawn, so its looks cannot tell of one.
Drill generate(std::uint64_t seed) {
  const std::string design = pick(designs(), seed, "which design");
  const Written correct = write(design, seed);
  Drill drill{seed, design, correct.step, correct.source, correct.source, {}};
  if (draw(seed, "is it correct") % kOneCorrectIn == 0) return drill;
  const Mistake mistake = mistake_for(correct, seed);
  const Written planted = write(design, seed, mistake.name);
  drill.source = planted.source;
  drill.bug = Bug{mistake, planted.blamed, planted.fair};
  return drill;
}

std::string json_text(const Drill& drill) {
  nlohmann::ordered_json json{{"step", drill.step}, {"source", drill.source}, {"bug", nullptr}};
  if (drill.bug) {
    json["bug"] = {{"fault", drill.bug->fault},
                   {"lines", drill.bug->lines},
                   {"cause", drill.bug->cause},
                   {"explanation", drill.bug->sentence},
                   {"mended", drill.mended}};
  }
  return json.dump(2) + '\n';
}

}  // namespace poolbook::drill
