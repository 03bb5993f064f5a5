/// @file
/// The conversation: lines in, remarks out. Whatever changes is saved at once.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "interview/judge.hpp"
#include "interview/notes.hpp"
#include "report/text.hpp"

namespace poolbook::interview {

/// Which mock to hold.
struct Setup {
  std::filesystem::path file;  ///< The candidate's. It is made if it is missing, and never changed.
  const Topic* only = nullptr;  ///< One follow-up or related problem. Null: the whole interview.
  std::optional<int> minutes;   ///< The limit, if it is not the usual or the saved one.
  std::string program;          ///< What to type to start poolbook.
  report::Style style;          ///< For the remarks.
  std::function<std::chrono::seconds()> now;    ///< The clock.
  std::function<void(std::string_view)> print;  ///< Shows a remark.
};

/// One mock interview.
class Mock {
 public:
  /// Resumes the mock that was saved for this file and topic, or starts one, and asks its question.
  explicit Mock(Setup setup);

  /// Whether the candidate has left.
  bool over() const { return over_; }
  /// The time, and an invitation to type.
  std::string prompt() const;
  /// Reads the clock. Returns whether that led to a remark.
  bool tick();
  /// Acts on a line that the candidate has typed.
  void hear(const std::string& line);
  /// Leaves, so that the mock can be resumed.
  void quit();

 private:
  const Topic& topic() const { return *agenda_[notes_.milestones.size()]; }
  std::vector<const Topic*> required() const;
  const std::vector<Clarification>& clarifications() const;
  bool out_of_time() const { return notes_.minutes > 0 && notes_.seconds >= 60 * notes_.minutes; }
  std::filesystem::path beside_file(std::string_view ending) const;
  void say(std::string_view text) const { setup_.print(report::wrap(text)); }
  void save();

  void start();
  void resume();
  void pose() const;
  void ready();
  void discuss(const Break& failure);
  void move_on();
  void ask();
  void trace();
  void hint();
  void answer();
  void skip();
  void help();
  void finish();

  Setup setup_;
  std::vector<const Topic*> agenda_;
  std::filesystem::path notes_file_;
  Notes notes_;
  std::chrono::seconds origin_{0};  // when the mock would have begun, had it never been left
  int saved_at_ = 0;
  std::optional<Break> failure_;  // of the latest run
  std::size_t hints_given_ = 0;
  bool called_time_ = false;
  bool over_ = false;
};

}  // namespace poolbook::interview
