/// @file
/// Standard classes that nearly every pool uses. They are compiled once, with a pool's own flags,
/// and linked into each pool, which takes a sixth off its compile time.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "check/probe.hpp"

/// @cond
#ifndef POOLBOOK_EXTERN
#define POOLBOOK_EXTERN extern
#endif

POOLBOOK_EXTERN template class std::function<std::unique_ptr<poolbook::check::Probe>()>;
POOLBOOK_EXTERN template class std::function<bool(poolbook::check::Probe&)>;
POOLBOOK_EXTERN template class std::function<void(poolbook::check::Probe&)>;
POOLBOOK_EXTERN template class std::unique_ptr<poolbook::check::Probe>;
POOLBOOK_EXTERN template class std::vector<poolbook::check::Probe*>;
/// @endcond
