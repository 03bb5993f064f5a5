#include "course/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <clocale>
#include <ctime>

#include "base/files.hpp"
#include "base/machine.hpp"
#include "base/process.hpp"
#include "course/submission.hpp"
#include "driver/compile.hpp"
#include "report/text.hpp"

namespace poolbook::course {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBlock = 1 << 16;
constexpr std::size_t kLongestName = NAME_MAX - 32;  // leaves room for draft_of()
constexpr std::size_t kLongestPath = 1024;

// libarchive spells names as the thread's locale does.
class Utf8Names {
 public:
  Utf8Names() {
    static const locale_t kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = uselocale(kUtf8);
  }
  ~Utf8Names() { uselocale(before_); }

 private:
  locale_t before_;
};

class Reader {
 public:
  Reader(const fs::path& file, const std::string& name) : name_(name) {
    // Read as a stream, a zip that is cut short could pass for one with fewer students.
    for (const auto support :
         {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
          archive_read_support_filter_xz, archive_read_support_format_zip_seekable,
          archive_read_support_format_tar, archive_read_support_format_7zip,
          archive_read_support_format_rar, archive_read_support_format_rar5}) {
      support(reader_.get());
    }
    if (archive_read_open_filename(reader_.get(), file.c_str(), kBlock) != ARCHIVE_OK) fail();
  }

  // Null at the end.
  archive_entry* next() {
    if (interrupted()) throw Cancelled();
    archive_entry* entry = nullptr;
    const int result = archive_read_next_header(reader_.get(), &entry);
    if (result < ARCHIVE_WARN) fail();
    return result == ARCHIVE_EOF ? nullptr : entry;
  }

  // Stops soon after `most`, whatever the header said.
  std::string bytes(std::size_t most) {
    std::string bytes;
    for (std::array<char, kBlock> block; bytes.size() <= most;) {
      const la_ssize_t count = archive_read_data(reader_.get(), block.data(), block.size());
      if (count < 0) fail();
      if (count == 0) break;
      bytes.append(block.data(), static_cast<std::size_t>(count));
    }
    return bytes;
  }

 private:
  [[noreturn]] void fail() const {
    const char* why = archive_error_string(reader_.get());
    const std::string message = fmt::format("{} cannot be unpacked; is it damaged or cut short? {}",
                                            name_, why != nullptr ? why : "");
    for (const int error : {EIO, ENOMEM, EMFILE, ENFILE}) {
      if (archive_errno(reader_.get()) == error) throw MachineFault(message);
    }
    throw NoVerdict(message);
  }

  const Utf8Names names_;
  const std::string& name_;
  const std::unique_ptr<archive, int (*)(archive*)> reader_{archive_read_new(), archive_read_free};
};

// Reads only the headers, so that a bomb is refused before any of it is written.
void spend(Allowance& allowance, const fs::path& file, const std::string& name) {
  Reader reader(file, name);
  const std::int64_t most = allowance.mib << 20;
  while (archive_entry* entry = reader.next()) {
    allowance.bytes_spent += std::clamp<std::int64_t>(archive_entry_size(entry), 0, most + 1);
    if (allowance.bytes_spent > most || ++allowance.entries_spent > allowance.files) {
      throw NoVerdict(
          fmt::format("{} unpacks to more than the limit of {} MiB in {}", name, allowance.mib,
                      report::counted(static_cast<std::uint64_t>(allowance.files), "file")));
    }
  }
}

// Null if there is no objection. No link is ever made, so a path that passes stays inside.
const char* objection_to(const fs::path& path, archive_entry* entry, const fs::path& folder) {
  if (path.is_absolute() || std::ranges::count(path, "..") > 0) return "it leads outside";
  if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr) {
    return "it is a link or a device";
  }
  const auto is_long = [](const fs::path& part) { return part.native().size() > kLongestName; };
  if (path.native().size() > kLongestPath || std::ranges::any_of(path, is_long) ||
      std::ranges::distance(path) > kDeepestPath + 1) {
    return "its path is too long or too deep";
  }
  std::error_code error;
  if (fs::exists(folder / path, error)) return "its name is taken";
  for (fs::path above = path.parent_path(); !above.empty(); above = above.parent_path()) {
    if (fs::is_regular_file(folder / above, error)) return "its folder's name is taken";
  }
  return path.has_filename() ? nullptr : "it has no name";
}

}  // namespace

bool is_archive(const fs::path& file) {
  const std::string name = lower_case(file.filename());
  return std::ranges::any_of(
      std::array{".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".7z", ".rar"},
      [&](const char* ending) { return name.ends_with(ending); });
}

std::vector<std::string> unpack(const fs::path& file, const std::string& name,
                                const fs::path& folder, Allowance& allowance) {
  constexpr std::size_t kMostRemarks = 5;
  spend(allowance, file, name);
  fs::create_directories(folder);
  std::vector<std::string> remarks;
  Reader reader(file, name);
  while (archive_entry* entry = reader.next()) {
    const char* spelling = archive_entry_pathname(entry);
    const fs::path path = fs::path(spelling != nullptr ? spelling : "").lexically_normal();
    // A clone is known by its .git, so one file of that is kept.
    const auto litter = [](const fs::path& part) { return part != ".." && is_litter(part); };
    if (archive_entry_filetype(entry) == AE_IFDIR ||
        (std::ranges::any_of(path, litter) && !path.native().ends_with("/.git/HEAD"))) {
      continue;
    }
    if (const char* objection = objection_to(path, entry, folder)) {
      if (remarks.size() == kMostRemarks) continue;
      remarks.push_back(
          fmt::format("{}: left out {:.200}, because {}", name, path.string(), objection));
      continue;
    }
    // Of any other file, enough is kept to see that it is too large for a pool.
    const auto declared = static_cast<std::size_t>(archive_entry_size(entry));
    const bool whole = is_archive(path) || path.extension() == ".yml";
    write_file(folder / path,
               reader.bytes(whole ? declared : std::min<std::size_t>(declared, kLargestPoolFile)));
  }
  return remarks;
}

Packer::Packer(const std::string& name) : writer_(archive_write_new(), archive_write_free) {
  const auto append = [](archive*, void* bytes, const void* more, std::size_t size) {
    static_cast<std::string*>(bytes)->append(static_cast<const char*>(more), size);
    return static_cast<la_ssize_t>(size);
  };
  require(archive_write_set_format_filter_by_ext_def(writer_.get(), name.c_str(), ".zip") ==
          ARCHIVE_OK);
  archive_write_set_bytes_in_last_block(writer_.get(), 1);
  require(archive_write_open(writer_.get(), &bytes_, nullptr, append, nullptr) == ARCHIVE_OK);
}

void Packer::add(const std::string& path, std::string_view bytes, bool executable) {
  const Utf8Names names;
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  archive_entry_set_pathname(entry.get(), report::well_formed(path).c_str());
  archive_entry_set_mode(entry.get(), AE_IFREG | (executable ? 0755 : 0644));
  archive_entry_set_size(entry.get(), std::ssize(bytes));
  archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
  require(archive_write_header(writer_.get(), entry.get()) >= ARCHIVE_WARN &&
          archive_write_data(writer_.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
}

std::string Packer::finish() {
  require(archive_write_close(writer_.get()) == ARCHIVE_OK);
  return std::move(bytes_);
}

void Packer::require(bool succeeded) const {
  if (succeeded) return;
  const char* why = archive_error_string(writer_.get());
  throw MachineFault(fmt::format("cannot make an archive: {}", why != nullptr ? why : "no reason"));
}

}  // namespace poolbook::course
