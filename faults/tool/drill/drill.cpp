#include "drill/drill.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

#include "base/files.hpp"
#include "base/home.hpp"
#include "drill/design.hpp"
#include "drill/draw.hpp"
#include "protocol/steps.hpp"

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

// Each seed ranks the causes. That makes one with many spellings no likelier than the others.
std::string favourite_cause(const std::vector<Mistake>& among, std::uint64_t seed) {
  const auto rank = [&](const Mistake& mistake) { return draw(seed, mistake.cause); };
  return std::ranges::max_element(among, {}, rank)->cause;
}

Mistake mistake_for(const Written& correct, std::uint64_t seed) {
  std::vector<Mistake> fitting = mistakes();
  std::erase_if(fitting, [&](const Mistake& one) { return !correct.sites.contains(one.name); });
  const std::string cause = favourite_cause(fitting, seed);
  std::erase_if(fitting, [&](const Mistake& one) { return one.cause != cause; });
  return pick(fitting, seed, "which mistake");
}

}  // namespace

std::vector<int> all_steps() {
  std::vector<int> steps;
  for (int step = kFirstStep; step <= kSteps; ++step) steps.push_back(step);
  return steps;
}

std::uint64_t random_seed() {
  std::random_device device;
  return std::uint64_t{device()} << 32U | device();
}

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

Drill first_drill(std::uint64_t seed, const std::function<bool(const Drill&)>& wanted) {
  for (;; ++seed) {
    if (Drill drill = generate(seed); wanted(drill)) return drill;
  }
}

std::uint64_t first_seed_favouring(std::uint64_t seed, const std::string& cause) {
  while (favourite_cause(mistakes(), seed) != cause) ++seed;
  return seed;
}

std::string brief(int step) {
  if (step == 4) {
    return "Any hook may be slow or throw anything, make may return null, and objects may die. "
           "Callers may do anything that a lease allows, and stats() must be right.";
  }
  return std::string("Many threads call it, and make never fails. ") +
         (step == 2 ? "Each caller releases what it acquired, once."
                    : "It must ignore a release of anything that is not out on loan.");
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
