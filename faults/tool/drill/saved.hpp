/// @file
/// The small JSON files that `drill` keeps. Each has its own `format`.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string_view>

#include "base/files.hpp"
#include "driver/compile.hpp"
#include "protocol/results.hpp"

namespace poolbook::drill {

/// It keeps its keys in the order written.
using Json = nlohmann::ordered_json;

/// Gives the content of `file` to `take`. Throws NoVerdict if that is not `what` it should be, or
/// has a format above `newest`.
void read_saved(const std::filesystem::path& file, std::string_view what, int newest,
                const auto& take) {
  const std::string wrong = fmt::format("{} is not {}", file.string(), what);
  if (!std::filesystem::is_regular_file(file) ||
      std::filesystem::file_size(file) > kLargestPoolFile) {
    throw NoVerdict(wrong);
  }
  try {
    const Json json = Json::parse(read_file(file));
    if (json.at("format").get<int>() > newest) {
      throw NoVerdict(file.string() + " needs a newer poolbook");
    }
    take(json);
  } catch (const Json::exception& error) {
    throw NoVerdict(fmt::format("{}, or is damaged: {:.200}", wrong, error.what()));
  }
}

}  // namespace poolbook::drill
