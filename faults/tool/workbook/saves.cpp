#include "workbook/saves.hpp"

#include <chrono>
#include <system_error>
#include <thread>
#include <utility>

#include "base/files.hpp"
#include "driver/compile.hpp"
#include "protocol/results.hpp"

namespace poolbook::workbook {
namespace {

namespace fs = std::filesystem;

// An editor may empty or remove a file before it writes the new text.
constexpr std::chrono::milliseconds kTimeToFinishSaving{10};

// A digest of the bytes, because a time stamp can miss the second of two quick saves.
std::string fingerprint(const fs::path& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) return "missing";
  if (size > kLargestPoolFile) return "too large";
  try {
    return digest(read_file(file));
  } catch (const NoVerdict&) {
    return "unreadable";
  }
}

}  // namespace

Saves::Saves(const fs::path& folder) : folder_(fs::canonical(folder)) {
  std::set<fs::path> all;
  collect(all);
}

void Saves::add(const fs::path& file) {
  if (!contents_.contains(file)) contents_[file] = fingerprint(file);
}

std::set<fs::path> Saves::poll() {
  std::set<fs::path> changed;
  if (collect(changed)) {
    std::this_thread::sleep_for(kTimeToFinishSaving);
    collect(changed);
  }
  return changed;
}

bool Saves::collect(std::set<fs::path>& changed) {
  std::error_code folder_is_gone;
  for (const fs::path& file : fs::directory_iterator(folder_, folder_is_gone)) {
    const bool hidden = file.filename().string().starts_with('.');  // an editor's lock, say
    if (!hidden && (file.extension() == ".hpp" || file.extension() == ".h")) contents_[file];
  }
  for (auto& [file, contents] : contents_) {
    const std::string now = fingerprint(file);
    if (std::exchange(contents, now) != now) changed.insert(file);
  }
  return !changed.empty();
}

}  // namespace poolbook::workbook
