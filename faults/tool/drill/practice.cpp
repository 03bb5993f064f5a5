#include "drill/practice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <future>
#include <thread>

#include "base/files.hpp"
#include "base/home.hpp"
#include "course/submission.hpp"
#include "drill/history.hpp"
#include "driver/run.hpp"
#include "report/check_text.hpp"
#include "report/trace_text.hpp"
#include "workbook/advice.hpp"
#include "workbook/course.hpp"
#include "workbook/standing.hpp"

namespace poolbook::drill {
namespace {

struct Quit {};

std::string file_name(const Drill& drill) { return fmt::format("drill-{}.hpp", drill.seed); }

Report check(const std::stop_token& stop, const Drill& drill) {
  const PoolFile file{cache() / "drills" / file_name(drill), drill.step};
  write_file(file.path, drill.source);
  return run(file,
             {.only = drill.bug ? std::vector{drill.bug->fault} : workbook::checks_of(drill.step),
              .stop = stop});
}

// One drill, from its listing to its mend. The checker runs while the learner reads.
class Round {
 public:
  Round(const Practice& practice, std::istream& typed, Drill drill)
      : practice_(practice), typed_(typed), drill_(std::move(drill)) {}

  Answer pose() {
    say(listing());
    std::packaged_task task(check);
    report_ = task.get_future();
    checker_ = std::jthread(std::move(task), drill_);
    const int line = ask_for_line();
    const bool right = drill_.bug ? drill_.bug->is_at(line) : line == 0;
    say('\n' + (right ? style_.good("Right.") : style_.bad("No.")) + ' ' + solution());
    return {drill_.seed, drill_.bug ? drill_.bug->cause : "", right};
  }

  void follow_up() {
    show_run();
    const char* prompt = drill_.bug ? "m to mend it, Enter for the next drill, q to quit"
                                    : "Enter for the next drill, q to quit";
    for (std::string word = ask(prompt); !word.empty(); word = ask(prompt)) {
      if (drill_.bug && (word == "m" || word == "mend")) return mend();
    }
  }

 private:
  void say(std::string_view text) const { practice_.say(text); }

  std::string ask(std::string_view prompt) {
    say('\n' + style_.strong(fmt::format("{}: ", prompt)));
    std::string line;
    if (!std::getline(typed_, line)) throw Quit();
    line = course::lower_case(boost::trim_copy(line));
    if (line == "q" || line == "quit") throw Quit();
    return line;
  }

  // Zero for "correct".
  int ask_for_line() {
    for (;;) {
      const std::string word = ask("Which line is wrong? Its number, c for correct, or q to quit");
      if (word == "c" || word == "correct") return 0;
      int line = 0;
      const char* const end = word.data() + word.size();
      if (std::from_chars(word.data(), end, line).ptr == end && line >= 1 &&
          line <= std::ssize(lines_)) {
        return line;
      }
      say(fmt::format("Type one number from 1 to {}, or c, or q.\n", lines_.size()));
    }
  }

  std::string numbered(int line) const {
    const std::string& code = lines_[static_cast<std::size_t>(line - 1)];
    return style_.faint(fmt::format("{:3}", line)) + (code.empty() ? "" : "  " + code) + '\n';
  }

  // The brief comes last, where a long pool cannot push it off the screen.
  std::string listing() const {
    std::string text;
    for (int line = 1; const std::string& code : lines_) {
      if (!text.empty() || code.starts_with("template")) text += numbered(line);
      ++line;
    }
    return '\n' + text + '\n' +
           report::wrap(fmt::format("Drill {}, a pool of step {}. {} It has one mistake, or none. "
                                    "If a line is missing, name one next to the gap.",
                                    drill_.seed, drill_.step, brief(drill_.step)));
  }

  std::string solution() const {
    if (!drill_.bug) return "This pool is correct.\n";
    std::string text = fmt::format("The mistake is {}:\n", style_.strong(drill_.bug->cause));
    for (const int line : drill_.bug->lines) text += numbered(line);
    return text + report::wrap(drill_.bug->sentence);
  }

