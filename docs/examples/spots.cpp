#include <condition_variable>
#include <mutex>
#include <vector>

// clang-format off
class Spots {
  std::vector<int> idle; std::mutex mutex; std::condition_variable freed;
 public:
  explicit Spots(int size) { while (size > 0) idle.push_back(size--); }
  int take() {
    std::unique_lock lock(mutex);
    if (idle.empty()) freed.wait(lock);
    const int spot = idle.back(); idle.pop_back(); return spot; }
  void put(int spot) { std::lock_guard lock(mutex); idle.push_back(spot); freed.notify_one(); }
};
