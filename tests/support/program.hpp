// What a test needs to use poolbook as a person would: a folder to work in, and the program.
#pragma once

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "base/files.hpp"
#include "base/home.hpp"
#include "base/process.hpp"

namespace poolbook::test {

// The checkout.
inline std::filesystem::path root() { return POOLBOOK_ROOT; }

// Runs `poolbook ARGUMENTS` in `folder`.
inline Exit run_program(std::vector<std::string> arguments,
                        const std::filesystem::path& folder = root()) {
  arguments.insert(arguments.begin(), {"env", "-C", folder, home() / "poolbook"});
  return execute({.arguments = std::move(arguments)});
}

// An empty folder that goes when this object does.
class Scratch {
 public:
  Scratch() {
    std::string name = std::filesystem::temp_directory_path() / "poolbook-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category());
    path_ = name;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(path_); }

  const std::filesystem::path& path() const { return path_; }

  // Writes a file inside it, and returns where that is.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view text) const {
    write_file(path_ / name, text);
    return path_ / name;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace poolbook::test
