// The mock as a candidate meets it: on a terminal, with a clock that the test sets.
#include <gmock/gmock.h>

#include "support/program.hpp"
#include "tool/interview/answers.hpp"
#include "tool/workbook/session.hpp"

namespace poolbook::test {
namespace {

using testing::AllOf, testing::HasSubstr, testing::Not;

// It never notifies, and tests only once.
constexpr std::string_view kNaivePool = R"(#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <queue>
#include <thread>
struct Conn {};
class DbPool {
 public:
  DbPool(int size) : all(size) { for (Conn& c : all) idle_conns.push(&c); }
  Conn* getConnection() {
    std::unique_lock<std::mutex> l(m);
    if (idle_conns.empty()) cv.wait(l);
    Conn* c = idle_conns.front();
    idle_conns.pop();
    return c;
  }
  void releaseConnection(Conn* c) {
    std::lock_guard<std::mutex> l(m);
    idle_conns.push(c);
  }
 private:
  std::vector<Conn> all;
  std::queue<Conn*> idle_conns;
  std::mutex m;
  std::condition_variable cv;
};
int main() {}
)";

class Mock : public testing::Test {
 protected:
  Mock() { set_clock(0); }

  void set_clock(int minute) const { folder_.write("clock", std::to_string(1000 + 60 * minute)); }
  // Returns all that is said up to the next prompt, in one line.
  std::string listen() {
    const std::string said = session_->await(R"(\n\[[^\]\n]*\] > |Saved a[st] .*\n)");
    for (const std::string& line : lines_of(said)) EXPECT_LE(line.size(), 80) << line;
    return std::regex_replace(said, std::regex(R"(\s+)"), " ");
  }
  std::string start(std::vector<std::string> arguments = {}) {
    arguments.insert(arguments.begin(), {"interview", "--clock", "clock"});
    session_.emplace(arguments, folder_.path());
    return listen();
  }
  std::string type(const std::string& line) {
    session_->press(line + '\n');
    return listen();
  }
  std::string hand_in(int minute, std::string_view before, std::string_view after) {
    folder_.write("interview.cpp", code_ = replaced(code_, before, after));
    set_clock(minute);
    return type("ready");
  }
  std::string file(const std::string& name) const { return read_file(folder_.path() / name); }

