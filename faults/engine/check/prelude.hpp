/// @file
/// Everything that is compiled before a pool file. It is precompiled once per compiler.
#pragma once

// Headers that pools often use. They are here only so that they need not be read again.
#include <algorithm>
#include <array>
#include <deque>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <optional>
#include <queue>
#include <set>
#include <stack>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "check/adapter.hpp"
#include "check/instances.hpp"
#include "sim/substitute.hpp"
