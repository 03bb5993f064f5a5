#include "driver/rejection.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "driver/toolchain.hpp"
#include "protocol/results.hpp"

namespace poolbook {
namespace {

constexpr std::size_t kMostLines = 30;
constexpr std::size_t kLongestLine = 400;

// Threads, sleeps, clocks and processes that are not the simulator's.
constexpr std::array kRealCalls{
    "pthread_*", "sem_*",         "mtx_*",        "cnd_*",         "thrd_*",       "tss_*",
    "omp_*",     "*sleep",        "sched_yield",  "pause",         "poll",         "ppoll",
    "select",    "pselect",       "epoll_*",      "eventfd",       "syscall",      "gettid",
    "clock",     "clock_gettime", "gettimeofday", "time",          "timespec_get", "timer_*",
    "alarm",     "getrandom",     "*fork",        "clone",         "daemon",       "system",
    "popen",     "exec[lv]*",     "posix_spawn*", "__tls_get_addr"};

[[noreturn]] void cannot_simulate(const PoolFile& file, std::string_view what,
                                  std::string_view detail) {
  throw NoVerdict(
      fmt::format("{} uses {}, which the checker cannot simulate. It knows the standard mutexes, "
                  "condition variables, semaphores, atomics, futures, sleeps and clocks.{}",
                  file.path.string(), what, detail));
}

bool is_error(const std::string& line) { return line.find("error: ") != std::string::npos; }

std::string first_error(const std::string& output) {
  const std::vector<std::string> lines = lines_of(output);
  const auto error = std::find_if(lines.begin(), lines.end(), is_error);
  return error == lines.end() ? "" : *error;
}

// The compiler's words, without the lines that are about the checker's own files.
std::string excerpt(const std::string& output, const std::filesystem::path& plugin) {
  std::vector<std::string> lines = lines_of(output);
  std::erase_if(lines, [&](const std::string& line) {
    return !is_error(line) &&
           (line.find("<command-line>") != std::string::npos ||
            line.find("/check/adapter.hpp") != std::string::npos ||
            line.starts_with(plugin.string()) || line.starts_with("compilation terminated"));
  });
  const auto error =
      static_cast<std::size_t>(std::find_if(lines.begin(), lines.end(), is_error) - lines.begin());
  const std::size_t first = error > kMostLines / 2 ? error - kMostLines / 2 : 0;
  std::string text;
  for (std::size_t i = first; i < std::min(lines.size(), first + kMostLines); ++i)
    text += '\n' + lines[i].substr(0, kLongestLine);
  return text;
}

[[noreturn]] void reject_plain(const PoolFile& file, const std::filesystem::path& plugin,
                               const Exit& failure) {
  const std::string name = file.path.string();
  const std::string error = first_error(failure.output);
  constexpr std::string_view kMark = "poolbook: ";
  if (const auto at = error.find(kMark); at != std::string::npos && error.find("/check/") < at) {
    throw Misfit(fmt::format("{} does not fit step {}: {}", name, file.step,
                             error.substr(at + kMark.size())));
  }
  if (error.starts_with(plugin.string())) {
    throw NoVerdict(fmt::format("{} has no class template {}<T>: {}", name,
                                file.class_name.empty() ? "Pool" : file.class_name,
                                error.substr(error.find("error: "))));
  }
  if (failure.output.find("out of memory") != std::string::npos ||
      failure.output.find("signal terminated") != std::string::npos) {
    throw NoVerdict(name + " does not compile within the limits of a minute and 2 GiB");
  }
  throw NoVerdict(fmt::format("{} does not compile:{}", name, excerpt(failure.output, plugin)));
}

}  // namespace

void reject_failed_build(const PoolFile& file, const std::filesystem::path& plugin,
                         const Exit& failure, const std::stop_token& stop) {
  const std::string error = first_error(failure.output);
  const bool renamed = error.find("poolbook_") != std::string::npos ||
                       error.find("poolbook::sim") != std::string::npos ||
                       error.find("/faults/engine/sim/") != std::string::npos;
  if (!renamed) reject_plain(file, plugin, failure);

  // The user must see their own mistake, in their own type names.
  Launch plain{.arguments = plain_compiler(), .stop = stop, .limited = true};
  plain.arguments.insert(plain.arguments.end(),
                         {"-fsyntax-only", "-include", "check/adapter.hpp", "-include",
                          std::filesystem::absolute(file.path), plugin});
  if (const Exit result = execute(plain); result.status != 0) reject_plain(file, plugin, result);

  constexpr std::string_view kRefused = "poolbook_refused_";
  const std::size_t at = error.find(kRefused);
  if (at == std::string::npos)
    cannot_simulate(file, "a part of the standard library", excerpt(failure.output, plugin));
  const std::string rest = error.substr(at + kRefused.size());
  const std::string what = rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz_"));
  cannot_simulate(file, what.starts_with("__") ? what : "std::" + what, "");
}

void reject_real_system_calls(const PoolFile& file, const std::filesystem::path& library,
                              const std::stop_token& stop) {
  const Exit symbols = execute({{"readelf", "--dyn-syms", "--wide", library}, stop});
  if (symbols.status != 0)
    throw NoVerdict("readelf cannot read the compiled pool: " + symbols.output);
  for (const std::string& line : lines_of(symbols.output)) {
    constexpr std::string_view kUndefined = " UND ";
    const std::size_t at = line.find(kUndefined);
    if (at == std::string::npos) continue;
    const std::string rest = line.substr(at + kUndefined.size());
    const std::string symbol = rest.substr(0, rest.find_first_of("@ "));
    const auto matches = [&](const char* pattern) {
      return fnmatch(pattern, symbol.c_str(), 0) == 0;
    };
    if (symbol.starts_with("_Z") || std::none_of(kRealCalls.begin(), kRealCalls.end(), matches))
      continue;
    std::filesystem::remove(library);
    cannot_simulate(file, symbol == "__tls_get_addr" ? "thread_local" : symbol + "()", "");
  }
}

}  // namespace poolbook
