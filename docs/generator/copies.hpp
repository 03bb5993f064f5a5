/// @file
/// A git host runs no directive, so a page may keep a copy of one's result in plain Markdown.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace poolbook::book {

/// The pages of the checkout at `root` that hold a copy.
std::vector<std::filesystem::path> files_with_copies(const std::filesystem::path& root);

/// The text of `file`, with each copy made anew from the directive on the line before it.
std::string with_fresh_copies(const std::filesystem::path& root, const std::filesystem::path& file);

}  // namespace poolbook::book
