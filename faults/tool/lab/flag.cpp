#include "lab/flag.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <stdexcept>

namespace poolbook::lab {

std::string range_of(const Flag& flag) { return fmt::format("{} to {}", flag.least, flag.most); }

void Settings::set(const Flag& flag, std::string_view text) {
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool parsed = error == std::errc() && stop == text.data() + text.size();
  const bool whole = flag.unit.count() == 0;
  const bool in_range = value >= flag.least && value <= flag.most;  // false for NaN
  if (!parsed || !in_range || (whole && value != std::floor(value))) {
    throw std::invalid_argument(fmt::format("--{} takes a {} from {}, not '{}'", flag.name,
                                            whole ? "whole number" : "number", range_of(flag),
                                            text));
  }
  values_[flag.name] = value;
}

std::size_t Settings::count(const Flag& flag) const {
  return static_cast<std::size_t>((*this)[flag]);
}

std::chrono::nanoseconds Settings::time(const Flag& flag) const {
  return std::chrono::round<std::chrono::nanoseconds>((*this)[flag] * flag.unit);
}

void require_at_most(double amount, double limit, std::string_view what, std::string_view flags) {
  if (amount <= limit) return;
  throw std::invalid_argument(
      fmt::format("these flags ask for {:.0f} {}, and the limit is {:.0f}:\n  lower {}", amount,
                  what, limit, flags));
}

}  // namespace poolbook::lab
