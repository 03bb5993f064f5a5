/// @file
/// The real pools, unchanged, compiled to run in virtual time.
#pragma once

// The renaming comes first.
#include "lab/model/slow_wakeup.hpp"

// Then the pools.
#include "1_reuse/pool.hpp"
#include "2_bound/pool.hpp"
#include "3_track/pool.hpp"
#include "4_lease/pool.hpp"
#include "poolbook/pool.hpp"
