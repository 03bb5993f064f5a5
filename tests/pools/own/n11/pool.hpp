#ifndef POOL_HPP
#define POOL_HPP

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <queue>
#include <vector>

template <typename Conn>
class ConnectionPool {
 public:
  // Move-only. Returns the connection when it goes out of scope.
  class ScopedConnection {
   public:
    ScopedConnection(ConnectionPool* pool, Conn* conn) : pool_(pool), conn_(conn) {}
    ScopedConnection(ScopedConnection&&) noexcept = default;
    ~ScopedConnection() { pool_->restore(conn_); }

    Conn* operator->() const { return conn_; }
    Conn& operator*() const { return *conn_; }

   private:
    ConnectionPool* pool_;
    Conn* conn_;
  };

  ConnectionPool(std::function<std::unique_ptr<Conn>()> connect, std::size_t maxConnections)
      : connect_(std::move(connect)), maxConnections_(maxConnections) {}

  ScopedConnection borrow() {
    std::unique_lock<std::mutex> lock(mutex_);
    if (available_.empty() && connections_.size() < maxConnections_) {
      connections_.push_back(connect_());
      return ScopedConnection(this, connections_.back().get());
    }
    cv_.wait(lock, [this] { return !available_.empty(); });
    Conn* conn = available_.front();
    available_.pop();
    return ScopedConnection(this, conn);
  }

 private:
  void restore(Conn* conn) {
    std::lock_guard<std::mutex> lock(mutex_);
    available_.push(conn);
    cv_.notify_one();
  }

  std::function<std::unique_ptr<Conn>()> connect_;
  std::size_t maxConnections_;
  std::vector<std::unique_ptr<Conn>> connections_;
  std::queue<Conn*> available_;
  std::mutex mutex_;
  std::condition_variable cv_;
};

#endif  // POOL_HPP
