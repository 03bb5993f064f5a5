// The lessons are written for the book, and must read well on a terminal too.
#include "workbook/lesson.hpp"

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "protocol/fault.hpp"

namespace poolbook::test {
namespace {

TEST(TerminalLesson, HasNoMarkupAndFitsTheWindow) {
  for (int step = 1; step <= kSteps; ++step) {
    const std::string text = workbook::lesson_text(step, "poolbook", {});
    EXPECT_THAT(text, testing::StartsWith("Step " + std::to_string(step)));
    EXPECT_THAT(text, testing::HasSubstr("poolbook solution " + std::to_string(step)));
    for (const std::string& line : lines_of(text)) {
      EXPECT_LE(line.size(), report::kWidth) << line;
      EXPECT_THAT(line, testing::Not(testing::ContainsRegex("<!--|</|```|]\\(|^[#|]|\\./run")));
    }
  }
}

TEST(TerminalLesson, PagesEndBetweenParagraphsWhereTheyCan) {
  EXPECT_THAT(workbook::pages_of("a\n\nb\n\nc\nd\n\ne\nf\ng\nh\n", 3),
              testing::ElementsAre("a\n\nb\n", "c\nd\n", "e\nf\ng\n", "h\n"));
}

}  // namespace
}  // namespace poolbook::test
