// poolbook-runner LIBRARY: loads one compiled pool, and does the journal's job with it.
// poolbook-runner --catalogue: lists the faults, for the build.
#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <cstdint>
#include <cstdio>
#include <thread>

#include "check/exploration.hpp"
#include "check/guards.hpp"
#include "check/recorder.hpp"
#include "properties/cases.hpp"
#include "sim/races.hpp"

namespace {

using namespace poolbook;
using namespace poolbook::check;

// The pool's static initialisers run here, so the guards are already up.
const Plugin& load(const char* path, Recorder& recorder) {
  void* library = dlopen(path, RTLD_NOW);
  if (library == nullptr) {
    std::string_view error = dlerror();
    if (error.starts_with(path)) error.remove_prefix(std::string_view(path).size() + 2);
    recorder.refuse(fmt::format("it does not link ({})", error));
  }
  const void* plugin = dlsym(library, "poolbook_plugin");
  Dl_info info{};
  struct stat file{};
  dladdr(plugin, &info);
  stat(path, &file);
  const auto begin = reinterpret_cast<std::uintptr_t>(info.dli_fbase);
  recorder.locate(begin, begin + static_cast<std::uintptr_t>(file.st_size));
  return *static_cast<const Plugin*>(plugin);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 2 && argv[1] == std::string_view("--catalogue")) {
    Fault::print_catalogue();
    return 0;
  }
  void* memory = argc != 2 ? MAP_FAILED
                           : mmap(nullptr, sizeof(journal::Journal), PROT_READ | PROT_WRITE,
                                  MAP_SHARED, journal::kDescriptor, 0);
  if (memory == MAP_FAILED) {
    std::fputs("poolbook-runner is started by poolbook, and not by hand\n", stderr);
    return 2;
  }
  // Until a process has had a second thread, shared_ptr counts without atomics, and would race.
  std::thread([] {}).join();

  const sim::races::Watch watch(false);
  Recorder recorder(*static_cast<journal::Journal*>(memory));
  guards::install();
  recorder.heartbeat();
  const Plugin& plugin = load(argv[1], recorder);
  for (const Fault* fault : Fault::catalogue()) {
    if (fault->info.name == recorder.job().name.str()) explore(recorder, plugin, *fault);
  }
  properties::check_property(recorder, plugin);
}
