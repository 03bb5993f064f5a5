/// @file
/// Reading and writing whole files.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/interrupt.hpp"

namespace poolbook {

/// The bytes of `file`. Throws NoVerdict, with the cause, if it cannot be read: a
/// MachineFault, unless the file is missing, forbidden or no file at all.
std::string read_file(const std::filesystem::path& file);

/// Replaces `file` in one step, so that no reader ever sees half of it. Makes its folder.
/// Throws MachineFault, and leaves no file, if it cannot.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// A name beside `file` that no other thread or process uses. Write there, then rename.
std::filesystem::path draft_of(const std::filesystem::path& file);

/// A file or folder that goes with this object, after an error or Ctrl-C too.
class Temporary {
 public:
  /// A new, empty folder in `$TMPDIR`. Throws MachineFault if none can be made.
  Temporary();
  /// Whatever comes to be at `path`, such as a draft_of() that is never renamed.
  explicit Temporary(std::filesystem::path path);
  ~Temporary();

  /// Where it is.
  const std::filesystem::path& path() const { return path_; }

 private:
  Untidy untidy_;
  std::filesystem::path path_;
};

/// The lines of `text`, without their ends (LF, CRLF or CR) and without a byte-order mark.
std::vector<std::string> lines_of(std::string_view text);

/// A short name for `bytes`, for the cache.
std::string digest(std::string_view bytes);

}  // namespace poolbook
