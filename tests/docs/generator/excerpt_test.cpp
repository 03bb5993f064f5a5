// What is cut out of source files, and how it is shown.
#include <gmock/gmock.h>

#include "driver/pitfall.hpp"
#include "generator/diff.hpp"
#include "generator/listing.hpp"
#include "generator/tags.hpp"
#include "support/program.hpp"

namespace poolbook::book {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

constexpr std::string_view kHeader = R"(class Box {
 public:
  /// Opens it.
  /// @keeps{safe} It takes
  /// the lock.
  /// @keeps{prompt} It is quick.
  void open() {
    // [part]
    if (shut) {
    }
    // [part]
  }
  void close() { shut = true; }
};
)";

class Excerpts : public testing::Test {
 protected:
  test::Scratch scratch_;
  Lines code_ = read_code(scratch_.write("box.hpp", kHeader));
};

TEST_F(Excerpts, ADeclarationEndsAtItsOwnBraceAndKeepsItsLineNumbers) {
  const Lines open = declaration(code_, "void open");
  EXPECT_THAT(open.front(), FieldsAre(7, "void open() {", ""));
  EXPECT_THAT(open.back(), FieldsAre(12, "}", ""));
  EXPECT_EQ(declaration(code_, "void close").size(), 1U);
  EXPECT_EQ(declaration(code_, "class Box").size(), code_.size());
}

TEST_F(Excerpts, ASnippetLiesBetweenItsMarkers) {
  EXPECT_THAT(snippet(code_, "part"),
              ElementsAre(testing::Field(&Line::number, 9), testing::Field(&Line::number, 10)));
}

TEST_F(Excerpts, CodeThatIsGoneOrAmbiguousIsAnError) {
  EXPECT_THROW(declaration(code_, "void lock"), std::runtime_error);
  EXPECT_THROW(declaration(code_, "void"), std::runtime_error);
  EXPECT_THROW(snippet(code_, "whole"), std::runtime_error);
}

TEST_F(Excerpts, ATagHasItsWholeReasonAndTheCodeUnderIt) {
  const auto starts_at_open = testing::Contains(FieldsAre(7, "void open() {", ""));
  EXPECT_THAT(
      keepers_in(scratch_.path(), "box.hpp"),
      ElementsAre(FieldsAre(Invariant::safe, "It takes the lock.", "box.hpp", starts_at_open),
                  FieldsAre(Invariant::prompt, "It is quick.", "box.hpp", starts_at_open)));
}

TEST_F(Excerpts, ATagMustNameAnInvariant) {
  scratch_.write("typo.hpp", "/// @keeps{save} Why.\nvoid f();\n");
  EXPECT_THROW(keepers_in(scratch_.path(), "typo.hpp"), std::runtime_error);
}

TEST(Diffs, MarkWhatIsRemovedAndAdded) {
  EXPECT_THAT(diff({{1, "same"}, {2, "--old"}}, {{1, "same"}, {2, "++new"}}),
              ElementsAre(FieldsAre(0, "same", ""), FieldsAre(0, "--old", "removed"),
                          FieldsAre(0, "++new", "added")));
}

TEST(Diffs, MendingAPitfallAddsTheReferencesLine) {
  const Pitfall& pitfall = pitfall_called("if-for-while");
  EXPECT_THAT(mending(pitfall),
              testing::IsSupersetOf({FieldsAre(0, pitfall.edits[0].wrong[0], "removed"),
                                     FieldsAre(0, pitfall.edits[0].right[0], "added")}));
}

TEST(Escaping, TextNeverBecomesMarkup) {
  EXPECT_EQ(markup("<b title=\"{}\">{}</b>", "\"'", "<T> & {}").bytes(),
            "<b title=\"&#34;&#39;\">&#60;T&#62; &#38; {}</b>");
  EXPECT_EQ(prose("a `<T>` and a ` alone").bytes(), "a <code>&#60;T&#62;</code> and a ` alone");
  EXPECT_THAT(listing("<script>", {{1, R"(f<script>("<script>");  // <script>)"}}).bytes(),
              testing::Not(testing::HasSubstr("<script")));
}

}  // namespace
}  // namespace poolbook::book
