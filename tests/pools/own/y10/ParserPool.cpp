#include "ParserPool.h"

#include <cstddef>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <utility>

ParserPool::ParserPool(std::size_t maxSize) : m_maxSize(maxSize) {}

Parser* ParserPool::obtain() {
  {
    std::lock_guard<std::mutex> lock(m_mutex);
    if (!m_idle.empty()) {
      Parser* p = m_idle.back();
      m_idle.pop_back();
      return p;
    }
    if (m_all.size() >= m_maxSize) throw std::runtime_error("ParserPool exhausted");
  }
  // Construction is expensive, so keep it out of the critical section.
  auto fresh = std::make_unique<Parser>();
  std::lock_guard<std::mutex> lock(m_mutex);
  m_all.push_back(std::move(fresh));
  return m_all.back().get();
}

void ParserPool::recycle(Parser* parser) {
  std::lock_guard<std::mutex> lock(m_mutex);
  m_idle.push_back(parser);
}
