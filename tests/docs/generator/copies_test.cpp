// What the pages show on a git host is what the checker and the code say today.
#include "generator/copies.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/markdown.hpp"
#include "support/program.hpp"

namespace poolbook::book {
namespace {

TEST(Copies, AreFresh) {
  const std::vector<std::filesystem::path> files = files_with_copies(test::root());
  EXPECT_THAT(files, testing::IsSupersetOf({test::root() / "docs/pages/invariants.md",
                                            test::root() / "steps/1_reuse/lesson.md"}));
  for (const std::filesystem::path& file : files) {
    EXPECT_EQ(read_file(file), with_fresh_copies(test::root(), file))
        << "To renew " << file << ": cmake --build build --target docs-copies";
  }
}

TEST(Copies, AStaleOneIsReplacedAndTheRestIsKept) {
  const test::Scratch scratch;
  scratch.write("page.md", fmt::format("# Page\n<!-- book: faults-from 1 -->\n{}\nstale\n{}\nend\n",
                                       markdown::kCopyStart, markdown::kCopyEnd));
  EXPECT_THAT(
      with_fresh_copies(test::root(), scratch.path() / "page.md"),
      testing::AllOf(testing::StartsWith("# Page\n"), testing::HasSubstr("- `churn`: "),
                     testing::Not(testing::HasSubstr("stale")), testing::EndsWith("end\n")));
}

}  // namespace
}  // namespace poolbook::book
