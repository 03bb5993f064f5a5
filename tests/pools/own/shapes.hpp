// Many small pools in one file, which is surveyed once. A test names each with --class.
#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <poolbook/object.hpp>
#include <thread>
#include <vector>

struct Conn {
  Conn(const char* /*host*/, int /*id*/) {}
};

// These are only declared: they are recognised, and never run.
struct Configured {
  struct Options {
    std::size_t min_idle = 2;
    int max_total;
    std::chrono::milliseconds max_wait{500};
    std::chrono::seconds idle_timeout{30};
  };
  explicit Configured(const Options& options);
  std::unique_ptr<Conn> checkOut();
  void checkIn(Conn* conn);
  void discard(Conn* conn);
};

struct OutParameter {
  OutParameter(std::function<Conn*()> factory, unsigned n);
  bool take(Conn*& out, int timeout_sec);
  void give(Conn* conn);
};

struct Single {
  static Single* instance();
  void init(const char* host, int port, int size);
  Conn& get();
  void put(Conn& conn);
  void shutdown();

 private:
  Single();
};

struct TwoWays {
  explicit TwoWays(int size);
  Conn* borrowReader();
  Conn* borrowWriter();
  void release(Conn* conn);
};

struct TwoNumbers {
  TwoNumbers(int alpha, int beta = 1);
  Conn* acquire();
  void release(Conn* conn);
};

// These are run. Spots are numbers, and there are always three.
class Spots {
 public:
  int take() {
    if (free_.empty()) return -1;
    const int spot = free_.back();
    free_.pop_back();
    return spot;
  }
  void give_back(int spot) { free_.push_back(spot); }

 private:
  std::vector<int> free_{0, 1, 2};
};

struct Slow {
  Slow() { std::this_thread::sleep_for(std::chrono::milliseconds(50)); }
};
struct Watched : poolbook::Object {};

// Step 2, with its slot lost when a constructor throws.
template <class T>
class Lazy {
 public:
  explicit Lazy(std::size_t limit) : limit_(limit) {}
  std::unique_ptr<T> acquire() {
    std::unique_lock lock(mutex_);
    freed_.wait(lock, [this] { return !idle_.empty() || made_ < limit_; });
    if (idle_.empty()) {
      ++made_;
      return std::make_unique<T>();
    }
    auto object = std::move(idle_.back());
    idle_.pop_back();
    return object;
  }
  void release(std::unique_ptr<T> object) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(object));
    freed_.notify_one();
  }

 private:
  std::size_t limit_;
  std::mutex mutex_;
  std::condition_variable freed_;
  std::size_t made_ = 0;
  std::vector<std::unique_ptr<T>> idle_;
};

struct SlowToConnect : Lazy<Slow> {
  explicit SlowToConnect(std::size_t limit) : Lazy(limit) {}
};
struct WithBase : Lazy<Watched> {
  explicit WithBase(std::size_t limit) : Lazy(limit) {}
};
