#include "generator/tags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <stdexcept>

#include "base/files.hpp"
#include "driver/compile.hpp"

namespace poolbook::book {

const InvariantInfo& invariant_called(std::string_view name) {
  const auto* found = std::ranges::find(kInvariants, name, &InvariantInfo::name);
  if (found != kInvariants.end()) return *found;
  throw std::runtime_error(fmt::format("no invariant is called '{}'", name));
}

std::vector<Keeper> keepers_in(const std::filesystem::path& folder, const std::string& file) {
  static const std::regex kTag(R"( */// @keeps\{(.*?)\} *(.*))");
  static const std::regex kContinuation(R"( *///( [^@].*))");
  const Lines code = read_code(folder / file);
  std::vector<Keeper> keepers;
  int number = 0;
  bool in_tag = false;
  for (const std::string& text : lines_of(read_file(folder / file))) {
    ++number;
    if (std::smatch match; std::regex_match(text, match, kTag)) {
      keepers.push_back({invariant_called(match.str(1)).invariant, match.str(2), file,
                         declaration_after(code, number)});
      in_tag = true;
    } else if (in_tag && std::regex_match(text, match, kContinuation)) {
      keepers.back().reason += match.str(1);
    } else {
      in_tag = false;
    }
  }
  return keepers;
}

std::vector<Keeper> keepers_of(int step) {
  const CompiledPool pool = compile(reference(step));
  const std::filesystem::path folder = pool.sources.front().parent_path();
  std::vector<Keeper> keepers;
  for (const std::filesystem::path& source : pool.sources) {
    const std::string file = source.lexically_normal().lexically_relative(folder);
    if (std::ranges::count(keepers, file, &Keeper::file) > 0) continue;  // included twice
    std::ranges::move(keepers_in(folder, file), std::back_inserter(keepers));
  }
  return keepers;
}

}  // namespace poolbook::book
