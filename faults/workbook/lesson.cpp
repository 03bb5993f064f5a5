#include "workbook/lesson.hpp"

#include "runner/files.hpp"
#include "runner/home.hpp"

namespace poolbook::workbook {

std::vector<std::string> lesson_pages(int step, std::size_t rows, const report::Style& /*style*/) {
  std::vector<std::string> pages(1);
  std::size_t used = 0;
  for (const std::string& line : lines_of(read_file(step_folder(step) / "lesson.md"))) {
    if (used++ == rows) {
      pages.emplace_back();
      used = 1;
    }
    pages.back() += line + '\n';
  }
  return pages;
}

}  // namespace poolbook::workbook
