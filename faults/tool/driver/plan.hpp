/// @file
/// Which faults a compiled pool is put through, and which of them it must survive.
#pragma once

#include <string>
#include <vector>

#include "driver/compile.hpp"
#include "protocol/fault.hpp"

namespace poolbook {

/// The faults of a step or, for a pool in its own shape, of what it offers.
class Plan {
 public:
  /// `also` are required on top of the usual ones. Throws NoVerdict if one of those is no fault, or
  /// cannot be run.
  explicit Plan(const CompiledPool& pool, std::vector<std::string> also = {});

  /// Those that a whole check shows, in order.
  std::vector<const FaultInfo*> faults() const;
  /// Whether the pool must survive `fault`.
  bool is_required(const FaultInfo& fault) const;
  /// The names of those that it must survive, and can meet.
  std::vector<std::string> required() const;
  /// The stories of `fault` that suit it.
  std::vector<StoryInfo> stories_of(const FaultInfo& fault) const;
  /// Whether any story of `fault` is run.
  bool can_happen(const FaultInfo& fault) const;

 private:
  int step_;
  Capabilities capabilities_;
  protocol::Habits habits_;
  std::vector<std::string> also_;
};

}  // namespace poolbook
