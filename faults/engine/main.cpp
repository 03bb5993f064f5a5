// poolbook-runner LIBRARY: loads one compiled pool, and does the journal's job with it.
// poolbook-runner --catalogue: lists the faults, for the build.
#include <dlfcn.h>
#include <sys/mman.h>

#include <cstdio>
#include <new>

#include "check/exploration.hpp"
#include "check/guards.hpp"
#include "check/trial.hpp"
#include "properties/cases.hpp"
#include "sim/memory.hpp"

// The standard library's own code frees some of what a pool allocates.
// NOLINTBEGIN(misc-new-delete-overloads): the library's operator new calls malloc, as free()
// expects
void operator delete(void* block) noexcept { poolbook::sim::memory::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept {
  poolbook::sim::memory::free(block);
}
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
  poolbook::sim::memory::free(block);
}
// NOLINTEND(misc-new-delete-overloads)

int main(int argc, char** argv) {
  using namespace poolbook;
  using namespace poolbook::check;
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
  auto& journal = *static_cast<journal::Journal*>(memory);

  // None of the pool's code runs yet.
  void* const handle = dlopen(argv[1], RTLD_LAZY);
  if (handle == nullptr) {
    const std::string error = dlerror();
    const std::size_t undefined = error.find("undefined symbol");
    if (undefined == std::string::npos) return std::fputs(error.c_str(), stderr) < 0 ? 1 : 2;
    journal.outcome.violation = {Rule::does_not_link};
    journal.outcome.detail.set(error.substr(undefined));
    journal.outcome.state = journal::State::no_verdict;
    return 0;
  }
  const auto& plugin = *static_cast<const Plugin*>(dlsym(handle, "poolbook_plugin"));
  sim::Library library(&plugin, sim::Library::Others::checked);
  Lines lines(library, argv[1], journal.job.sources.str());
  Recorder recorder(journal, lines);
  guards::install(journal.job.debugger);
  recorder.heartbeat();

  Plugin known = plugin;
  if (journal.job.habits.own_shape) known.capabilities = journal.job.habits.capabilities;
  const Session session{recorder, library, known};
  if (journal.job.mode == journal::Mode::trial) try_out(session);
  for (const Fault* fault : Fault::catalogue()) {
    if (fault->info.name == journal.job.name.str()) explore(session, *fault);
  }
  properties::check_property(session);
}
