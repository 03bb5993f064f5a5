// From a download to each student's files. Nothing is compiled here.
#include "course/downloads.hpp"

#include <gmock/gmock.h>

#include <set>

#include "course/upload.hpp"
#include "tool/course/class.hpp"

namespace poolbook::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class Downloads : public testing::Test {
 protected:
  course::Class read(const Files& files, course::Layout layout = course::Layout::detect) {
    const std::string name = std::to_string(++count_);
    return course::submissions_in({scratch.write(name + ".zip", packed(files))}, layout,
                                  scratch.path() / name);
  }

  // What is said about a submission that is this one archive.
  std::vector<std::string> remarks_on(const std::string& bytes) const {
    const course::Submission submission{"mine.zip", scratch.write("mine.zip", bytes)};
    return course::Upload(submission).remarks();
  }

  void expect_everyones_work(const course::Class& all) const {
    EXPECT_THAT(all.remarks, ElementsAre());
    std::set<std::vector<std::string>> found;
    for (const course::Submission& submission : all.submissions) {
      course::Upload upload(submission);
      std::vector<std::string> lines;
      lines.reserve(thirty.steps.size());
      for (const int step : thirty.steps) {
        lines.push_back(lines_of(read_file(upload.work_for(step, false))).at(0));
      }
      const int student = std::stoi(lines[0]);
      EXPECT_THAT(submission.name, HasSubstr(fmt::format("{:02}", student)));
      EXPECT_EQ(upload.remarks().size(), MadeUpClass::habit(student) == kTwoFiles ? 4U : 0U);
      for (const int step : thirty.steps) {
        EXPECT_EQ(lines[static_cast<std::size_t>(step - 1)], thirty.work(student, step));
      }
      found.insert(lines);
    }
    EXPECT_EQ(found.size(), 30U);
    EXPECT_EQ(all.submissions.size(), 30U);
  }

  const MadeUpClass thirty{
      30, {1, 2, 3, 4}, [](int student, int step) { return fmt::format("{} {}", student, step); }};
  Scratch scratch;

 private:
  int count_ = 0;
};

TEST_F(Downloads, FromCanvas) { expect_everyones_work(read(thirty.canvas())); }

TEST_F(Downloads, FromEachVersionOfMoodle) {
  for (const char* joint : {"/", "_/", "_"}) expect_everyones_work(read(thirty.moodle(joint)));
}

TEST_F(Downloads, FromGradescope) {
  Files files = thirty.download([](int student, const std::string& file) {
    return fmt::format("assignment_9_export/submission_{}/{}", 300 + student, file);
  });
  for (int student = 0; student < thirty.size; ++student) {
    files["assignment_9_export/submission_metadata.yml"] +=
        fmt::format("submission_{}:\n  :submitters:\n  - :name: {}\n    :sid: 's{}'\n",
                    300 + student, MadeUpClass::name(student), student);
  }
  expect_everyones_work(read(files));
}

TEST_F(Downloads, AsAFolderOfClones) {
  const auto clone = [](int student, const std::string& file) {
    return fmt::format("clones/pool-login{:02}/{}", student, file);
  };
  for (const auto& [path, bytes] : thirty.download(clone)) scratch.write(path, bytes);
  for (int student = 0; student < thirty.size; ++student)
    scratch.write(clone(student, ".git/HEAD"), "");
  scratch.write("clones/scores.csv", "");
  expect_everyones_work(
      course::submissions_in({scratch.path() / "clones"}, course::Layout::detect, scratch.path()));
}

TEST_F(Downloads, OfPlainFoldersAreOneStudentsUnlessWeAreTold) {
  const Files files{{"a/step1.hpp", "a"}, {"b/step1.hpp", "b"}};
  EXPECT_EQ(read(files, course::Layout::each).submissions.size(), 2U);
  const course::Class all = read(files);
  ASSERT_EQ(all.submissions.size(), 1U);
  course::Upload upload(all.submissions[0]);
  upload.work_for(1, false);
  EXPECT_THAT(upload.remarks(), ElementsAre(HasSubstr("add --layout each")));
}

