#include <condition_variable>
#include <cstddef>
#include <deque>
#include <mutex>
#include <string>
#include <vector>

struct RedisConn {
  bool busy = false;
  int commands = 0;
  void ping() { ++commands; }
};

struct PoolConfig {
  std::string name = "cache";
  std::size_t poolSize = 2;
};

class RedisPool {
 public:
  explicit RedisPool(const PoolConfig& cfg) {
    for (std::size_t i = 0; i < cfg.poolSize; ++i) {
      all_.push_back(new RedisConn);
      idle_.push_back(all_.back());
    }
  }
  ~RedisPool() { close(); }

  RedisConn* getConnection() {
    std::unique_lock<std::mutex> lock(mutex_);
    cond_.wait(lock, [this] { return closed_ || !idle_.empty(); });
    if (closed_) return nullptr;
    RedisConn* c = idle_.front();
    idle_.pop_front();
    c->busy = true;
    return c;
  }

  void releaseConnection(RedisConn* c) {
    std::lock_guard<std::mutex> lock(mutex_);
    c->busy = false;
    if (closed_) return;
    idle_.push_back(c);
    cond_.notify_one();
  }

  void close() {
    std::lock_guard<std::mutex> lock(mutex_);
    closed_ = true;
    for (RedisConn* c : all_) delete c;
    all_.clear();
    idle_.clear();
    cond_.notify_all();
  }

 private:
  std::vector<RedisConn*> all_;
  std::deque<RedisConn*> idle_;
  bool closed_ = false;
  std::mutex mutex_;
  std::condition_variable cond_;
};

int main() {
  RedisPool pool(PoolConfig{});
  RedisConn* c = pool.getConnection();
  c->ping();
  pool.releaseConnection(c);
  pool.close();
}
