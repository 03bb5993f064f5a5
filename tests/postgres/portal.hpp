/// @file
/// A school portal: many pages load at once, and then one after another.
#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <future>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "lenders.hpp"

namespace poolbook::postgres {

inline constexpr std::size_t pages = 200;

/// Runs the page's query, and returns the server process that answered.
inline std::string load_page(Connection& connection) {
  return connection.query("SELECT pg_backend_pid(), count(*) FROM students");
}

/// Keeps pages overlapping on a machine of any speed: none goes on until `size` have arrived.
class Crowd {
 public:
  explicit Crowd(std::size_t size) : size_(size) {}

  void arrive() {
    std::lock_guard lock(mutex_);
    if (++arrived_ == size_) complete_.notify_all();
  }

  void wait() {
    std::unique_lock lock(mutex_);
    complete_.wait(lock, [&] { return arrived_ >= size_; });
  }

 private:
  const std::size_t size_;

  std::mutex mutex_;  // guards arrived_
  std::condition_variable complete_;
  std::size_t arrived_ = 0;
};

struct Burst {
  std::set<std::string> connections;  ///< The server processes that answered.
  std::size_t refused = 0;
  std::string reason;  ///< Of the last refusal.
};

/// Loads every page at once. Each keeps its connection until `overlap` pages have got one or been
/// refused.
inline Burst load_at_once(Lender& lender, std::size_t overlap) {
  Crowd crowd(overlap);
  const auto page = [&] {
    std::string process;
    try {
      lender.lend([&](Connection& connection) {
        crowd.arrive();
        crowd.wait();
        process = load_page(connection);
      });
    } catch (...) {
      crowd.arrive();
      throw;
    }
    return process;
  };
  std::vector<std::future<std::string>> loading(pages);
  for (auto& result : loading) result = std::async(std::launch::async, page);

  Burst burst;
  for (auto& result : loading) {
    try {
      burst.connections.insert(result.get());
    } catch (const Disconnected& error) {
      ++burst.refused;
      burst.reason = error.what();
    }
  }
  return burst;
}

struct Trickle {
  std::set<std::string> connections;
  std::chrono::duration<double, std::milli> median;  ///< Of borrow, query and return together.
};

/// Loads the pages one after another.
inline Trickle load_in_turn(Lender& lender) {
  std::set<std::string> connections;
  std::vector<std::chrono::steady_clock::duration> times(pages);
  for (auto& time : times) {
    const auto began = std::chrono::steady_clock::now();
    lender.lend([&](Connection& connection) { connections.insert(load_page(connection)); });
    time = std::chrono::steady_clock::now() - began;
  }
  std::ranges::sort(times);
  return {connections, times[pages / 2]};
}

}  // namespace poolbook::postgres
