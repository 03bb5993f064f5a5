#include "driver/precompiled.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <fstream>
#include <set>
#include <sstream>

#include "base/files.hpp"
#include "base/machine.hpp"
#include "base/process.hpp"
#include "driver/assembly.hpp"
#include "driver/cache.hpp"
#include "driver/common_code.hpp"
#include "driver/toolchain.hpp"

namespace poolbook {
namespace {

namespace fs = std::filesystem;

// So few that a handful of sets serves nearly every pool. The rest cost little once these are read.
constexpr std::array<std::string_view, 7> kHeavyHeaders{
    "<algorithm>", "<chrono>", "<condition_variable>", "<functional>",
    "<memory>",    "<mutex>",  "<unordered_set>"};

// Those headers use five kinds of string. GCC would instantiate them for each pool again, but what
// it has had to evaluate is saved with the header. Clang cannot evaluate them in libstdc++ 12.
constexpr std::string_view kStrings = R"(
#if defined _BASIC_STRING_H && __cpp_lib_constexpr_string >= 201907L && !defined __clang__
static_assert([]<class... C>(C... c) {
  return (!(std::basic_string<C>(20, c) + std::basic_string<C>(&c, 1)).empty() && ...);
}('a', L'a', u8'a', u'a', U'a'));
#endif
)";

constexpr std::uintmax_t kLargestScanned = 1 << 20;
constexpr const char* kStamp = "stamp";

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
  std::error_code loops;
  if (depth == 0 || !fs::is_regular_file(file, loops) || fs::file_size(file) > kLargestScanned)
    return;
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

fs::path compiled_form(const fs::path& header) { return header.string() + ".gch"; }

// A file that is missing has a size that no other has.
std::string size_stamp(const fs::path& header) {
  std::error_code missing;
  return fmt::format("{} {}\n", fs::file_size(header, missing),
                     fs::file_size(compiled_form(header), missing));
}

std::string full_stamp(const fs::path& header) {
  std::string stamp = size_stamp(header) + digest(read_ours(header));
  std::ifstream in(compiled_form(header), std::ios::binary);
  for (std::string block(1 << 20, '\0'); in.good(); stamp += digest(block)) {
    in.read(block.data(), std::ssize(block));
  }
  return stamp;
}

fs::path precompiled_with(const std::set<std::string>& headers, const std::string& more,
                          const std::stop_token& stop) {
  std::string text;
  for (const std::string& name : headers) text += "#include " + name + '\n';
  text.append(kStrings).append(more);

  const fs::path folder = toolchain_folder() / "headers" / digest(text);
  fs::path header = folder / "opening.hpp";
  fs::create_directories(folder);
  touch(folder);
  const FolderLock lock(folder);
  if (read_sealed(folder / kStamp).value_or("").starts_with(size_stamp(header))) return header;
  prune(toolchain_folder().parent_path());
  prune(folder.parent_path());
  write_file(header, text);
  const Temporary draft(draft_of(header));
  Launch launch{.arguments = checking_compiler(), .stop = stop};
  launch.arguments.insert(launch.arguments.end(), {"-x", "c++-header", header, "-o", draft.path()});
  if (const Exit result = execute(launch); result.status != 0) {
    throw MachineFault("the standard headers could not be precompiled:\n" + result.output);
  }
  fs::rename(draft.path(), compiled_form(header));
  write_sealed(folder / kStamp, full_stamp(header));
  return header;
}

}  // namespace

fs::path precompiled_for(const fs::path& source, const std::stop_token& stop) {
  std::set<std::string> headers;
  add_opening_includes(source, 4, headers);
  return precompiled_with(headers, common_layouts(), stop);
}

fs::path precompiled_for_any(const std::stop_token& stop) {
  return precompiled_with({kHeavyHeaders.begin(), kHeavyHeaders.end()}, "", stop);
}

fs::path common_object(const fs::path& header, const std::stop_token& stop) {
  fs::path object = toolchain_folder() / (digest(common_definitions()) + ".o");
  const FolderLock lock(object.parent_path());
  if (read_sealed(object)) return object;
  const Temporary source(draft_of(object));
  const Temporary draft(draft_of(object));
  const auto translate = [&](const std::string& text, const std::vector<std::string>& flags) {
    write_file(source.path(), text);
    Launch launch{.arguments = checking_compiler(), .stop = stop};
    launch.arguments.insert(launch.arguments.end(), flags.begin(), flags.end());
    launch.arguments.insert(launch.arguments.end(), {"-g0", source.path(), "-o", draft.path()});
    if (const Exit result = execute(launch); result.status != 0)
      throw MachineFault("the standard classes could not be precompiled:\n" + result.output);
  };
  translate(common_definitions(), {"-include", header, "-S", "-x", "c++"});
  translate(instrumented(read_ours(draft.path()), {}), {"-c", "-x", "assembler"});
  write_sealed(object, read_ours(draft.path()));
  return object;
}

void require_intact(const fs::path& header) {
  const FolderLock lock(header.parent_path());
  if (read_sealed(header.parent_path() / kStamp) == full_stamp(header)) return;
  fs::remove(header.parent_path() / kStamp);
  throw MachineFault("a precompiled header in the cache was deleted or damaged");
}

bool prelude_is_ready() { return fs::exists(toolchain_folder() / "headers"); }

}  // namespace poolbook
