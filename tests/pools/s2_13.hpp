#pragma once
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

/* Written the way we did it with pthreads last term. */
template <class T>
class Pool {
  std::function<std::unique_ptr<T>()> m_make;
  std::size_t m_limit, m_count = 0;
  std::vector<std::unique_ptr<T>> m_all;
  std::deque<T*> m_free;
  std::mutex m_lock;
  std::condition_variable_any m_cond;

 public:
  Pool(std::function<std::unique_ptr<T>()> make, std::size_t max_size)
      : m_make(make), m_limit(max_size) {}

  T* acquire() {
    T* p;
    m_lock.lock();
    while (m_free.empty() && m_count == m_limit) m_cond.wait(m_lock);
    if (!m_free.empty()) {
      p = m_free.front();
      m_free.pop_front();
      m_lock.unlock();
      return p;
    }
    m_count++;
    m_lock.unlock();

    std::unique_ptr<T> fresh = m_make();
    p = fresh.get();

    m_lock.lock();
    m_all.push_back(std::move(fresh));
    m_lock.unlock();
    return p;
  }

  void release(T* p) {
    m_lock.lock();
    m_free.push_back(p);
    m_lock.unlock();
    m_cond.notify_one();
  }
};
