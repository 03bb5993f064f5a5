// Each line that a trace or a diagnosis names has run. gdb is the witness: it repeats the schedule
// with a breakpoint on each, and owes nothing to the calls that the checker plants.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "driver/pitfall.hpp"
#include "driver/run.hpp"
#include "protocol/calls.hpp"
#include "support/names.hpp"
#include "support/program.hpp"

namespace poolbook::test {
namespace {

std::string name_of(const Location& line) { return fmt::format("{}:{}", line.file, line.line); }

// Those of `lines` that gdb does not see run.
std::set<std::string> never_run(const PoolFile& pool, const Break& failure,
                                std::set<std::string> lines) {
  const Scratch folder;
  std::string script = "set debug-file-directory\nset auto-load off\nset breakpoint pending on\n";
  for (const std::string& line : lines)
    script += fmt::format("dprintf {0},\"<ran {0}>\\n\"\nenable delete $bpnum\n", line);
  folder.write(".gdbinit", script);
  const Exit gdb =
      execute({{"env", "HOME=" + folder.path().string(), "POOLBOOK_CACHE=" + cache().string(),
                home() / "poolbook", "check", pool.path, "--step", std::to_string(pool.step),
                "--replay", failure.replay, "--gdb"}});
  std::erase_if(lines, [&](const std::string& line) {
    return gdb.output.find("<ran " + line + ">\n") != std::string::npos;
  });
  return lines;
}

class TraceLines : public testing::TestWithParam<Pitfall> {};

TEST_P(TraceLines, AllRan) {
  const PoolFile pool = pool_with(GetParam());
  std::set<std::string> lines;
  Break failure;
  for (const Detail detail : {Detail::story, Detail::full}) {
    failure = run(pool, {.only = {GetParam().fault}, .detail = detail}).checks.at(0).failure;
    for (const Event& row : failure.trace) {
      // The compiler copies a closing brace to each way out, and gdb watches only one copy.
      if (row.where.line != 0 && !protocol::is_brace(row.where)) lines.insert(name_of(row.where));
    }
  }
  for (const Location& blamed : failure.diagnosis.lines) lines.insert(name_of(blamed));
  ASSERT_FALSE(lines.empty());
  EXPECT_THAT(never_run(pool, failure, lines), testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Thorough, TraceLines, testing::ValuesIn(pitfalls()),
                         [](const auto& test) { return identifier(test.param.name); });

TEST(TraceWitness, KnowsALineThatDidNotRun) {
  const Break failure = run(reference(3), {.only = {"failing-make"}}).checks.at(0).failure;
  const Location& making = failure.diagnosis.lines.back();
  const std::string after_the_throw = name_of({making.file, making.line + 1, ""});
  EXPECT_THAT(never_run(reference(3), failure, {name_of(making), after_the_throw}),
              testing::ElementsAre(after_the_throw));
}

}  // namespace
}  // namespace poolbook::test
