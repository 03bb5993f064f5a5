/// @file
/// Collects the book's pages: those that are written, and one for each fault and invariant.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace poolbook::book {

/// A page in Markdown.
struct Page {
  std::string id;                 ///< Its name in the site, and in contents.txt.
  std::string title;              ///< From its first line.
  std::filesystem::path source;   ///< Its file. Its links are relative to that.
  std::vector<std::string> body;  ///< The lines after the first.
};

/// Reads `text`, which must start with `# Title`. A title that ends in `{#name}` overrides `id`.
Page parse_page(const std::filesystem::path& source, std::string id, std::string_view text);

/// Every page of the checkout at `root`.
std::vector<Page> collect_pages(const std::filesystem::path& root);

}  // namespace poolbook::book
