// What a candidate might have after all nine follow-ups. Little in it is as in the references.
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <poolbook/object.hpp>
#include <stdexcept>
#include <thread>

struct DbLink : poolbook::Object {};

class DbPool {
  using Clock = std::chrono::steady_clock;

 public:
  explicit DbPool(int maxSize) : max_(maxSize), reaper_([this] { reap(); }) {}
  ~DbPool() {
    shutdown();
    reaper_.join();
  }

  std::shared_ptr<DbLink> getConnection(std::chrono::milliseconds timeout) {
    std::unique_lock lock(mutex_);
    const auto me = waiters_.insert(waiters_.end(), 0);
    const bool served = turn_.wait_for(
        lock, timeout, [&] { return closed_ || (me == waiters_.begin() && busy_ < max_); });
    waiters_.erase(me);
    turn_.notify_all();
    if (closed_ || !served) throw std::runtime_error("no connection");
    ++busy_;
    std::unique_ptr<DbLink> link;
    while (!link && !idle_.empty()) {
      link = std::move(idle_.back().first);
      idle_.pop_back();
      if (!poolbook::ping(link)) link.reset();
    }
    lock.unlock();
    try {
      if (!link) link = std::make_unique<DbLink>();
    } catch (...) {
      lock.lock();
      --busy_;
      turn_.notify_all();
      throw;
    }
    lock.lock();
    loans_[link.get()] = Clock::now();
    return {link.release(), [this](DbLink* back) { giveBack(back); }};
  }

  int overdue(std::chrono::milliseconds age) const {
    const std::lock_guard lock(mutex_);
    int count = 0;
    for (const auto& loan : loans_) count += loan.second + age < Clock::now() ? 1 : 0;
    return count;
  }

  void shutdown() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    turn_.notify_all();
    stop_.notify_all();
  }

 private:
  void giveBack(DbLink* link) {
    const std::lock_guard lock(mutex_);
    loans_.erase(link);
    idle_.emplace_back(link, Clock::now());
    --busy_;
    turn_.notify_all();
  }

  void reap() {
    std::unique_lock lock(mutex_);
    while (!stop_.wait_for(lock, std::chrono::seconds(30), [&] { return closed_; })) {
      while (!idle_.empty() && idle_.front().second + std::chrono::minutes(1) <= Clock::now())
        idle_.pop_front();
    }
  }

  const int max_;
  mutable std::mutex mutex_;
  std::condition_variable turn_;
  std::condition_variable stop_;
  std::list<int> waiters_;
  std::deque<std::pair<std::unique_ptr<DbLink>, Clock::time_point>> idle_;
  std::map<DbLink*, Clock::time_point> loans_;
  int busy_ = 0;
  bool closed_ = false;
  std::thread reaper_;
};

int main() {}
