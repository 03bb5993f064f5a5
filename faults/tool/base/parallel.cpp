#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace poolbook {

std::size_t cores() {
  static const std::size_t count = std::max(std::thread::hardware_concurrency(), 1U);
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
