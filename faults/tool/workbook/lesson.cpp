#include "workbook/lesson.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <regex>

#include "base/files.hpp"
#include "base/home.hpp"
#include "base/markdown.hpp"

namespace poolbook::workbook {
namespace {

using markdown::Kind;

// A comment goes above its command, since the two together are wider than a terminal.
std::string command_text(const std::string& line, const report::Style& style) {
  const std::size_t comment = line.find(" # ");
  if (comment == std::string::npos) return "  " + line + '\n';
  return fmt::format("  {}\n  {}\n", style.faint(line.substr(comment + 1)),
                     line.substr(0, line.find_last_not_of(' ', comment) + 1));
}

std::vector<std::string> cells_of(const std::string& row) {
  static const std::regex kCell(R"( *([^|]*?) *\|)");
  return {std::sregex_token_iterator(row.begin() + 1, row.end(), kCell, 1), {}};
}

// A table is too wide as well, so each row becomes a list.
std::string row_text(const std::vector<std::string>& heads, const std::vector<std::string>& cells) {
  std::string text = report::wrap(cells.at(0));
  for (std::size_t column = 1; column < cells.size(); ++column) {
    text += report::wrap(heads.at(column) + ": " + cells[column], 2);
  }
  return text;
}

std::string prose_text(const std::string& prose) {
  const std::string plain = markdown::with_spans(prose, [](const markdown::Span& span) {
    return span.text.starts_with('`') ? span.text : span.label;
  });
  return plain.starts_with("- ") ? '-' + report::wrap(plain.substr(2), 2).substr(1)
                                 : report::wrap(plain);
}

// Empty for a part that only the book can show.
std::string directive_text(const std::string& directive, int step, const std::string& program) {
  if (directive.starts_with("run "))
    return fmt::format("  To see it happen: {} explain {}", program, directive.substr(4));
  const bool answer = directive.starts_with("diff ") || directive.starts_with("code ");
  return answer ? fmt::format("  To see the code: {} solution {}", program, step) : "";
}

}  // namespace

std::string lesson_text(int step, const std::string& program, const report::Style& style) {
  std::string source = read_file(step_folder(step) / "lesson.md");
  constexpr std::string_view kScript = "./run";
  for (auto at = source.find(kScript); at != std::string::npos;
       at = source.find(kScript, at + program.size())) {
    source.replace(at, kScript.size(), program);
  }
  const std::vector<markdown::Line> lines = markdown::read(lines_of(source));
  std::string text;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    const auto next_is = [&](Kind kind) { return line + 1 != lines.end() && line[1].kind == kind; };
    if (line->kind == Kind::blank && !text.ends_with("\n\n")) {
      text += '\n';
    } else if (line->kind == Kind::code) {
      text += command_text(line->text, style);
    } else if (line->kind == Kind::directive) {
      const std::string pointer = directive_text(line->content, step, program);
      if (!pointer.empty()) text += style.faint(pointer) + '\n';
    } else if (!line->content.empty()) {
      for (const std::string& part : lines_of(report::wrap(line->content)))
        text += style.strong(part) + '\n';
    } else if (line->kind == Kind::table) {
      const std::vector<std::string> heads = cells_of(line++->text);
      while (next_is(Kind::table)) text += row_text(heads, cells_of((++line)->text));
    } else if (line->kind == Kind::prose) {
      std::string prose = line->text;
      while (next_is(Kind::prose) && !line[1].text.starts_with("- ")) prose += ' ' + (++line)->text;
      text += prose_text(prose);
    }
  }
  return text;
}

std::vector<std::string> pages_of(const std::string& text, std::size_t rows) {
  std::vector<std::string> pages(1);
  const auto used = [&] {
    return static_cast<std::size_t>(std::ranges::count(pages.back(), '\n'));
  };
  const std::vector<std::string> lines = lines_of(text);
  for (const auto& run : lines | std::views::split(std::string())) {
    std::vector<std::string> paragraph;
    for (const std::string& line : run) paragraph.push_back(line);
    if (paragraph.empty()) continue;
    if (used() > 0 && used() + 1 + paragraph.size() > rows) pages.emplace_back();
    if (used() > 0) pages.back() += '\n';
    for (const std::string& line : paragraph) {
      if (used() == rows) pages.emplace_back();
      pages.back() += line + '\n';
    }
  }
  return pages;
}

}  // namespace poolbook::workbook
