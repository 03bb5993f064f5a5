#include "generator/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/files.hpp"

namespace poolbook::book {
namespace {

std::string_view unindented(const Line& line) {
  return std::string_view(line.text).substr(indent_of(line));
}

Lines declaration_from(Lines::const_iterator first, Lines::const_iterator end) {
  if (first == end) throw std::runtime_error("a declaration is missing at the end of the file");
  const std::size_t indent = indent_of(*first);
  const auto last = std::find_if(first, end, [&](const Line& line) {
    return indent_of(line) == indent && (line.text.ends_with('}') || line.text.ends_with(';'));
  });
  Lines lines(first, last == end ? end : last + 1);
  for (Line& line : lines) line.text.erase(0, std::min(indent, indent_of(line)));
  return lines;
}

}  // namespace

std::size_t indent_of(const Line& line) {
  return std::min(line.text.find_first_not_of(' '), line.text.size());
}

Lines read_code(const std::filesystem::path& file) {
  Lines code;
  int number = 0;
  for (std::string& text : lines_of(read_file(file))) {
    Line line{++number, std::move(text)};
    if (!unindented(line).starts_with("///")) code.push_back(std::move(line));
  }
  return code;
}

Lines declaration_after(const Lines& code, int number) {
  return declaration_from(std::ranges::upper_bound(code, number, {}, &Line::number), code.end());
}

Lines declaration(const Lines& code, std::string_view start) {
  const auto starts = [&](const Line& line) { return unindented(line).starts_with(start); };
  if (std::ranges::count_if(code, starts) != 1) {
    throw std::runtime_error(fmt::format("exactly one line must start with '{}'", start));
  }
  return declaration_from(std::ranges::find_if(code, starts), code.end());
}

Lines around(const Lines& code, const std::set<int>& numbers, int context, const char* mark) {
  Lines lines;
  bool skipped = false;
  for (Line line : code) {
    const auto near = numbers.lower_bound(line.number - context);
    if (near == numbers.end() || *near > line.number + context) {
      skipped = !lines.empty();
      continue;
    }
    if (std::exchange(skipped, false)) lines.push_back({0, "", "gap"});
    if (numbers.contains(line.number)) line.mark = mark;
    lines.push_back(std::move(line));
  }
  return lines;
}

Lines snippet(const Lines& code, std::string_view name) {
  const std::string marker = fmt::format("// [{}]", name);
  const auto marks = [&](const Line& line) { return unindented(line) == marker; };
  if (std::ranges::count_if(code, marks) != 2) {
    throw std::runtime_error(fmt::format("exactly two lines must read '{}'", marker));
  }
  const auto first = std::ranges::find_if(code, marks) + 1;
  return {first, std::find_if(first, code.end(), marks)};
}

}  // namespace poolbook::book
