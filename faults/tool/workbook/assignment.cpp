#include "workbook/assignment.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <set>
#include <sstream>

#include "base/files.hpp"
#include "driver/compile.hpp"
#include "protocol/results.hpp"

namespace poolbook::workbook {
namespace {

constexpr int kAssignmentFormat = 1;
constexpr int kSecondsInADay = 24 * 60 * 60;

std::vector<int> numbers_up_to(int most, std::string text) {
  std::ranges::replace(text, ',', ' ');
  std::istringstream words(text);
  std::set<int> numbers;
  for (int number = 0; words >> number;) numbers.insert(number);
  if (!words.eof() || numbers.empty() || *numbers.begin() < 1 || *numbers.rbegin() > most) {
    throw NoVerdict(fmt::format("expected a whole number from 1 to {}", most));
  }
  return {numbers.begin(), numbers.end()};
}

bool is_on(const std::string& value) {
  if (value != "on" && value != "off") throw NoVerdict("expected on or off");
  return value == "on";
}

void set(Assignment& assignment, const std::string& key, const std::string& value) {
  if (key == "format") {
    if (numbers_up_to(1000, value).back() > kAssignmentFormat) {
      throw NoVerdict("this format needs a newer poolbook");
    }
  } else if (key == "title") {
    assignment.title = value;
  } else if (key == "steps") {
    assignment.steps = numbers_up_to(kSteps, value);
  } else if (key == "class") {
    assignment.class_name = value;
  } else if (key == "time-limit") {
    assignment.time_limit = std::chrono::seconds(numbers_up_to(kSecondsInADay, value).back());
  } else if (key == "starters") {
    assignment.starters = is_on(value);
  } else if (key == "solution") {
    assignment.solution = is_on(value);
  } else {
    throw NoVerdict("there is no such setting");
  }
}

}  // namespace

Assignment read_assignment(std::filesystem::path path) {
  if (std::filesystem::is_directory(path)) path /= kAssignmentFile;
  if (!std::filesystem::is_regular_file(path) ||
      std::filesystem::file_size(path) > kLargestPoolFile) {
    throw NoVerdict(
        fmt::format("there is no assignment at {}; `handout` makes one", path.string()));
  }
  Assignment assignment;
  int number = 0;
  for (std::string line : lines_of(read_file(path))) {
    ++number;
    boost::trim(line);
    if (line.empty() || line.starts_with('#')) continue;
    const std::size_t equals = std::min(line.find('='), line.size() - 1);
    try {
      set(assignment, boost::trim_copy(line.substr(0, equals)),
          boost::trim_copy(line.substr(equals + 1)));
    } catch (const NoVerdict& error) {
      throw NoVerdict(
          fmt::format("{}:{}: `{:.60}`: {}", path.string(), number, line, error.what()));
    }
  }
  if (assignment.steps.empty()) throw NoVerdict(path.string() + " needs a line like `steps = 1 2`");
  return assignment;
}

std::string assignment_text(const Assignment& assignment) {
  return fmt::format(
      "# What was set. Marks follow the instructor's copy of this file, and no other.\n"
      "format = {}\ntitle = {}\nsteps = {}\nstarters = {}\nsolution = {}\ntime-limit = {}\n{}",
      kAssignmentFormat, assignment.title, fmt::join(assignment.steps, " "),
      assignment.starters ? "on" : "off", assignment.solution ? "on" : "off",
      assignment.time_limit.count(),
      assignment.class_name.empty() ? "" : "class = " + assignment.class_name + '\n');
}

}  // namespace poolbook::workbook
