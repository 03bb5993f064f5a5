/// @file
/// What a page can ask for with a line such as `<!-- book: run leak -->`.
#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "generator/evidence.hpp"
#include "generator/html.hpp"
#include "generator/invariant_parts.hpp"

namespace poolbook::book {

/// What the parts of pages are made from.
struct Material {
  std::filesystem::path root;  ///< The checkout.
  Evidence evidence;           ///< What the checker found.
  Keepers keepers;             ///< What the code says of itself.
};

/// `text`, parted at its first space.
std::pair<std::string, std::string> first_word_and_rest(const std::string& text);

/// The part that `directive`, such as "run leak", asks for. Throws if there is no such part.
Html expand(const Material& material, const std::string& directive);

}  // namespace poolbook::book