TEST_F(Downloads, SayWhichOfTwoFilesWasTakenAndWhy) {
  const course::Class all = read({{"a_1_11_step2-1.hpp", "old"}, {"a_1_12_step2-2.hpp", "new"}});
  course::Upload upload(all.submissions.at(0));
  EXPECT_EQ(read_file(upload.work_for(2, false)), "new");
  EXPECT_THAT(upload.remarks(), ElementsAre("took a_1/step2-2.hpp for step 2, and not "
                                            "a_1/step2-1.hpp: it has the higher copy number"));
}

TEST_F(Downloads, LetAHeaderThatCanvasRenamedBeIncluded) {
  const course::Class all = read({{"a_1_11_step2-1.hpp", "pool"}, {"a_1_12_util-1.hpp", "util"}});
  course::Upload upload(all.submissions.at(0));
  EXPECT_EQ(read_file(upload.work_for(2, false).parent_path() / "util.hpp"), "util");
}

TEST_F(Downloads, ThatAreCutShortAreRefused) {
  const std::string whole = packed(thirty.canvas());
  const auto file = scratch.write("cut.zip", whole.substr(0, whole.rfind("PK\3\4")));
  EXPECT_THAT([&] { course::submissions_in({file}, course::Layout::detect, scratch.path()); },
              testing::ThrowsMessage<NoVerdict>(HasSubstr("cut short")));
}

TEST_F(Downloads, NeverWriteOutsideTheirFolder) {
  const std::filesystem::path outside = scratch.path() / "outside.hpp";
  const Files files{
      {"../outside.hpp", ""}, {"a/../../outside.hpp", ""}, {outside, ""}, {"in.hpp", ""}};
  course::Allowance allowance{1, 10};
  const auto remarks = course::unpack(scratch.write("a.zip", packed(files)), "a.zip",
                                      scratch.path() / "inside", allowance);
  EXPECT_THAT(remarks,
              testing::AllOf(testing::SizeIs(3), testing::Each(HasSubstr("leads outside"))));
  EXPECT_FALSE(exists(outside));
  EXPECT_TRUE(exists(scratch.path() / "inside/in.hpp"));
}

TEST_F(Downloads, MakeNoLinks) {
  std::filesystem::create_directory_symlink(scratch.path(), scratch.path() / "link");
  execute({{"tar", "-C", scratch.path(), "-cf", scratch.path() / "a.tar", "link"}});
  course::Allowance allowance{1, 10};
  EXPECT_THAT(course::unpack(scratch.path() / "a.tar", "a.tar", scratch.path() / "in", allowance),
              ElementsAre(HasSubstr("it is a link")));
  EXPECT_TRUE(is_empty(scratch.path() / "in"));
}

TEST_F(Downloads, PastASizeAreRefusedBeforeAnythingIsWritten) {
  const auto file = scratch.write("a.zip", packed({{"a", ""}, {"b", std::string(2 << 20, '0')}}));
  for (course::Allowance allowance : {course::Allowance{1, 10}, course::Allowance{10, 1}}) {
    EXPECT_THAT([&] { course::unpack(file, "a.zip", scratch.path() / "in", allowance); },
                testing::ThrowsMessage<NoVerdict>(HasSubstr("more than the limit")));
  }
  EXPECT_FALSE(exists(scratch.path() / "in"));
}

TEST_F(Downloads, PastADepthAreLeftOut) {
  std::string nested = "work";
  std::string path = "step1.hpp";
  for (int i = 0; i < 4; ++i) nested = packed({{"in.zip", nested}});
  for (int i = 0; i <= course::kDeepestPath; ++i) path.insert(0, "a/");
  EXPECT_THAT(remarks_on(nested), Contains(HasSubstr("inside 3 archives, which is the limit")));
  EXPECT_THAT(remarks_on(packed({{path, "work"}})), Contains(HasSubstr("too deep")));
  EXPECT_THAT(remarks_on("no zip"), Contains(HasSubstr("cannot be unpacked")));
}

}  // namespace
}  // namespace poolbook::test
