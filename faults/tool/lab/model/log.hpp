/// @file
/// What happened to each request.
#pragma once

#include <cstddef>
#include <vector>

#include "lab/model/window.hpp"

namespace poolbook::lab {

/// How a request ended.
enum class Fate {
  served,     ///< Its query worked.
  timed_out,  ///< The pool had no connection for it in time.
  refused,    ///< The backend would not open one more connection.
  failed,     ///< Its connection was dead, or died under it.
};

/// Some lengths of time. Each figure is zero if there are none.
class Times {
 public:
  /// Takes them in any order.
  explicit Times(std::vector<sim::Duration> times);

  /// Their mean.
  sim::Duration mean() const;
  /// The shortest that at least 99 in 100 do not exceed.
  sim::Duration p99() const;
  /// The longest.
  sim::Duration worst() const;

 private:
  std::vector<sim::Duration> times_;
};

/// Every request of one run.
class Log {
 public:
  /// One request.
  struct Entry {
    sim::Duration arrived;  ///< When it came.
    sim::Duration delay;    ///< How long it took, or waited: whoever keeps the log says which.
    Fate fate;              ///< How it ended.
  };

  /// Notes a request that has ended.
  void add(const Entry& entry) { entries_.push_back(entry); }

  /// How many requests have ended.
  std::size_t size() const { return entries_.size(); }
  /// How many ended so.
  std::size_t count(Fate fate) const;
  /// The delays of the requests that arrived in `window`. A refusal is no delay, and is left out.
  Times delays(Window window = {}) const;

 private:
  std::vector<Entry> entries_;
};

}  // namespace poolbook::lab
