#include "workbook/lesson.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "runner/files.hpp"
#include "runner/home.hpp"

namespace poolbook::workbook {
namespace {

using Paragraph = std::vector<std::string>;

std::vector<Paragraph> paragraphs_of(const std::string& text) {
  std::vector<Paragraph> paragraphs(1);
  for (const std::string& line : lines_of(text)) {
    if (line.empty()) {
      paragraphs.emplace_back();
    } else {
      paragraphs.back().push_back(line);
    }
  }
  std::erase(paragraphs, Paragraph{});
  return paragraphs;
}

std::string prose_text(const Paragraph& lines) {
  static const std::regex kLink(R"(\[([^\]]+)\]\([^)]*\))");
  std::string text;
  std::string item;
  const auto end_item = [&] {
    if (item.empty()) return;
    const bool bullet = item.starts_with("- ");
    const std::string wrapped =
        report::wrap(std::regex_replace(item.substr(bullet ? 2 : 0), kLink, "$1"), bullet ? 2 : 0);
    text += bullet ? '-' + wrapped.substr(1) : wrapped;
    item.clear();
  };
  for (const std::string& line : lines) {
    if (line.starts_with("- ")) end_item();
    item += line + ' ';
  }
  end_item();
  return text;
}

// A comment goes above its command, since the two together are wider than a terminal.
std::string commands_text(const Paragraph& lines, const report::Style& style) {
  static const std::regex kCommented("(.*?) +(# .*)");
  std::string text;
  for (const std::string& line : lines) {
    if (std::smatch match; std::regex_match(line, match, kCommented)) {
      text += fmt::format("  {}\n  {}\n", style.faint(match.str(2)), match.str(1));
    } else if (!line.starts_with("```")) {
      text += "  " + line + '\n';
    }
  }
  return text;
}

std::vector<std::string> cells_of(const std::string& row) {
  static const std::regex kCell(R"( *([^|]*?) *\|)");
  return {std::sregex_token_iterator(row.begin() + 1, row.end(), kCell, 1), {}};
}

// A table is too wide as well, so each row becomes a list.
std::string table_text(const Paragraph& rows) {
  const std::vector<std::string> heads = cells_of(rows.front());
  std::string text;
  for (std::size_t row = 2; row < rows.size(); ++row) {
    const std::vector<std::string> cells = cells_of(rows[row]);
    text += report::wrap(cells.at(0));
    for (std::size_t column = 1; column < cells.size(); ++column) {
      text += report::wrap(heads.at(column) + ": " + cells[column], 2);
    }
  }
  return text;
}

// Empty for a part that only the book can show.
std::string paragraph_text(const Paragraph& lines, int step, const std::string& program,
                           const report::Style& style) {
  static const std::regex kHeading("(?:#+ |<details><summary>)(.*?)(?:</summary>)?");
  static const std::regex kRun("<!-- book: run (.*) -->");
  static const std::regex kAnswer("<!-- book: (diff|code) .*");
  const std::string& first = lines.front();
  std::smatch match;
  if (std::regex_match(first, match, kHeading)) {
    std::string heading;
    for (const std::string& line : lines_of(report::wrap(match.str(1)))) {
      heading += style.strong(line) + '\n';
    }
    return heading;
  }
  if (std::regex_match(first, match, kRun)) {
    return style.faint(fmt::format("  To see it happen: {} explain {}", program, match.str(1))) +
           '\n';
  }
  if (std::regex_match(first, kAnswer)) {
    return style.faint(fmt::format("  To see the code: {} solution {}", program, step)) + '\n';
  }
  if (first.starts_with('<')) return "";
  if (first.starts_with("```")) return commands_text(lines, style);
  return first.starts_with('|') ? table_text(lines) : prose_text(lines);
}

}  // namespace

std::string lesson_text(int step, const std::string& program, const report::Style& style) {
  std::string source = read_file(step_folder(step) / "lesson.md");
  constexpr std::string_view kScript = "./run";
  for (auto at = source.find(kScript); at != std::string::npos;
       at = source.find(kScript, at + program.size())) {
    source.replace(at, kScript.size(), program);
  }
  std::string text;
  for (const Paragraph& lines : paragraphs_of(source)) {
    const std::string paragraph = paragraph_text(lines, step, program, style);
    if (!paragraph.empty()) text += (text.empty() ? "" : "\n") + paragraph;
  }
  return text;
}

std::vector<std::string> pages_of(const std::string& text, std::size_t rows) {
  std::vector<std::string> pages(1);
  const auto used = [&] {
    return static_cast<std::size_t>(std::ranges::count(pages.back(), '\n'));
  };
  for (const Paragraph& paragraph : paragraphs_of(text)) {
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
