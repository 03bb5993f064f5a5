#include "driver/toolchain.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <set>

#include "base/files.hpp"
#include "base/home.hpp"
#include "base/parallel.hpp"
#include "base/process.hpp"
#include "protocol/fault.hpp"
#include "protocol/results.hpp"

namespace poolbook {
namespace {

namespace fs = std::filesystem;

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

std::string toolchain_identity() {
  std::set<fs::path> files{POOLBOOK_CXX};
  for (const char* folder : {"engine/sim", "engine/check", "engine/protocol"}) {
    for (const fs::path& file : fs::recursive_directory_iterator(shared("faults") / folder)) {
      if (file.extension() == ".hpp") files.insert(file);
    }
  }
  if (!fs::exists(POOLBOOK_CXX)) throw NoVerdict("the compiler " POOLBOOK_CXX " is not installed");
  std::string identity;
  for (const std::string& flag : checking_compiler()) identity += flag + '\n';
  for (const fs::path& file : files) {
    identity += fmt::format("{} {} {}\n", file.string(), fs::file_size(file),
                            fs::last_write_time(file).time_since_epoch().count());
  }
  return identity;
}

}  // namespace

std::vector<std::string> plain_compiler() {
  // As a system folder, the checker's headers stay out of warnings and out of a pool's own sources.
  return {POOLBOOK_CXX,
          "-std=c++20",
          "-Wfatal-errors",
          "-isystem",
          shared("faults") / "engine",
          "-I",
          step_folder(kTuned) / "include"};
}

std::vector<std::string> checking_compiler() {
  std::vector<std::string> command = plain_compiler();
  command.insert(command.end(),
                 {"-isystem", shared("faults") / "engine/sim/late", "-O0", "-g1", "-fPIC", "-pipe",
                  "-fsanitize=thread", "-fsanitize-coverage=trace-pc", "-D_GLIBCXX_ASSERTIONS",
                  "-Werror=invalid-pch"});
#ifdef __clang__
  command.emplace_back("-fsanitize-coverage=no-prune");  // or a call's last line may not be seen
#endif
  return command;
}

fs::path toolchain_folder() {
  static const std::string name = digest(toolchain_identity());
  fs::path folder = cache() / "compiled" / name;
  fs::create_directories(folder);
  touch(folder);
  return folder;
}

fs::path instances() { return toolchain_folder() / "instances.o"; }

bool prelude_is_ready() { return fs::exists(toolchain_folder() / "prelude.hpp.gch"); }

fs::path prelude(const std::stop_token& stop) {
  const fs::path folder = toolchain_folder();
  fs::path header = folder / "prelude.hpp";
  const FolderLock lock(folder);
  if (prelude_is_ready()) return header;
  prune(folder.parent_path());
  write_file(header, "#include <check/prelude.hpp>\n");
  const fs::path draft = folder / "prelude.draft";
  const std::array<std::vector<std::string>, 2> jobs{
      {{"-x", "c++-header", header, "-o", draft},
       {"-DPOOLBOOK_EXTERN=", "-c", "-x", "c++", shared("faults") / "engine/check/instances.hpp",
        "-o", instances()}}};
  in_parallel(jobs.size(), [&](std::size_t index) {
    Launch launch{.arguments = checking_compiler(), .stop = stop};
    launch.arguments.insert(launch.arguments.end(), jobs[index].begin(), jobs[index].end());
    if (const Exit result = execute(launch); result.status != 0) {
      throw NoVerdict("the checker's own headers do not compile:\n" + result.output);
    }
  });
  fs::rename(draft, folder / "prelude.hpp.gch");
  return header;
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
