/// @file
/// Each way to get a connection, behind one interface.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "server.hpp"
#include "steps/1_reuse/pool.hpp"
#include "steps/4_lease/pool.hpp"

namespace poolbook::postgres {

using Borrower = std::function<void(Connection&)>;

/// Gets a connection, runs the borrower, and gives the connection back.
class Lender {
 public:
  virtual ~Lender() = default;
  virtual void lend(const Borrower& borrower) = 0;
};

inline auto connector(const std::string& address) {
  return [address] { return std::make_unique<Connection>(address); };
}

inline constexpr std::chrono::minutes timeout{1};

/// Connects for one page at a time. All at once, they would overflow the socket's backlog, and be
/// refused for a reason that is not the server's limit.
class NoPool : public Lender {
 public:
  explicit NoPool(const std::string& address) : connect_(connector(address)) {}

  void lend(const Borrower& borrower) override {
    std::unique_lock lock(mutex_);
    const std::unique_ptr<Connection> connection = connect_();
    lock.unlock();
    borrower(*connection);
  }

 private:
  std::function<std::unique_ptr<Connection>()> connect_;
  std::mutex mutex_;
};

/// Step 1 is not safe for threads, so it gets a mutex. It still has no cap.
class LockedStep1 {
 public:
  explicit LockedStep1(const std::function<std::unique_ptr<Connection>()>& make) : pool_(make) {}

  Connection* acquire() {
    std::lock_guard lock(mutex_);
    return pool_.acquire();
  }

  void release(Connection* connection) {
    std::lock_guard lock(mutex_);
    pool_.release(connection);
  }

 private:
  std::mutex mutex_;  // guards pool_
  step1::Pool<Connection> pool_;
};

/// Steps 1 to 3, with a caller that never forgets to release.
template <class Step>
class ByHand : public Lender {
 public:
  explicit ByHand(const std::string& address, auto... cap) : pool_(connector(address), cap...) {}

  void lend(const Borrower& borrower) override {
    const auto release = [this](Connection* connection) { pool_.release(connection); };
    const std::unique_ptr<Connection, decltype(release)> connection(pool_.acquire(), release);
    borrower(*connection);
  }

 private:
  Step pool_;
};

class Step4 : public Lender {
 public:
  Step4(const std::string& address, std::size_t cap)
      : pool_({connector(address), &Connection::ping, &Connection::reset}, cap) {}

  void lend(const Borrower& borrower) override { borrower(*pool_.acquire(timeout)); }

 private:
  step4::Pool<Connection> pool_;
};

class Tuned : public Lender {
 public:
  Tuned(const std::string& address, std::size_t cap)
      : pool_(examples::make_postgres_pool(address, cap)) {}

  void lend(const Borrower& borrower) override { borrower(*pool_.acquire(timeout)); }

 private:
  Pool<Connection> pool_;
};

}  // namespace poolbook::postgres
