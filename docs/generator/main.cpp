// poolbook-book CHECKOUT OUTPUT: runs the checker, and writes all that Doxygen needs for the book.
// poolbook-book CHECKOUT: renews the copies that the pages keep for a git host.
#include <fmt/format.h>

#include <cstdio>
#include <exception>
#include <filesystem>

#include "base/files.hpp"
#include "base/parallel.hpp"
#include "generator/contents.hpp"
#include "generator/copies.hpp"
#include "generator/directives.hpp"
#include "generator/markdown.hpp"
#include "generator/search.hpp"

namespace poolbook::book {
namespace {

namespace fs = std::filesystem;

void generate(const fs::path& root, const fs::path& output) {
  const std::vector<Page> pages = collect_pages(root);
  const std::vector<Chapter> chapters =
      parse_contents(read_file(root / "docs" / "contents.txt"), pages);

  Material material{root, gather_evidence(), {}};
  for (const Step& step : kStepTable) material.keepers[step.number] = keepers_of(step.number);
  require_code_and_check(material.keepers, material.evidence);

  std::vector<Parts> parts(pages.size());
  in_parallel(pages.size(), [&](std::size_t index) {
    const Page& page = pages[index];
    int saved = 0;
    const auto save = [&](const Html& part) {
      std::string name = fmt::format("{}.{}.html", page.id, ++saved);
      write_file(output / "parts" / name, part.bytes());
      return name;
    };
    const std::string text = for_doxygen(page, pages, [&](const std::string& directive) {
      return save(parts[index][directive] = expand(material, directive));
    });
    write_file(output / "pages" / (page.id + ".md"),
               text + "\n@htmlinclude[block] " + save(neighbours(chapters, page)) + '\n');
  });

  std::vector<Section> sections;
  for (std::size_t index = 0; index < pages.size(); ++index) {
    std::ranges::move(sections_of(pages[index], parts[index]), std::back_inserter(sections));
  }
  write_file(output / "search-data.js", search_data(sections));
  const std::string header = read_file(root / "docs" / "theme" / "header.html");
  write_file(output / "header.html", markup(header.c_str(), menu(chapters)).bytes());
}

void renew_copies(const fs::path& root) {
  for (const fs::path& file : files_with_copies(root)) {
    write_file(file, with_fresh_copies(root, file));
  }
}

}  // namespace
}  // namespace poolbook::book

int main(int argc, char** argv) {
  if (argc != 2 && argc != 3) {
    fmt::print(stderr, "usage: poolbook-book CHECKOUT [OUTPUT]\n");
    return 2;
  }
  try {
    const std::filesystem::path root = std::filesystem::canonical(argv[1]);
    argc == 3 ? poolbook::book::generate(root, argv[2]) : poolbook::book::renew_copies(root);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "poolbook-book: {}\n", error.what());
    return 1;
  }
}
