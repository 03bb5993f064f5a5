/// @file
/// What to pass to the functions that build a pool.
#pragma once

#include <string>
#include <vector>

#include "recognise/calls.hpp"
#include "recognise/vocabulary.hpp"

namespace poolbook::recognise {

/// Writes arguments as C++, in which `cap` is the story's cap and `timeout` is kOwnSeconds.
/// Each function throws Question for a parameter that it has nothing for.
class Arguments {
 public:
  /// The timeout that a pool is built with, if it wants one.
  static constexpr int kOwnSeconds = 2;

  /// For the classes in `all`.
  Arguments(const Declarations& all, const Names& names) : all_(&all), names_(&names) {}

  /// The arguments of a function that builds the pool or sets it up, with commas.
  std::string list_for(const Function& function);
  /// An expression that makes a new object, as a `handle`.
  std::string new_object(const Type& handle) const;

  bool uses_cap = false;  ///< Whether any so far has been given the cap.
  int timeouts = 0;       ///< How many have been given `timeout`.
  std::string limit;      ///< The name of one that was given the cap, and says "at most".

 private:
  std::vector<std::string> values_for(const std::vector<Slot>& slots, const std::string& owner);
  std::vector<Role> roles_of(const std::vector<Slot>& slots) const;
  std::string number_for(const Slot& slot, Role role);
  std::string value_for(const Slot& slot);
  std::string settings(const Class& type);
  std::string plain_value(const Type& type) const;

  const Declarations* all_;
  const Names* names_;
  int depth_ = 0;
};

}  // namespace poolbook::recognise
