#include "base/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <sstream>
#include <utility>

#include "base/machine.hpp"

namespace poolbook {

std::string read_file(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  std::string bytes;
  for (std::array<char, 1 << 14> block; in.read(block.data(), block.size()) || in.gcount() > 0;) {
    bytes.append(block.data(), static_cast<std::size_t>(in.gcount()));
  }
  if (in.eof()) return bytes;
  const int error = errno;
  const std::string message =
      fmt::format("cannot read {}: {}", file.string(), std::strerror(error));
  for (const int of_the_file : {ENOENT, EACCES, ELOOP, EISDIR, ENOTDIR, ENAMETOOLONG}) {
    if (error == of_the_file) throw NoVerdict(message);
  }
  throw MachineFault(message);
}

void write_file(const std::filesystem::path& file, std::string_view bytes) {
  std::error_code error;
  std::filesystem::create_directories(std::filesystem::absolute(file).parent_path(), error);
  if (!error) {
    const Temporary draft(draft_of(file));
    std::ofstream out(draft.path(), std::ios::binary);
    if (out << bytes) out.close();
    if (out) {
      std::filesystem::rename(draft.path(), file, error);
    } else {
      error.assign(errno, std::generic_category());
    }
  }
  if (error) throw MachineFault(fmt::format("cannot write {}: {}", file.string(), error.message()));
}

std::filesystem::path draft_of(const std::filesystem::path& file) {
  static std::atomic<int> drafts;
  return fmt::format("{}.{}-{}.draft", file.string(), getpid(), ++drafts);
}

Temporary::Temporary() {
  std::string name = std::filesystem::temp_directory_path() / "poolbook-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw MachineFault(fmt::format("cannot make {}: {}", name, std::strerror(errno)));
  }
  path_ = std::filesystem::canonical(name);
}

Temporary::Temporary(std::filesystem::path path) : path_(std::move(path)) {}

Temporary::~Temporary() {
  std::error_code nobody_to_tell;
  std::filesystem::remove_all(path_, nobody_to_tell);
}

std::vector<std::string> lines_of(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  }
  return lines;
}

std::string digest(std::string_view bytes) {
  return fmt::format("{:016x}", std::hash<std::string_view>()(bytes));
}

}  // namespace poolbook
