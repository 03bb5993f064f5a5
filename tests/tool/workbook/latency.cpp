// How long `watch` takes from a save to its first failure. docs/pages/workbook.md has the method.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "support/program.hpp"
#include "tool/workbook/drafts.hpp"
#include "tool/workbook/session.hpp"

namespace poolbook::test {
namespace {

constexpr std::size_t kRounds = 5;

struct Save {
  const char* name;
  int step;
  std::string before;
  std::string after;
};

// The seconds that each round took, in rising order.
std::vector<double> measure(const Save& save) {
  const Scratch folder;
  for (int step = 1; step <= save.step; ++step) {
    folder.write(workbook::file_name(step), reference_text(step));
  }
  Session watch({"watch", "--step", std::to_string(save.step)}, folder.path());
  const std::string settled = "Steps:[^.\n]*\n";
  watch.await(settled);

  int version = 0;  // makes each text new, so that the cache never has it
  const auto write = [&](const std::string& text) {
    folder.write(workbook::file_name(save.step), fmt::format("{}// {}\n", text, ++version));
    watch.await("Checking step");
  };
  std::vector<double> seconds;
  while (seconds.size() < kRounds) {
    write(save.before);
    watch.await(settled);
    const auto start = std::chrono::steady_clock::now();
    write(save.after);
    watch.await("hpp fails ");
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    seconds.push_back(taken.count());
    watch.await(settled);
  }
  std::ranges::sort(seconds);
  return seconds;
}

void report() {
  const std::vector<Save> saves{
      {"Step 1, still failing", 1, starter_text(1), starter_text(1)},
      {"Step 2, still failing", 2, starter_text(2), starter_text(2)},
      {"Step 2, nearly right", 2, starter_text(2), pitfall_text("if-for-while")},
      {"Step 3, still failing", 3, starter_text(3), starter_text(3)},
      {"Step 4, still failing", 4, step4_after(0), step4_after(0)},
      {"Step 4, part 1 done", 4, step4_after(0), step4_after(1)},
      {"Step 4, part 2 done", 4, step4_after(1), step4_after(2)},
      {"Step 4, part 3 done", 4, step4_after(2), step4_after(3)},
      {"Step 4, broken after passing", 4, reference_text(4), pitfall_text("make-under-lock")},
  };
  fmt::print("| The save | Median | Slowest of {} |\n|---|---|---|\n", kRounds);
  for (const Save& save : saves) {
    const std::vector<double> seconds = measure(save);
    fmt::print("| {} | {:.2f} s | {:.2f} s |\n", save.name, seconds[kRounds / 2], seconds.back());
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace poolbook::test

int main() { poolbook::test::report(); }