  void show_run() {
    if (report_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
      say(style_.faint("The checker is still running...") + '\n');
    }
    const Report report = report_.get();
    const Break* failure = report::first_failure(report);
    if ((failure != nullptr) != drill_.bug.has_value()) {
      throw NoVerdict(fmt::format("the checker disagrees with drill {}, which is a bug in poolbook",
                                  drill_.seed));
    }
    if (failure != nullptr) {
      say('\n' + style_.strong(drill_.bug->fault) + '\n' +
          report::break_text(*failure, style_, 40, true));
      return;
    }
    say(fmt::format("The checker agrees: all {} checks of step {} hold.\n",
                    report.checks.size() + report.properties.size(), drill_.step));
  }

  void mend() {
    const PoolFile file{practice_.folder / file_name(drill_), drill_.step};
    const bool is_there = std::filesystem::exists(std::filesystem::symlink_status(file.path));
    if (!is_there) write_file(file.path, drill_.source);
    say(fmt::format("Edit {}{}.\n", report::printable(file.path.string()),
                    is_there ? ", which was there already" : ""));
    for (;;) {
      const std::string word = ask("Enter to check it, s to see a mend, n for the next, q to quit");
      if (word == "n") return;
      if (word == "s") say(mend_text());
      if (word.empty() && judge(file)) break;
    }
    ask("Enter for the next drill, q to quit");
  }

  bool judge(const PoolFile& file) const {
    const workbook::Standing standing = workbook::assess(workbook::Standing(file));
    if (standing.machine_fault) throw NoVerdict(standing.problem);
    if (!standing.problem.empty()) {
      say(report::printable(standing.problem) + '\n');
    } else if (const workbook::Goal* goal = standing.next_failure()) {
      say(style_.bad(fmt::format("Not yet: it fails {}.", goal->name)) + '\n' +
          workbook::failure_text(*goal, style_));
    } else {
      say(style_.good(fmt::format("Mended: it passes step {}.", file.step)) + '\n');
    }
    return standing.passed();
  }

  // A mistake is in one place, so all that lies between the first and the last difference is shown.
  std::string mend_text() const {
    const std::vector<std::string> mended = lines_of(drill_.mended);
    const auto [wrong, right] = std::ranges::mismatch(lines_, mended);
    const auto [wrong_end, right_end] =
        std::mismatch(lines_.rbegin(), std::reverse_iterator(wrong), mended.rbegin(),
                      std::reverse_iterator(right));
    const Edit edit{static_cast<int>(wrong - lines_.begin()) + 1,
                    {right, right_end.base()},
                    {wrong, wrong_end.base()}};
    Pitfall as_pitfall;
    as_pitfall.file = file_name(drill_);
    as_pitfall.edits = {edit};
    return report::fix_text(as_pitfall, style_);
  }

  const Practice& practice_;
  const report::Style& style_ = practice_.style;
  std::istream& typed_;
  const Drill drill_;
  const std::vector<std::string> lines_ = lines_of(drill_.source);
  std::future<Report> report_;
  std::jthread checker_;
};

std::string summary(const History& sitting, const History& history) {
  std::string text = fmt::format("{} of {} right.",
                                 std::ranges::count(sitting, true, &Answer::right), sitting.size());
  std::vector<std::string> causes;
  for (const auto& [cause, debt] : debts(history)) causes.push_back(cause);
  if (!causes.empty()) text += fmt::format(" These will come back: {}.", fmt::join(causes, ", "));
  return report::wrap(text);
}

}  // namespace

void Practice::run(std::istream& typed) const {
  History sitting;
  try {
    for (;;) {
      const History past = read_history(history);
      Round round(*this, typed,
                  seed && sitting.empty() ? generate(*seed)
                                          : next_drill(past, steps, chance + sitting.size()));
      sitting.push_back(round.pose());
      record(history, sitting.back());
      round.follow_up();
    }
  } catch (const Quit&) {
    say('\n' + (sitting.empty() ? "" : summary(sitting, read_history(history))));
  }
}

}  // namespace poolbook::drill
