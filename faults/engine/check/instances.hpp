/// @file
/// Standard classes that nearly every pool uses. They are compiled once, with a pool's own flags,
/// and linked into each pool, which takes up to a third off its compile time.
#pragma once

#include <functional>
#include <memory>
#include <unordered_set>
#include <vector>

#include "check/probe.hpp"

/// @cond
#ifndef POOLBOOK_EXTERN
#define POOLBOOK_EXTERN extern
#endif

namespace poolbook::check {
using Owned = std::unique_ptr<Probe>;
using Owners = std::vector<Owned>;
}  // namespace poolbook::check

POOLBOOK_EXTERN template class std::function<poolbook::check::Owned()>;
POOLBOOK_EXTERN template class std::function<bool(poolbook::check::Probe&)>;
POOLBOOK_EXTERN template class std::function<void(poolbook::check::Probe&)>;
POOLBOOK_EXTERN template class std::unique_ptr<poolbook::check::Probe>;
POOLBOOK_EXTERN template class std::vector<poolbook::check::Probe*>;
POOLBOOK_EXTERN template class std::unordered_set<poolbook::check::Probe*>;

// Member by member, because the ones that copy would not compile.
POOLBOOK_EXTERN template void poolbook::check::Owners::push_back(poolbook::check::Owned&&);
POOLBOOK_EXTERN template void poolbook::check::Owners::pop_back();
POOLBOOK_EXTERN template poolbook::check::Owned& poolbook::check::Owners::back();
POOLBOOK_EXTERN template bool poolbook::check::Owners::empty() const;
POOLBOOK_EXTERN template std::vector<poolbook::check::Owned>::~vector();
/// @endcond
