// What a learner's file holds along the way.
#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "support/edit.hpp"
#include "workbook/course.hpp"

namespace poolbook::test {

inline std::string starter_text(int step) { return read_file(workbook::starter(step).path); }

// Replaces everything from the first `from` up to the next `until`, which stays.
inline void rewrite(std::string& text, std::string_view from, std::string_view until,
                    std::string_view with) {
  const std::size_t start = text.find(from);
  const std::size_t end = text.find(until, start);
  if (end == std::string::npos) throw std::logic_error("nothing to edit at " + std::string(from));
  text.replace(start, end - start, with);
}

inline void write_lease(std::string& text) {
  rewrite(text, "Lease(Lease&& other)", "~Lease", R"(
    Lease(Lease&& other) noexcept
        : pool_(other.pool_), object_(std::exchange(other.object_, nullptr)) {}
    Lease& operator=(Lease&& other) noexcept {
      if (this == &other) return *this;
      release();
      pool_ = other.pool_;
      object_ = std::exchange(other.object_, nullptr);
      return *this;
    }
    )");
  rewrite(text, "pool_->give_back", "}",
          "if (object_) pool_->give_back(std::exchange(object_, nullptr)); ");
}

inline void write_timeout(std::string& text) {
  rewrite(text, "/*timeout*/", "std::unique_lock", R"(timeout) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    )");
  rewrite(text, "while (idle_.empty()", "if (idle_.empty()) add", R"(
    const bool room = available_.wait_until(
        lock, deadline, [&] { return !idle_.empty() || total_ < max_size_; });
    --waiting_;
    if (!room) throw std::runtime_error("timed out");
    )");
}

inline void write_health(std::string& text) {
  rewrite(text, "if (idle_.empty()) add", "if", R"(
    while (!idle_.empty() && !healthy(*idle_.back())) {
      discard_locked(idle_.back());
      idle_.pop_back();
    }
    )");
  rewrite(text, "idle_.push_back(object);", "available_", R"(
    wiped(*object) ? idle_.push_back(object) : discard_locked(object);
    )");
  rewrite(text, "void add_object_locked", "void", R"(
  bool healthy(T& object) const {
    try { return lifecycle_.validate(object); } catch (...) { return false; }
  }
  bool wiped(T& object) const {
    try { lifecycle_.reset(object); } catch (...) { return false; }
    return true;
  }
  void discard_locked(T* object) {
    std::erase_if(all_, [&](const auto& owned) { return owned.get() == object; });
    --total_;
  }
  )");
}

// Unlike the reference, this goes on counting objects, and drops the lock around each hook.
inline void write_unlocked_hooks(std::string& text) {
  rewrite(text, "while (!idle_.empty() && !healthy", "borrowed_.insert", R"(
    T* object = nullptr;
    if (idle_.empty()) ++total_;
    while (!object && !idle_.empty()) {
      object = idle_.back();
      idle_.pop_back();
      lock.unlock();
      if (!healthy(*object)) destroy(std::exchange(object, nullptr));
      lock.lock();
      if (!object && !idle_.empty()) free_place_locked();
    }
    if (!object) object = make_unlocked(lock);
    )");
  rewrite(text, "void give_back", "// TODO (part 4)", R"(
  void give_back(T* object) noexcept {
    const bool usable = wiped(*object);
    std::unique_lock lock(mutex_);
    borrowed_.erase(object);
    if (usable) {
      idle_.push_back(object);
      available_.notify_one();
      return;
    }
    lock.unlock();
    destroy(object);
    lock.lock();
    free_place_locked();
  }
  )");
  rewrite(text, "void discard_locked", "const Lifecycle lifecycle_", R"(
  void destroy(T* object) {
    std::unique_ptr<T> doomed;
    std::lock_guard lock(mutex_);
    for (auto& owned : all_) {
      if (owned.get() == object) doomed = std::move(owned);
    }
    std::erase(all_, nullptr);
  }
  void free_place_locked() {
    --total_;
    available_.notify_one();
  }
  T* make_unlocked(std::unique_lock<std::mutex>& lock) {
    lock.unlock();
    std::unique_ptr<T> made;
    try { made = lifecycle_.make(); } catch (...) {}
    lock.lock();
    if (made) return all_.emplace_back(std::move(made)).get();
    free_place_locked();
    throw std::runtime_error("make failed");
  }
  )");
}

// Step 4's starter, with its first `parts` parts done.
inline std::string step4_after(std::size_t parts) {
  constexpr std::array kParts{write_lease, write_timeout, write_health, write_unlocked_hooks};
  std::string text = starter_text(4);
  for (std::size_t part = 0; part < parts; ++part) kParts.at(part)(text);
  return text;
}

}  // namespace poolbook::test
