#include "cli/pool_files.hpp"

#include <fmt/format.h>

#include "protocol/results.hpp"
#include "report/text.hpp"

namespace poolbook::cli {

CLI::Option* PoolFiles::add_to(CLI::App& command) {
  CLI::Option* const given = command.add_option("file", files, "The pool's source files");
  const auto add = [&](const char* flag, auto& value, const char* kind, const char* help) {
    command.add_option(flag, value, help)
        ->type_name(kind)
        ->allow_extra_args(false)
        ->needs(given)
        ->group("Finding the pool");
  };
  add("-I", own.include_folders, "DIR", "Look for headers there too");
  add("-D", own.defines, "NAME", "Define a macro");
  add("--class", class_name, "NAME", "The pool's class");
  add("--acquire", own.acquire, "NAME", "Its function that lends");
  add("--release", own.release, "NAME", "The one that takes back");
  add("--close", own.close, "NAME", "The one that closes the pool");
  add("--cap", own.cap, "NAME", "The parameter that is its cap");
  return given;
}

CLI::Option* PoolFiles::add_step(CLI::App& command) {
  return command
      .add_option("--step", step,
                  "Hold it to a step's interface: 1 to 4, or 5 for the tuned pool's")
      ->check(CLI::Range(1, kTuned));
}

PoolFile PoolFiles::pool() const {
  PoolFile pool{files.at(0), step, class_name, own};
  pool.own.more.assign(files.begin() + 1, files.end());
  if (step != kOwnShape && pool.own != OwnShape{})
    throw NoVerdict(
        "--step takes one header that compiles by itself, and no flag to find its pool but "
        "--class");
  return pool;
}

std::string arguments_for(const PoolFile& pool) {
  std::string text;
  const auto add = [&](std::string_view flag, const std::string& value) {
    if (!value.empty()) text += fmt::format(" {}{}", flag, report::shell_word(value));
  };
  for (const std::filesystem::path& file : pool.files()) add("", file);
  if (pool.step != kOwnShape) add("--step ", std::to_string(pool.step));
  for (const std::string& folder : pool.own.include_folders) add("-I ", folder);
  for (const std::string& name : pool.own.defines) add("-D ", name);
  add("--class ", pool.class_name);
  add("--acquire ", pool.own.acquire);
  add("--release ", pool.own.release);
  add("--close ", pool.own.close);
  add("--cap ", pool.own.cap);
  return text.substr(1);
}

}  // namespace poolbook::cli
