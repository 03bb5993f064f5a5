/// @file
/// Chance that is the same on every machine and standard library.
#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>

namespace poolbook::drill {

/// The answer that `seed` gives to `question`. No draw depends on which others were made.
constexpr std::uint64_t draw(std::uint64_t seed, std::string_view question) {
  // SplitMix64's step, once for each byte.
  for (const char letter : question) {
    seed += 0x9e3779b97f4a7c15U + static_cast<unsigned char>(letter);
    seed = (seed ^ (seed >> 30U)) * 0xbf58476d1ce4e5b9U;
    seed = (seed ^ (seed >> 27U)) * 0x94d049bb133111ebU;
    seed ^= seed >> 31U;
  }
  return seed;
}

/// One of `options`, of which there must be some.
auto pick(const auto& options, std::uint64_t seed, std::string_view question) {
  return *std::next(options.begin(), static_cast<long>(draw(seed, question) % options.size()));
}

}  // namespace poolbook::drill
