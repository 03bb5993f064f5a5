/// @file
/// Example: a pool of large byte buffers.
#pragma once

#include <cstddef>
#include <memory>
#include <poolbook/pool.hpp>
#include <vector>

namespace poolbook::examples {

// [buffer_pool]
/// What is worth keeping is its capacity: memory that the kernel has already mapped.
using Buffer = std::vector<char>;

/// Lends at most `max_size` empty buffers, each with room for `bytes`.
inline Pool<Buffer> make_buffer_pool(std::size_t bytes, std::size_t max_size) {
  const auto make = [bytes] {
    auto buffer = std::make_unique<Buffer>();
    buffer->reserve(bytes);
    return buffer;
  };
  // Too large, and one huge message pins its memory for good. Too small, and it was moved from.
  const auto right_size = [bytes](Buffer& buffer) {
    return buffer.capacity() >= bytes && buffer.capacity() / 2 <= bytes;
  };
  // The old bytes stay in memory. If they are secret, overwrite them here.
  const auto reset = [](Buffer& buffer) { buffer.clear(); };

  return {{.make = make, .validate = right_size, .reset = reset},
          max_size,
          {.waiter_policy = WaiterPolicy::barging,  // loans are short; a hand-off would cost more
           .validate_on_borrow = Validation::none,  // memory does not die while idle
           .validate_on_return = true}};
}
// [buffer_pool]

}  // namespace poolbook::examples
