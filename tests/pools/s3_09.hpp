#pragma once
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <semaphore>
#include <unordered_set>
#include <vector>

// Stands in for Python's id().
struct ObjectId {
  std::uintptr_t value;
  explicit ObjectId(const void* p) : value(reinterpret_cast<std::uintptr_t>(p)) {}
  bool operator==(const ObjectId&) const = default;
};

namespace std {
template <>
struct hash<ObjectId> {
  size_t operator()(const ObjectId& id) const noexcept { return hash<uintptr_t>{}(id.value >> 3); }
};
}  // namespace std

template <typename T>
class Pool {
  std::function<std::unique_ptr<T>()> make;
  std::counting_semaphore<4096> permits;
  std::mutex books;
  std::vector<std::unique_ptr<T>> made;
  std::vector<T*> idle;
  std::unordered_set<ObjectId> busy;

 public:
  Pool(std::function<std::unique_ptr<T>()> make, std::size_t max_size)
      : make(std::move(make)), permits(static_cast<std::ptrdiff_t>(max_size)) {}

  T* acquire() {
    permits.acquire();
    std::scoped_lock lock(books);
    if (idle.empty()) {
      made.push_back(make());
      idle.push_back(made.back().get());
    }
    T* object = idle.back();
    idle.pop_back();
    busy.emplace(object);
    return object;
  }

  void release(T* object) {
    {
      std::scoped_lock lock(books);
      if (busy.erase(ObjectId(object)) == 0) return;
      idle.push_back(object);
    }
    permits.release();
  }
};
