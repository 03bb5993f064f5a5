#include "generator/drills.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>

#include "base/files.hpp"
#include "base/home.hpp"
#include "base/parallel.hpp"
#include "drill/drill.hpp"
#include "driver/run.hpp"
#include "generator/diff.hpp"
#include "generator/listing.hpp"
#include "generator/names.hpp"
#include "generator/player.hpp"
#include "report/check_text.hpp"

namespace poolbook::book {
namespace {

// The step of each drill on the page.
constexpr std::array kDrillSteps{2, 2, 2, 3, 2, 3, 4, 4};
constexpr std::uint64_t kLastSeed = 1000;

// The lowest seeds that give those steps, with no cause twice and one pool that has no mistake.
std::vector<drill::Drill> chosen_drills() {
  std::vector<drill::Drill> chosen;
  std::set<std::string> causes;
  for (std::uint64_t seed = 1; chosen.size() < kDrillSteps.size(); ++seed) {
    if (seed > kLastSeed) throw std::runtime_error("there are too few kinds of drill");
    drill::Drill one = drill::generate(seed);
    if (one.step != kDrillSteps[chosen.size()]) continue;
    if (one.bug.has_value() == (chosen.size() == kDrillSteps.size() / 2)) continue;
    if (causes.insert(one.bug ? one.bug->cause : "").second) chosen.push_back(std::move(one));
  }
  return chosen;
}

std::filesystem::path saved(std::uint64_t seed, const char* name, const std::string& source) {
  const std::filesystem::path file = cache() / "book" / std::to_string(seed) / name;
  write_file(file, source);
  return file;
}

Html answer_to(const drill::Drill& one, const PoolFile& pool) {
  Request request;
  if (one.bug) request.only = {one.bug->fault};
  const Report report = run(pool, request);
  if (report.passed() == one.bug.has_value()) {
    throw std::runtime_error(fmt::format("the checker disagrees with drill {}", one.seed));
  }
  if (!one.bug)
    return markup("<p><strong>It has no mistake.</strong> {}</p>", report::search_text(report));
  const Lines mend =
      diff(read_code(pool.path), read_code(saved(one.seed, "mended.hpp", one.mended)));
  return markup("<p><strong>{}</strong></p>\n{}<p>Here is how {} breaks it.</p>\n{}",
                prose(one.bug->sentence), listing("The fix", mend),
                link_to(*find_fault(one.bug->fault)), player(pool, report.checks.at(0).failure));
}

Html drill_fold(const drill::Drill& one, std::size_t number) {
  const PoolFile pool{saved(one.seed, "pool.hpp", one.source), one.step};
  Lines code = read_code(pool.path);
  code.erase(code.begin(), std::ranges::find_if(code, [](const Line& line) {
               return !line.text.empty() && !line.text.starts_with('#');
             }));
  nlohmann::json right = nlohmann::json::array();
  for (Line& line : code) {
    if (one.bug && one.bug->is_at(line.number)) right.push_back(line.number);
    if (one.bug && std::ranges::count(one.bug->lines, line.number) > 0) line.mark = "blamed";
  }
  return folded(
      markup(R"(<span data-win="drill-{}">Drill {}: a pool for step {}</span>)", digest(one.source),
             number, one.step),
      markup("<div class=\"drill\">{}{}<details class=\"answer\"><summary>The answer</summary>\n{}"
             "<p class=\"key\">In a terminal: <code>./run drill --seed "
             "{}</code></p></details></div>\n",
             listing("pool.hpp", code), data_block(right.dump()), answer_to(one, pool), one.seed));
}

}  // namespace

Html drills() {
  const std::vector<drill::Drill> chosen = chosen_drills();
  std::vector<Html> folds(chosen.size());
  in_parallel(chosen.size(),
              [&](std::size_t index) { folds[index] = drill_fold(chosen[index], index + 1); });
  Html html;
  for (const Html& fold : folds) html += fold;
  return html;
}

}  // namespace poolbook::book
