#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <poolbook/object.hpp>
#include <thread>
#include <vector>

// The base class is empty. It lets the interviewer watch connections.
struct Connection : poolbook::Object {};

class ConnectionPool {
 public:
  explicit ConnectionPool(std::size_t cap) : cap_(cap) {}

  Connection* acquire() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return has_room(); });
    if (idle_.empty()) {
      idle_.push_back(std::make_unique<Connection>());
      ++total_;
    }
    Connection* connection = idle_.back().release();
    idle_.pop_back();
    return connection;
  }

  void release(Connection* connection) {
    std::lock_guard lock(mutex_);
    idle_.emplace_back(connection);
    changed_.notify_one();
  }

 private:
  bool has_room() const { return !idle_.empty() || total_ < cap_; }

  const std::size_t cap_;
  std::mutex mutex_;  // guards all that follows
  std::condition_variable changed_;
  std::vector<std::unique_ptr<Connection>> idle_;
  std::size_t total_ = 0;
};
