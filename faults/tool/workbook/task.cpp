#include "workbook/task.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "base/files.hpp"
#include "base/home.hpp"
#include "workbook/course.hpp"

namespace poolbook::workbook {
namespace {

std::string task(int step) {
  const std::vector<std::string> lines = lines_of(read_file(starter(step).path));
  const char* interface = step_numbered(step).can(kLeases) ? "leases.in" : "pointers.in";
  std::string text =
      lines.front() + "\n//\n" + read_file(shared("faults") / "tool/workbook/template" / interface);
  bool in_todo = false;
  for (std::string line : lines) {
    boost::trim(line);
    const bool opens = line.starts_with("// TODO");
    in_todo = opens || (in_todo && line.starts_with("// "));
    if (in_todo) text += (opens ? "//\n" : "") + line + '\n';
  }
  return text + '\n';
}

}  // namespace

std::string placeholder(int step) {
  return fmt::format("{}#error \"`poolbook start {}` puts your own {} here, to go on from.\"\n",
                     task(step), step, file_name(step - 1));
}

std::string carried_forward(const std::string& earlier, int step) {
  std::string code;
  for (const std::string& line : lines_of(earlier)) code += line + '\n';
  boost::erase_first(code, task(step - 1));
  boost::replace_all(code, fmt::format("poolbook::step{}", step - 1),
                     fmt::format("poolbook::step{}", step));
  return task(step) + code;
}

}  // namespace poolbook::workbook
