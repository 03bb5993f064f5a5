#include "runner/home.hpp"

#include <array>
#include <cstdlib>

#include "results/results.hpp"

namespace poolbook {

const std::filesystem::path& home() {
  static const auto folder = std::filesystem::canonical("/proc/self/exe").parent_path();
  return folder;
}

std::filesystem::path shared(const char* name) {
  return std::filesystem::canonical(home() / "share" / name);
}

std::filesystem::path step_folder(int step) {
  constexpr std::array kFolders{"1_reuse", "2_bound", "3_track", "4_lease", "tuned"};
  return shared("steps") / kFolders.at(static_cast<std::size_t>(step - 1));
}

std::filesystem::path cache() {
  constexpr std::array<std::array<const char*, 2>, 3> kPlaces{
      {{"POOLBOOK_CACHE", ""}, {"XDG_CACHE_HOME", "poolbook"}, {"HOME", ".cache/poolbook"}}};
  for (const auto& [variable, below] : kPlaces) {
    const char* folder = std::getenv(variable);
    if (folder != nullptr && *folder != '\0') return std::filesystem::absolute(folder) / below;
  }
  throw NoVerdict("there is no folder for the cache: set HOME or POOLBOOK_CACHE");
}

}  // namespace poolbook
