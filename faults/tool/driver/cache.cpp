#include "driver/cache.hpp"

#include <chrono>

#include "base/files.hpp"
#include "base/machine.hpp"

namespace poolbook {

namespace fs = std::filesystem;

std::string read_ours(const fs::path& file) {
  try {
    return read_file(file);
  } catch (const NoVerdict& error) {
    throw MachineFault(error.what());
  }
}

void write_sealed(const fs::path& file, const std::string& bytes) {
  write_file(file, bytes + digest(bytes));
}

std::optional<std::string> read_sealed(const fs::path& file) {
  try {
    const std::string whole = read_file(file);
    std::string bytes = whole.substr(0, whole.size() - digest("").size());
    if (whole.substr(bytes.size()) == digest(bytes)) return bytes;
  } catch (const NoVerdict&) {  // it is made again, and that says what is wrong
  }
  return std::nullopt;
}

void prune(const fs::path& folder) {
  const auto limit = fs::file_time_type::clock::now() - std::chrono::weeks(1);
  std::error_code another_process_was_first;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const auto written = entry.last_write_time(another_process_was_first);
    if (!another_process_was_first && written < limit)
      fs::remove_all(entry, another_process_was_first);
  }
}

void touch(const fs::path& file) { fs::last_write_time(file, fs::file_time_type::clock::now()); }

}  // namespace poolbook
