/// @file
/// The book's buffer pool.
#include "docs/examples/buffer_pool.hpp"

#include "rig.hpp"

namespace poolbook::tuned_test {
namespace {

TEST(BufferPool, LendsTheSameMemoryAgainEmpty) {
  auto pool = examples::make_buffer_pool(1024, 1);
  const char* memory = nullptr;
  {
    const auto buffer = pool.acquire(0ms);
    buffer->assign(1024, 'x');
    memory = buffer->data();
  }
  const auto buffer = pool.acquire(0ms);
  EXPECT_THAT(*buffer, IsEmpty());
  EXPECT_EQ(buffer->data(), memory);
  EXPECT_EQ(pool.stats().creations, 1U);
}

TEST(BufferPool, DropsABufferThatGrewOrWasMovedFrom) {
  auto pool = examples::make_buffer_pool(1024, 1);
  pool.acquire(0ms)->resize(4096);
  EXPECT_EQ(pool.stats().idle, 0U);
  const examples::Buffer taken = std::move(*pool.acquire(0ms));
  EXPECT_EQ(pool.stats().idle, 0U);
  EXPECT_GE(pool.acquire(0ms)->capacity(), 1024U);
}

}  // namespace
}  // namespace poolbook::tuned_test
