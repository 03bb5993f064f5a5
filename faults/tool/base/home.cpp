#include "base/home.hpp"

#include <dlfcn.h>

#include <array>
#include <cstdlib>

#include "protocol/results.hpp"
#include "protocol/steps.hpp"

namespace poolbook {

const std::filesystem::path& home() {
  static const auto folder = [] {
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&cache), &library);
    return std::filesystem::canonical(library.dli_fname).parent_path();
  }();
  return folder;
}

std::filesystem::path shared(const char* name) {
  return std::filesystem::canonical(home() / "share" / name);
}

std::filesystem::path step_folder(int step) { return shared("steps") / step_numbered(step).folder; }

std::filesystem::path cache() {
  constexpr std::array<std::array<const char*, 2>, 3> kPlaces{
      {{"POOLBOOK_CACHE", ""}, {"XDG_CACHE_HOME", "poolbook"}, {"HOME", ".cache/poolbook"}}};
  for (const auto& [variable, below] : kPlaces) {
    const char* folder = std::getenv(variable);
    if (folder != nullptr && *folder != '\0')
      return std::filesystem::absolute(folder).lexically_normal() / below;
  }
  throw NoVerdict("there is no folder for the cache: set HOME or POOLBOOK_CACHE");
}

}  // namespace poolbook
