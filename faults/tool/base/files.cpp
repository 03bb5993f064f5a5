#include "base/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <functional>
#include <sstream>

#include "protocol/results.hpp"

namespace poolbook {

std::string read_file(const std::filesystem::path& file) {
  const std::ifstream in(file, std::ios::binary);
  if (!in) throw NoVerdict(fmt::format("cannot read {}: {}", file.string(), std::strerror(errno)));
  std::ostringstream bytes;
  bytes << in.rdbuf();
  return bytes.str();
}

void write_file(const std::filesystem::path& file, std::string_view bytes) {
  std::filesystem::create_directories(std::filesystem::absolute(file).parent_path());
  const std::filesystem::path draft = draft_of(file);
  if (!(std::ofstream(draft, std::ios::binary) << bytes << std::flush)) {
    throw NoVerdict(fmt::format("cannot write {}: {}", file.string(), std::strerror(errno)));
  }
  std::filesystem::rename(draft, file);
}

std::filesystem::path draft_of(const std::filesystem::path& file) {
  static std::atomic<int> drafts;
  return fmt::format("{}.{}-{}.draft", file.string(), getpid(), ++drafts);
}

std::vector<std::string> lines_of(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<std::string> lines;
  std::istringstream in{std::string(text)};
  for (std::string line; std::getline(in, line);) {
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(std::move(line));
  }
  return lines;
}

std::string digest(std::string_view bytes) {
  return fmt::format("{:016x}", std::hash<std::string_view>()(bytes));
}

}  // namespace poolbook
