/// @file
/// The numbers that a lab takes, and their limits.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace poolbook::lab {

/// One number that a user may set.
struct Flag {
  std::string_view name;            ///< Without its dashes. That of a time ends in its unit.
  std::string_view help;            ///< What it is.
  double initial;                   ///< Its default.
  double least;                     ///< The lowest value allowed.
  double most;                      ///< The highest.
  std::chrono::nanoseconds unit{};  ///< Of a time. Zero: it is a whole number.
};

/// The flag that every lab has.
inline constexpr Flag kSeed{"seed", "Seeds every random draw", 1, 0, UINT32_MAX};

/// "1 to 20000".
std::string range_of(const Flag& flag);

/// The value of each flag, for one run of a lab.
class Settings {
 public:
  /// Throws std::invalid_argument unless `text` is a number that `flag` allows.
  void set(const Flag& flag, std::string_view text);

  /// The value as it was typed, or else the default.
  double operator[](const Flag& flag) const {
    const auto found = values_.find(flag.name);
    return found != values_.end() ? found->second : flag.initial;
  }
  /// The value of a flag that is a whole number.
  std::size_t count(const Flag& flag) const;
  /// The value of a flag that is a time.
  std::chrono::nanoseconds time(const Flag& flag) const;

 private:
  std::map<std::string_view, double> values_;
};

/// Refuses a combination of flags: throws std::invalid_argument if `amount` is above `limit`.
/// `what` names the amount in the plural, and `flags` are those that would lower it.
void require_at_most(double amount, double limit, std::string_view what, std::string_view flags);

/// The most requests that one lab may serve, in all its runs together.
inline constexpr double kMostRequests = 1'000'000;

}  // namespace poolbook::lab
