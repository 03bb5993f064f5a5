/// @file
/// The real pools, unchanged. Inside simulate() they run in virtual time.
#pragma once

#include "1_reuse/pool.hpp"
#include "2_bound/pool.hpp"
#include "3_track/pool.hpp"
#include "4_lease/pool.hpp"
#include "poolbook/pool.hpp"
