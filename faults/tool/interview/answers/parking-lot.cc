#include <mutex>
#include <optional>
#include <vector>

class ParkingLot {
 public:
  explicit ParkingLot(std::size_t spots) : taken_(spots) {
    while (spots > 0) free_.push_back(static_cast<int>(--spots));
  }

  std::optional<int> park() {
    std::lock_guard lock(mutex_);
    if (free_.empty()) return std::nullopt;
    const int spot = free_.back();
    free_.pop_back();
    taken_[spot] = true;
    return spot;
  }

  void leave(int spot) {
    std::lock_guard lock(mutex_);
    if (!taken_.at(spot)) return;
    taken_[spot] = false;
    free_.push_back(spot);
  }

 private:
  std::mutex mutex_;  // guards all that follows
  std::vector<bool> taken_;
  std::vector<int> free_;
};
