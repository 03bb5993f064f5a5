// ThreadSanitizer's settings, and the hook by which its first report becomes a verdict.
#include <array>
#include <cstdint>
#include <string_view>

#include "check/recorder.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {

int __tsan_get_report_data(void* report, const char** description, int* count, int* stack_count,
                           int* access_count, int* location_count, int* mutex_count,
                           int* thread_count, int* unique_thread_count, void** sleep_trace,
                           std::uintptr_t trace_size);
int __tsan_get_report_mop(void* report, std::uintptr_t index, int* thread, void** address,
                          int* size, int* write, int* atomic, void** trace,
                          std::uintptr_t trace_size);

// Lines are looked up by the parent process, and signals are handled in guards.cpp.
const char* __tsan_default_options() {
  return "symbolize=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:handle_abort=0:io_sync=0:"
         "report_signal_unsafe=0:atexit_sleep_ms=0:allocator_may_return_null=1";
}

// libstdc++ itself is not instrumented, so its reference counts order nothing that can be seen.
const char* __tsan_default_suppressions() { return "called_from_lib:libstdc++.so\n"; }

void __tsan_on_report(void* report) {
  using namespace poolbook;
  const char* description = nullptr;
  int accesses = 0;
  int unused = 0;
  __tsan_get_report_data(report, &description, &unused, &unused, &accesses, &unused, &unused,
                         &unused, &unused, nullptr, 0);
  std::array<journal::Frames, 2> frames{};
  for (std::size_t i = 0; i < frames.size() && i < static_cast<std::size_t>(accesses); ++i) {
    std::array<void*, 64> trace{};
    void* address = nullptr;
    __tsan_get_report_mop(report, i, &unused, &address, &unused, &unused, &unused, trace.data(),
                          trace.size());
    for (const void* frame : trace) {
      check::Recorder::current().add_frame(frames[i], frame);
    }
  }
  check::Recorder::current().outcome().other_frames = frames[1];
  const bool freed = std::string_view(description).starts_with("heap-use-after-free");
  check::Recorder::current().fail(freed ? check::Rule::uses_freed : check::Rule::race, {},
                                  frames.data());
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)