  Scratch folder_;
  std::optional<Session> session_;
  std::string code_{kNaivePool};
};

TEST_F(Mock, GoesFromABlankFileToTheDebrief) {
  EXPECT_THAT(start(), AllOf(HasSubstr("which is blank"), HasSubstr("[45:00 left]")));
  EXPECT_EQ(file("interview.cpp"), "");
  EXPECT_THAT(type("ask"), HasSubstr("1 What is a connection?"));
  EXPECT_THAT(type("1"), HasSubstr("Stub it"));

  // The first miss gets a question, and the second the schedule.
  EXPECT_THAT(hand_in(8, "Conn", "Conn"),
              AllOf(HasSubstr("B asks for one."), HasSubstr("Walk me through it."),
                    Not(HasSubstr("wake")), HasSubstr("[37:00 left]")));
  EXPECT_THAT(type("ready"), AllOf(HasSubstr("still breaks"), HasSubstr("does not wake it")));
  EXPECT_THAT(hand_in(11, "push(c);", "push(c); cv.notify_one();"),
              AllOf(HasSubstr("Walk me through it."), Not(HasSubstr("repeating"))));
  EXPECT_THAT(type("trace"), HasSubstr("without repeating its test"));
  EXPECT_THAT(hand_in(13, "if (idle", "while (idle"),
              AllOf(HasSubstr("That holds"), HasSubstr("A timeout")));

  EXPECT_THAT(type("ready"), HasSubstr("acquire(std::chrono::milliseconds timeout);"));
  code_ = replaced(code_, "getConnection()", "getConnection(std::chrono::milliseconds timeout)");
  EXPECT_THAT(
      hand_in(18, "while (idle_conns.empty()) cv.wait(l);",
              "if (!cv.wait_for(l, timeout, [&] { return !idle_conns.empty(); })) throw 1;"),
      AllOf(HasSubstr("That holds"), HasSubstr("Owner-only release")));

  // The program is killed, and the time until it starts again does not count.
  session_.reset();
  set_clock(100);
  EXPECT_THAT(start(), AllOf(HasSubstr("We go on at 18:00"), HasSubstr("Owner-only release"),
                             HasSubstr("[27:00 left]")));
  EXPECT_EQ(file("interview.cpp"), code_);
  code_ = replaced(code_, "std::mutex m;", "std::mutex m; std::map<Conn*, std::thread::id> owner;");
  code_ = replaced(code_, "return c;", "owner[c] = std::this_thread::get_id(); return c;");
  EXPECT_THAT(hand_in(105, "idle_conns.push(c);",
                      "if (owner[c] != std::this_thread::get_id()) return;\n"
                      "owner[c] = {}; idle_conns.push(c);"),
              AllOf(HasSubstr("That holds"), HasSubstr("Leases")));
  code_ = replaced(code_, "if (owner[c] != std::this_thread::get_id()) return;", "");
  code_ = replaced(code_, "Conn* getConnection", "std::shared_ptr<Conn> getConnection");
  code_ = replaced(code_, "  void release", " private:\n  void release");
  EXPECT_THAT(hand_in(112, "return c;", "return {c, [this](Conn* b) { releaseConnection(b); }};"),
              AllOf(HasSubstr("That holds"), HasSubstr("Leak detection")));

  set_clock(127);
  EXPECT_THAT(listen(), AllOf(HasSubstr("That is time"), HasSubstr("[00:00 left]")));
  EXPECT_THAT(type("done"), HasSubstr("Saved as interview.cpp.debrief.md"));
  EXPECT_EQ(session_->finish(), 0);
  const std::string debrief = file("interview.cpp.debrief.md");
  // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): one part has several lines
  for (const char* part : {"- 13:00 A blocking pool: held.\n- 18:00 A timeout: held.\n"
                           "- 23:00 Owner-only release: held.\n- 30:00 Leases: held.\n"
                           "- 45:00 Leak detection: not finished.\n",
                           "- 08:00 Under overload: no-notify. ", "- 11:00 Under ",
                           ": no-recheck. ", "  Lesson: ", "## Say aloud", "`poolbook drill`",
                           "`poolbook interview --follow-up leak-detection`"}) {
    EXPECT_THAT(debrief, HasSubstr(part));
  }
  EXPECT_FALSE(std::filesystem::exists(folder_.path() / "interview.cpp.mock.json"));
}

TEST_F(Mock, AFollowUpAloneStartsFromThePlainPool) {
  EXPECT_THAT(start({"--follow-up", "close"}), HasSubstr("Close with waiters"));
  EXPECT_EQ(file("close.cpp"), plain_pool());
  EXPECT_THAT(type("answer"), HasSubstr("+ closed_ = true;"));
  set_clock(3);
  EXPECT_THAT(type("quit"), HasSubstr("Saved at 03:00"));
  EXPECT_EQ(session_->finish(), 0);

  folder_.write("close.cpp.debrief.md", "mine");
  folder_.write("close.cpp", with_bom_and_crlf(answer("close")));
  start({"--follow-up", "close"});
  EXPECT_THAT(type("ready"),
              HasSubstr("03:00 Close with waiters: held, after a look at the answer"));
  EXPECT_EQ(file("close.cpp.debrief.md"), "mine");
  EXPECT_THAT(file("close.cpp.debrief-2.md"), HasSubstr("# Debrief"));
}

TEST_F(Mock, BadInputIsNamedAndNothingIsLost) {
  const auto refusal = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "interview");
    const Exit exit = run_program(arguments, folder_.path());
    EXPECT_EQ(exit.status, 2);
    return exit.output;
  };
  EXPECT_THAT(refusal({"--follow-up", "lease"}), HasSubstr("There are: timeout, owner-only"));
  EXPECT_THAT(refusal({"."}), HasSubstr("not a plain file"));
  for (const auto& [notes, cause] : {std::pair("{\"format\": 1", "is damaged"),
                                     std::pair("{\"format\": 2}", "another version")}) {
    folder_.write("interview.cpp.mock.json", notes);
    EXPECT_THAT(refusal({}), HasSubstr(cause));
    EXPECT_EQ(file("interview.cpp.mock.json"), notes);
  }
}

}  // namespace
}  // namespace poolbook::test
