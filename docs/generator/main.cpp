// poolbook-book CHECKOUT OUTPUT: runs the checker, and writes all that Doxygen needs for the book.
#include <fmt/core.h>

#include <cstdio>
#include <exception>
#include <filesystem>

#include "base/files.hpp"
#include "generator/contents.hpp"
#include "generator/directives.hpp"
#include "generator/markdown.hpp"

namespace poolbook::book {
namespace {

void generate(const std::filesystem::path& root, const std::filesystem::path& output) {
  const std::vector<Page> pages = collect_pages(root);
  const std::vector<Chapter> chapters =
      parse_contents(read_file(root / "docs" / "contents.txt"), pages);

  Material material{root, gather_evidence(), {}};
  for (const Step& step : kStepTable) material.keepers[step.number] = keepers_of(step.number);
  require_code_and_check(material.keepers, material.evidence);

  for (const Page& page : pages) {
    int parts = 0;
    const auto save = [&](const Html& part) {
      std::string name = fmt::format("{}.{}.html", page.id, ++parts);
      write_file(output / "parts" / name, part.bytes());
      return name;
    };
    const std::string text = for_doxygen(page, pages, [&](const std::string& directive) {
      return save(expand(material, directive));
    });
    write_file(output / "pages" / (page.id + ".md"),
               text + "\n@htmlinclude[block] " + save(neighbours(chapters, page)) + '\n');
  }
  write_file(output / "layout.xml", layout(chapters).bytes());
}

}  // namespace
}  // namespace poolbook::book

int main(int argc, char** argv) {
  if (argc != 3) {
    fmt::print(stderr, "usage: poolbook-book CHECKOUT OUTPUT\n");
    return 2;
  }
  try {
    poolbook::book::generate(std::filesystem::canonical(argv[1]), argv[2]);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "poolbook-book: {}\n", error.what());
    return 1;
  }
}
