#include "driver/precompiled.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <set>
#include <sstream>

#include "base/files.hpp"
#include "base/process.hpp"
#include "driver/toolchain.hpp"
#include "protocol/results.hpp"

namespace poolbook {
namespace {

namespace fs = std::filesystem;

// So few that a handful of sets serves nearly every pool. The rest cost little once these are read.
constexpr std::array<std::string_view, 5> kHeavyHeaders{"<chrono>", "<condition_variable>",
                                                        "<functional>", "<memory>", "<mutex>"};
constexpr std::uintmax_t kLargestScanned = 1 << 20;

// Keeps other threads and processes from precompiling the same header at the same time.
class FolderLock {
 public:
  explicit FolderLock(const fs::path& folder)
      : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    flock(descriptor_, LOCK_EX);
  }
  ~FolderLock() { close(descriptor_); }

 private:
  int descriptor_;
};

// Adds what `file` includes before any code, macro or condition but its include guard.
void add_opening_includes(const fs::path& file, int depth, std::set<std::string>& headers) {
  if (depth == 0 || !fs::is_regular_file(file) || fs::file_size(file) > kLargestScanned) return;
  std::string guard;
  bool in_comment = false;
  for (const std::string& line : lines_of(read_file(file))) {
    std::string word;
    std::string argument;
    std::istringstream(line) >> word >> argument;
    if (in_comment || word.starts_with("/*")) {
      in_comment = line.find("*/") == std::string::npos;
    } else if (word == "#include" && argument.starts_with('"')) {
      return add_opening_includes(file.parent_path() / argument.substr(1, argument.size() - 2),
                                  depth - 1, headers);
    } else if (word == "#include") {
      if (std::ranges::count(kHeavyHeaders, argument) > 0) headers.insert(argument);
    } else if (word == "#ifndef" && guard.empty()) {
      guard = argument;
    } else if (!word.empty() && !word.starts_with("//") && word != "#pragma" &&
               (word != "#define" || argument != guard)) {
      return;
    }
  }
}

}  // namespace

fs::path precompiled_for(const fs::path& source, const std::stop_token& stop) {
  std::set<std::string> headers;
  add_opening_includes(source, 4, headers);
  std::string text;
  for (const std::string& name : headers) text += "#include " + name + '\n';

  const fs::path folder = toolchain_folder() / "headers" / digest(text);
  fs::path header = folder / "opening.hpp";
  const fs::path compiled = folder / "opening.hpp.gch";
  fs::create_directories(folder);
  touch(folder);
  const FolderLock lock(folder);
  if (fs::exists(compiled)) return header;
  prune(toolchain_folder().parent_path());
  prune(folder.parent_path());
  write_file(header, text);
  Launch launch{.arguments = checking_compiler(), .stop = stop};
  launch.arguments.insert(launch.arguments.end(),
                          {"-x", "c++-header", header, "-o", folder / "draft"});
  if (const Exit result = execute(launch); result.status != 0) {
    throw NoVerdict("the standard headers do not compile:\n" + result.output);
  }
  fs::rename(folder / "draft", compiled);
  return header;
}

bool prelude_is_ready() { return fs::exists(toolchain_folder() / "headers"); }

}  // namespace poolbook
