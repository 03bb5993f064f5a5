#include "workbook/watch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/terminal.hpp"
#include "driver/precompiled.hpp"
#include "protocol/fault.hpp"
#include "workbook/advice.hpp"
#include "workbook/course.hpp"
#include "workbook/lesson.hpp"
#include "workbook/progress.hpp"
#include "workbook/progress_text.hpp"

namespace poolbook::workbook {
namespace {

constexpr std::size_t kRowsUnderLesson = 6;

class Watch {
 public:
  Watch(const Folder& folder, int step, std::string program)
      : progress_(folder),
        program_(std::move(program)),
        has_solution_(folder.has_solution()),
        step_(first_set_from(std::max(step, 1))),
        seeking_(step == 0) {}

  void run() {
    for (bool news = true;;) {
      news |= follow_saves();
      news |= progress_.refresh(step_);
      for (; seeking_ && current().passed() && step_ < progress_.steps(); ++step_) continue;
      if (news) terminal_.show(screen());
      const std::optional<char> key = progress_.next_key(terminal_);
      if (key == 'q') return;
      if (key) press(*key);
      news = key.has_value();
    }
  }

 private:
  enum class View { failure, list, lesson };

  const Standing& current() const { return progress_.of(step_); }
  std::string file() const { return report::printable(current().file.path.string()); }

  // Whoever saves another step's file wants to hear about that one.
  bool follow_saves() {
    const bool was_finished = current().finished;
    const std::vector<int> saved = progress_.notice_saves();
    if (saved.empty() && was_finished == current().finished) return false;
    turn_to(saved.empty() || std::count(saved.begin(), saved.end(), step_) > 0 ? step_ : saved[0]);
    return true;
  }

  int first_set_from(int step) const {
    while (!progress_.of(step).is_set()) ++step;
    return step;
  }

  void turn_to(int step) {
    step_ = first_set_from(step);
    seeking_ = false;
    view_ = View::failure;
    notice_.clear();
  }

  void press(char key) {
    notice_.clear();
    if (key == 'h') more_hint();
    if (key == 'l') view_ = view_ == View::list ? View::failure : View::list;
    if (key == 'r' || (key == ' ' && view_ == View::lesson)) read_on();
    if (key == 'n') move_on();
    if (key == 'b') view_ = View::failure;
    if (key >= '1' && key - '0' <= progress_.steps()) turn_to(key - '0');
  }

  void move_on() {
    if (step_ == progress_.steps()) {
      notice_ = "This is the last step in this workbook.";
    } else if (current().passed()) {
      turn_to(step_ + 1);
    } else {
      notice_ = fmt::format("Step {} does not pass yet. Press {} to skip it.", step_, step_ + 1);
    }
  }

  void more_hint() {
    view_ = View::failure;
    const Goal* goal = current().next_failure();
    if (goal == nullptr) {
      notice_ = "A hint needs a failing check.";
      return;
    }
    if (hints_.more(*goal)) return;
    if (!has_solution_) {
      notice_ = "That was the last hint.";
    } else {
      notice_ = fmt::format("That was the last hint. `{} solution {}` shows the reference.",
                            program_, step_);
    }
  }

  void read_on() {
    if (view_ != View::lesson) {
      pages_ = pages_of(lesson_text(step_, program_, style_),
                        std::max(terminal_.rows(), 2 * kRowsUnderLesson) - kRowsUnderLesson);
      page_ = 0;
      view_ = View::lesson;
    } else if (++page_ == pages_.size()) {
      view_ = View::failure;
    }
  }

  std::string success_text() const {
    const std::string text = style_.good(
        fmt::format("{} passes step {}: all {} checks hold.", file(), step_, current().held()));
    const std::string compare =
        fmt::format("Compare it with the reference: {} solution {}\n", program_, step_);
    return text + (has_solution_ ? "\n\n" + compare : "\n");
  }

  std::string verdict_text() const {
    if (!current().problem.empty()) return report::printable(current().problem) + '\n';
    if (current().passed()) return success_text();
    const Goal* goal = current().next_failure();
    if (goal == nullptr) {
      return fmt::format("Checking {}{}\n", file(),
                         first_use_ ? ". The first check on a machine takes a few seconds." : "");
    }
    return failure_text(*goal, style_) + hints_.text(*goal, style_);
  }

  std::string debugging_text() const {
    const Goal* goal = current().next_failure();
    if (goal == nullptr) return "";
    return fmt::format("\nDebug {}:\n  {} check {} --step {} --replay {} --gdb\n", goal->name,
                       program_, report::shell_word(current().file.path.string()), step_,
                       goal->failure.replay);
  }

  std::string next_move() const {
    if (!notice_.empty()) return notice_;
    if (view_ == View::lesson) return fmt::format("Page {} of {}", page_ + 1, pages_.size());
    if (!current().problem.empty()) {
      return fmt::format("Mend {}, or start again with `{} reset {}`.", file(), program_, step_);
    }
    if (const Goal* goal = current().next_failure()) {
      return fmt::format("Edit and save: {}", headline(current(), *goal));
    }
    if (!current().passed()) return "Checking...";
    if (step_ < progress_.steps())
      return fmt::format("Press n for step {}.", first_set_from(step_ + 1));
    for (int step = 1; step < step_; ++step) {
      if (!progress_.of(step).passed()) return fmt::format("Press {0} for step {0}.", step);
    }
    return "Every step of this workbook passes.";
  }

  Screen screen() {
    first_use_ = first_use_ && !prelude_is_ready();
    Screen screen;
    screen.body = view_ == View::lesson ? pages_[page_]
                  : view_ == View::list ? list_text(progress_, step_, style_) + debugging_text()
                                        : verdict_text();
    if (terminal_.interactive() || progress_.settled()) {
      screen.status = '\n' + (view_ == View::failure ? effect_text(current(), style_) : "") +
                      progress_line(progress_, step_, style_) + style_.strong(next_move()) + '\n';
    }
    screen.keys = style_.faint(view_ == View::failure
                                   ? "h hint   l list   r read the lesson   n next step   q quit"
                               : view_ == View::list ? "1-4 go to a step   b back   q quit"
                                                     : "r read on   b back   q quit") +
                  '\n';
    return screen;
  }

  Terminal terminal_;  // first, so that a signal ends the program only after the checks have ended
  Progress progress_;
  const std::string program_;
  const bool has_solution_;
  const report::Style style_ = report::Style::for_stdout();

  int step_;
  bool seeking_;  // still looking for the first step that does not pass
  bool first_use_ = true;
  View view_ = View::failure;
  std::string notice_;
  Hints hints_;
  std::vector<std::string> pages_;
  std::size_t page_ = 0;
};

}  // namespace

void watch(const Folder& folder, int step, const std::string& program) {
  if (step > folder.last_step()) {
    throw NoVerdict(fmt::format("{} ends at step {}; `init --through {}` adds to it",
                                folder.path().string(), folder.last_step(), step));
  }
  Watch(folder, step, program).run();
}

}  // namespace poolbook::workbook
