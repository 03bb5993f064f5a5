/// @file
/// Does several things at once.
#pragma once

#include <cstddef>
#include <functional>

namespace poolbook {

/// How many cores to use: `$POOLBOOK_JOBS`, or else all that this process may run on.
std::size_t cores();

/// Calls `work` with each number below `count`, lowest first, on a thread per core. After a throw
/// it starts no more, and rethrows that of the lowest number, so the error is the same every time.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace poolbook
