#include "driver/toolchain.hpp"

#include <fmt/format.h>

#include <set>

#include "base/files.hpp"
#include "base/home.hpp"
#include "base/machine.hpp"
#include "driver/cache.hpp"
#include "protocol/fault.hpp"

namespace poolbook {
namespace {

namespace fs = std::filesystem;

std::string toolchain_identity() {
  std::set<fs::path> files{POOLBOOK_CXX};
  files.insert(step_folder(kTuned) / "include/poolbook/object.hpp");
  for (const char* header : {"../protocol/habits.hpp", "plugin.hpp", "probe.hpp", "setting.hpp"})
    files.insert(shared("faults") / "engine/check" / header);
  for (const char* folder : {"engine/sim/headers", "engine/check/adapters"}) {
    for (const fs::path& file : fs::recursive_directory_iterator(shared("faults") / folder)) {
      if (fs::is_regular_file(file) && file.extension() != ".cpp") files.insert(file);
    }
  }
  if (!fs::exists(POOLBOOK_CXX))
    throw MachineFault("the compiler " POOLBOOK_CXX " is not installed");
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
  return {POOLBOOK_CXX, "-std=c++20",
          "-isystem",   shared("faults") / "engine",
          "-I",         step_folder(kTuned) / "include"};
}

std::vector<std::string> checking_compiler() {
  std::vector<std::string> command = plain_compiler();
  // The sanitizers' runtimes are not linked: the engine has its own. It follows frame pointers, and
  // calls are planted where the compiler expects none.
  command.insert(
      command.end(),
      {"-isystem", shared("faults") / "engine/sim/headers", "-O0", "-g", "-fPIC", "-mno-red-zone",
       "-fno-omit-frame-pointer", "-D_GLIBCXX_ASSERTIONS", "-Wall", "-Wno-sign-compare",
       "-Wno-unused", "-Wunused-value", "-Wunused-result", "-Wno-unknown-pragmas"});
#ifdef __clang__
  // Clang names each source from the compilation folder down, and we look for whole paths.
  command.insert(command.end(),
                 {"-fsanitize=thread,array-bounds,return", "-mllvm",
                  "-tsan-instrument-func-entry-exit=0", "-fstandalone-debug",
                  "-fdebug-compilation-dir=/", "-mcx16", "-fno-addrsig", "-ferror-limit=1"});
#else
  command.insert(command.end(), {"-fsanitize=thread,bounds-strict,return",
                                 "--param=tsan-instrument-func-entry-exit=0", "-Wno-tsan",
                                 "-fno-gnu-unique", "-mtls-dialect=gnu", "-fmax-errors=1"});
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

}  // namespace poolbook
