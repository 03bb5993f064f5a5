// From a page's Markdown to Doxygen's, and from contents.txt to the order of the pages.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/markdown.hpp"
#include "generator/contents.hpp"
#include "generator/markdown.hpp"
#include "generator/search.hpp"
#include "support/program.hpp"

namespace poolbook::book {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Pages : public testing::Test {
 protected:
  std::string convert(const std::string& body) const {
    const Page page = parse_page(scratch_.path() / "here.md", "here", "# Here\n" + body);
    const std::string text = for_doxygen(page, pages_, [](const std::string& directive) {
      if (directive != "run leak") throw std::runtime_error("no such directive");
      return "part.html";
    });
    const std::size_t start = text.find('\n') + 1;
    return text.substr(start, text.size() - start - 1);
  }

  test::Scratch scratch_;
  std::vector<Page> pages_{parse_page(scratch_.path() / "a/lesson.md", "lesson-1", "# One"),
                           parse_page("leak.md", "fault-leak", "# leak"),
                           parse_page("other.md", "other", "# Other {#renamed}")};
};

TEST_F(Pages, ALinkToAPagesSourceLeadsToThePage) {
  EXPECT_EQ(convert("[one](a/lesson.md#why)"), "[one](lesson-1.html#why)");
}

TEST_F(Pages, ALinkToAnotherFileBecomesTextAndOthersStay) {
  scratch_.write("pool.hpp", "");
  EXPECT_EQ(convert("see [the pool](pool.hpp)"), "see the pool");
  const std::string others = "[a](https://example.org/x.md) [b](@ref c) ![d](e.svg)";
  EXPECT_EQ(convert(others), others);
}

TEST_F(Pages, AFaultsNameIsALinkExceptInCodeOrInALink) {
  EXPECT_EQ(convert("`leak`, `leaks`"), "[`leak`](fault-leak.html), `leaks`");
  for (const char* text : {"```\n`leak`\n<!-- book: x -->\n```", "[`leak`](x.html)"}) {
    EXPECT_EQ(convert(text), text);
  }
}

TEST_F(Pages, ADirectiveIncludesItsPart) {
  EXPECT_EQ(convert("<!-- book: run leak -->"), "@htmlinclude[block] part.html");
}

TEST_F(Pages, ADirectivesCopyIsLeftOut) {
  EXPECT_EQ(convert(fmt::format("{}\n```\n{}\n`leak`", markdown::kCopyStart, markdown::kCopyEnd)),
            "\n\n\n[`leak`](fault-leak.html)");
}

TEST_F(Pages, TheSearchGetsEachSectionsWordsWithoutMarkup) {
  const Page page =
      parse_page("p.md", "p", "# P\n## A `b`\n**See** [c](d.md).\n<!-- book: story x -->");
  const std::vector<Section> sections = sections_of(page, {{"story x", prose("`a<b`")}});
  EXPECT_THAT(sections,
              testing::ElementsAre(testing::FieldsAre("p.html#a-b", "P", "A b", "See c. a<b ")));
}

TEST_F(Pages, AMistakeIsReportedWithItsLine) {
  EXPECT_THAT([&] { convert("\n[x](gone.md)"); },
              ThrowsMessage<std::runtime_error>(HasSubstr("here.md:3: there is no file gone.md")));
  EXPECT_THAT([&] { convert("<!-- book: nonsense -->"); },
              ThrowsMessage<std::runtime_error>(HasSubstr("here.md:2: no such directive")));
  EXPECT_THROW(parse_page("x.md", "x", "No title"), std::runtime_error);
}

TEST_F(Pages, TheContentsLeaveNoPageOut) {
  const std::vector<Chapter> chapters = parse_contents("# order\nrenamed\n  fault-*\n", pages_);
  ASSERT_EQ(chapters.size(), 2U);
  EXPECT_EQ(chapters[0].head->title, "Other");
  EXPECT_THAT(chapters[0].sections, testing::ElementsAre(&pages_[1]));
  EXPECT_EQ(chapters[1].head->id, "lesson-1");
  EXPECT_THROW(parse_contents("gone", pages_), std::runtime_error);
}

}  // namespace
}  // namespace poolbook::book
