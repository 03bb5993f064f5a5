/// @file
/// What the benchmark measures, and the name of each measurement.
#pragma once

#include <array>
#include <cstddef>
#include <string>

namespace poolbook::bench {

/// How many threads share a pool of what size.
struct Shape {
  int threads;
  std::size_t cap;
};

inline constexpr std::array<Shape, 4> shapes{{{1, 8}, {2, 8}, {8, 8}, {16, 4}}};

/// The caps at which one thread borrows from a full pool.
inline constexpr std::array<std::size_t, 4> caps{10, 100, 1'000, 10'000};

/// The amounts of work in a constructor, and the shapes in which `new` is tried with each.
inline constexpr std::array work_steps{0, 8, 32, 128, 512, 2048};
inline constexpr std::array break_even_shapes{shapes[0], shapes[2]};

/// The size of a buffer that one thread fills, once for each loan.
struct BufferSize {
  std::size_t bytes;
};

inline constexpr std::array<BufferSize, 4> buffer_sizes{{{256}, {64 << 10}, {1 << 20}, {64 << 20}}};

namespace names {
inline constexpr auto plain_new = "new";
inline constexpr auto step2 = "step2";
inline constexpr auto step3 = "step3";
inline constexpr auto step4 = "step4";
inline constexpr auto poco = "poco";
inline constexpr auto soci = "soci";
inline constexpr auto tuned = "tuned";
inline constexpr auto barging = "tuned-barging";
inline constexpr auto fifo = "tuned-fifo";
inline constexpr auto no_hooks = "tuned-no-hooks";
inline constexpr auto all_on = "tuned-all-on";
inline constexpr auto full_lifo = "full-lifo";
inline constexpr auto full_fifo = "full-fifo";
inline constexpr auto fresh_buffer = "fresh-buffer";
inline constexpr auto pooled_buffer = "pooled-buffer";

inline std::string costly_new(int steps) { return "new+" + std::to_string(steps); }
}  // namespace names

inline std::string label(Shape shape) {
  return std::to_string(shape.threads) + "/" + std::to_string(shape.cap);
}

inline std::string label(BufferSize size) { return std::to_string(size.bytes); }

/// The name of one measurement. A column is a Shape or a BufferSize.
template <class Column>
std::string label(const std::string& contender, Column column) {
  return contender + "/" + label(column);
}

}  // namespace poolbook::bench
