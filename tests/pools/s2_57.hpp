#pragma once
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

template <typename T>
class Pool {
 public:
  Pool(std::function<std::unique_ptr<T>()> make, std::size_t max_size)
      : create(make), capacity(max_size) {}

  T* acquire() {
    std::unique_lock<std::mutex> lock(mtx);
    if (freeList.empty() && allObjects.size() >= capacity) {
      cv.wait(lock);
    }
    if (!freeList.empty()) {
      T* obj = freeList.back();
      freeList.pop_back();
      return obj;
    }
    allObjects.push_back(create());
    return allObjects.back().get();
  }

  void release(T* obj) {
    std::unique_lock<std::mutex> lock(mtx);
    freeList.push_back(obj);
    cv.notify_one();
  }

 private:
  std::function<std::unique_ptr<T>()> create;
  std::size_t capacity;
  std::vector<std::unique_ptr<T>> allObjects;
  std::vector<T*> freeList;
  std::mutex mtx;
  std::condition_variable cv;
};
