/// @file
/// What each member of a pool counts, as a run with one caller and no fault shows it. So a member
/// is known by what it does, and not by its name.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "diagnose/history.hpp"

namespace poolbook::diagnose {

/// What can be counted from outside a pool.
enum class Quantity { alive, held, idle };

/// A member rises and falls with a quantity, or against it.
struct Meaning {
  Quantity quantity;  ///< Which.
  int sign;           ///< 1 or -1.
};

/// By how much `call` moved member `name`.
long long net_change(const History& run, const Call& call, const std::string& name);
/// By how much it moved that beyond what `meaning` asks.
long long drift(const History& run, const Call& call, const std::string& name, Meaning meaning);

/// One number, or the size of one list.
struct Counter {
  Sort sort = Sort::number;            ///< Which of those.
  bool moves = false;                  ///< Whether a call ever left it changed.
  std::vector<Meaning> meanings = {};  ///< All that it followed throughout.
  const Location* suspect = nullptr;   ///< If it followed nothing: where it first went astray.

  /// Whether it follows `quantity`.
  bool follows(Quantity quantity) const {
    return std::ranges::count(meanings, quantity, &Meaning::quantity) > 0;
  }
  /// Whether it is a list of what is idle.
  bool is_idle_list() const { return sort == Sort::list && follows(Quantity::idle); }
};

/// The counters of `run`, by name. A suspect is one of the lines of `broken`, or null.
std::map<std::string, Counter> counters_of(const History& run, const Record& broken);

}  // namespace poolbook::diagnose
