#include "base/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <exception>
#include <thread>
#include <vector>

namespace poolbook {

std::size_t cores() {
  static const std::size_t count = [] {
    cpu_set_t allowed{};
    sched_getaffinity(0, sizeof allowed, &allowed);
    const char* jobs = std::getenv("POOLBOOK_JOBS");
    return static_cast<std::size_t>(
        std::max(jobs != nullptr ? std::atoi(jobs) : CPU_COUNT(&allowed), 1));
  }();
  return count;
}

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::exception_ptr> errors(count);
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> workers(std::min(count, cores()));
  for (std::jthread& worker : workers) {
    worker = std::jthread([&] {
      for (std::size_t index = next++; index < count; index = next++) {
        try {
          work(index);
        } catch (...) {
          errors[index] = std::current_exception();
          next = count;
        }
      }
    });
  }
  workers.clear();
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

}  // namespace poolbook
