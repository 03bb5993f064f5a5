#pragma once
#include <algorithm>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <vector>

namespace poolbook::step3 {
template <typename T>
class Pool {
 public:
  Pool(std::function<std::unique_ptr<T>()> make, std::size_t max_size)
      : mMake(std::move(make)), mMax(max_size) {}

  T* acquire() {
    std::unique_lock guard(mMutex);
    mSignal.wait(guard, [this] { return !mIdle.empty() || mOwned.size() < mMax; });
    if (mIdle.empty()) return mOwned.emplace_back(mMake()).get();
    T* result = mIdle.back();
    mIdle.pop_back();
    return result;
  }

  void release(T* object) {
    std::scoped_lock guard(mMutex);
    if (!object || std::find(mIdle.begin(), mIdle.end(), object) != mIdle.end())
      throw std::invalid_argument("bad release");
    mIdle.push_back(object);
    mSignal.notify_one();
  }

 private:
  std::function<std::unique_ptr<T>()> mMake;
  std::size_t mMax;
  std::mutex mMutex;
  std::condition_variable mSignal;
  std::vector<std::unique_ptr<T>> mOwned;
  std::vector<T*> mIdle;
};
}  // namespace poolbook::step3
