#include "drill/history.hpp"

#include <algorithm>
#include <cstdlib>

#include "drill/draw.hpp"
#include "drill/saved.hpp"

namespace poolbook::drill {
namespace {

constexpr int kHistoryFormat = 1;
constexpr std::size_t kAnswersKept = 200;
constexpr int kDebtPerMiss = 2;
constexpr int kDeepestDebt = 4;
constexpr std::uint64_t kShortSeeds = 1'000'000;  // easy to pass on to a friend
constexpr int kTriesForACause = 100;              // the steps that were asked for may not have it

}  // namespace

std::filesystem::path usual_history() {
  for (const auto& [variable, below] :
       {std::pair{"XDG_STATE_HOME", ""}, {"HOME", ".local/state"}}) {
    const char* folder = std::getenv(variable);
    if (folder == nullptr || *folder == '\0') continue;
    return std::filesystem::path(folder) / below / "poolbook/drills.json";
  }
  throw NoVerdict("there is no folder for the history: set HOME, or add --history FILE");
}

History read_history(const std::filesystem::path& file) {
  History history;
  if (!std::filesystem::exists(file)) return history;
  read_saved(file, "a history of drills", kHistoryFormat, [&](const Json& json) {
    for (const Json& answer : json.at("answers")) {
      history.push_back({answer.at("seed").get<std::uint64_t>(),
                         answer.at("cause").get<std::string>(), answer.at("right").get<bool>()});
    }
  });
  return history;
}

void record(const std::filesystem::path& file, const Answer& answer) {
  History history = read_history(file);
  history.push_back(answer);
  if (history.size() > kAnswersKept) history.erase(history.begin(), history.end() - kAnswersKept);
  Json json{{"format", kHistoryFormat}};
  for (const auto& [seed, cause, right] : history) {
    json["answers"].push_back({{"seed", seed}, {"cause", cause}, {"right", right}});
  }
  write_file(file, json.dump() + '\n');
}

std::map<std::string, int> debts(const History& history) {
  std::map<std::string, int> owed;
  for (const Answer& answer : history) {
    if (std::ranges::count(mistakes(), answer.cause, &Mistake::cause) == 0) continue;
    int& debt = owed[answer.cause];
    debt = std::min(debt + (answer.right ? -1 : kDebtPerMiss), kDeepestDebt);
    if (debt <= 0) owed.erase(answer.cause);
  }
  return owed;
}

Drill next_drill(const History& history, const std::vector<int>& steps, std::uint64_t chance) {
  const auto fits = [&](const Drill& drill) {
    return std::ranges::count(steps, drill.step) > 0 &&
           std::ranges::count(history, drill.seed, &Answer::seed) == 0;
  };
  Drill ordinary = first_drill(draw(chance, "where") % kShortSeeds, fits);
  std::vector<std::string> owed;
  for (const auto& [cause, debt] : debts(history)) {
    owed.insert(owed.end(), static_cast<std::size_t>(debt), cause);
  }
  if (!ordinary.bug || owed.empty() || draw(chance, "bring one back") % 2 == 0) return ordinary;

  const std::string cause = pick(owed, chance, "which");
  std::uint64_t seed = ordinary.seed;
  for (int tries = 0; tries < kTriesForACause; ++tries) {
    seed = first_seed_favouring(seed + 1, cause);
    Drill drill = generate(seed);
    if (drill.bug && drill.bug->cause == cause && fits(drill)) return drill;
  }
  return ordinary;
}

}  // namespace poolbook::drill
