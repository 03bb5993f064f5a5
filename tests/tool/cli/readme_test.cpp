// What the README shows a command printing is what it prints.
#include <gmock/gmock.h>

#include <iterator>
#include <sstream>
#include <string>

#include "support/program.hpp"

namespace poolbook::test {
namespace {

TEST(Readme, ShowsWhatTheProgramPrints) {
  const std::vector<std::string> lines = lines_of(read_file(root() / "README.md"));
  int shown = 0;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (!line->starts_with("$ ./run")) continue;
    std::istringstream words(line->substr(line->find("run") + 3));
    std::vector<std::string> command{"env", "-C", root(), "POOLBOOK_STARTED_AS=./run",
                                     home() / "poolbook"};
    command.insert(command.end(), std::istream_iterator<std::string>(words), {});
    std::string expected;
    while (++line != lines.end() && *line != "```") expected += *line + '\n';
    ASSERT_NE(line, lines.end());
    EXPECT_EQ(execute({command}).output, expected);
    ++shown;
  }
  EXPECT_EQ(shown, 2) << "a user's pool, and the matrix";
}

TEST(Readme, ShowsThePoolThatItChecks) {
  const std::string pool = read_file(root() / "docs/examples/spots.cpp");
  EXPECT_THAT(read_file(root() / "README.md"),
              testing::HasSubstr(pool.substr(pool.find("class "))));
}

}  // namespace
}  // namespace poolbook::test
