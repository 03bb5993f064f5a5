/// @file
/// Unpacks archives that strangers made, and writes our own.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct archive;

namespace poolbook::course {

/// How much may be unpacked. One allowance is spent on an archive and on all that it holds.
struct Allowance {
  std::int64_t mib;                ///< The most that the files may add up to.
  std::int64_t files;              ///< The most files and folders.
  std::int64_t bytes_spent = 0;    ///< So far.
  std::int64_t entries_spent = 0;  ///< So far.
};

/// How many folders deep a path may be.
inline constexpr int kDeepestPath = 16;

/// Whether `file` is named as an archive is.
bool is_archive(const std::filesystem::path& file);

/// Unpacks the plain files of `file` under `folder`, and never anywhere else. Returns a remark on
/// each thing that it left out, litter aside. Throws NoVerdict if the archive is damaged or past
/// `allowance`. Messages call it `name`.
std::vector<std::string> unpack(const std::filesystem::path& file, const std::string& name,
                                const std::filesystem::path& folder, Allowance& allowance);

/// Makes an archive in memory.
class Packer {
 public:
  /// Of the kind that the extension of `name` says, or else a zip.
  explicit Packer(const std::string& name = "");
  Packer(const Packer&) = delete;
  Packer& operator=(const Packer&) = delete;

  /// Adds a file.
  void add(const std::string& path, std::string_view bytes, bool executable = false);
  /// The archive. Nothing may be added after this.
  std::string finish();

 private:
  void require(bool succeeded) const;

  std::string bytes_;
  std::unique_ptr<archive, int (*)(archive*)> writer_;
};

}  // namespace poolbook::course
