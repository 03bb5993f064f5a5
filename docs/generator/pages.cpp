#include "generator/pages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <set>
#include <stdexcept>

#include "base/files.hpp"
#include "generator/names.hpp"

namespace poolbook::book {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> markdown_under(const fs::path& folder) {
  std::set<fs::path> files(fs::recursive_directory_iterator(folder), {});
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".md"; });
  return files;
}

// A page from docs/templates, with the page's note from docs/notes if it has one.
Page from_template(const fs::path& docs, const char* kind, const std::string& id,
                   std::string_view name) {
  const fs::path note = docs / "notes" / (id + ".md");
  return parse_page(
      note, id,
      fmt::format(fmt::runtime(read_file(docs / "templates" / kind)), fmt::arg("name", name),
                  fmt::arg("note", fs::exists(note) ? read_file(note) : "")));
}

}  // namespace

Page parse_page(const fs::path& source, std::string id, std::string_view text) {
  static const std::regex kTitle(R"(# +(.+?) *(?:\{#([-\w]+)\})?)");
  const std::vector<std::string> lines = lines_of(text);
  std::smatch title;
  if (lines.empty() || !std::regex_match(lines.front(), title, kTitle)) {
    throw std::runtime_error(source.string() + " must start with '# Title'");
  }
  if (title[2].matched) id = title.str(2);
  return {std::move(id), title.str(1), source, {lines.begin() + 1, lines.end()}};
}

std::vector<Page> collect_pages(const fs::path& root) {
  const fs::path docs = root / "docs";
  std::vector<Page> pages;
  for (const fs::path& file : markdown_under(docs / "pages")) {
    pages.push_back(parse_page(file, file.stem(), read_file(file)));
  }
  for (const Step& step : first_steps()) {
    const fs::path file = root / "steps" / step.folder / "lesson.md";
    pages.push_back(parse_page(file, std::string(step.lesson), read_file(file)));
  }
  for (const InvariantInfo& info : kInvariants) {
    pages.push_back(from_template(docs, "invariant.md", invariant_id(info.name), info.name));
  }
  for (const FaultInfo* fault : faults_for(kTuned)) {
    pages.push_back(from_template(docs, "fault.md", fault_id(fault->name), fault->name));
  }

  for (const fs::path& note : markdown_under(docs / "notes")) {
    if (std::ranges::count(pages, note, &Page::source) == 0) {
      throw std::runtime_error(note.string() + " is about no fault or invariant");
    }
  }
  for (const Page& page : pages) {
    if (std::ranges::count(pages, page.id, &Page::id) > 1) {
      throw std::runtime_error("two pages are called '" + page.id + "'");
    }
  }
  return pages;
}

}  // namespace poolbook::book
