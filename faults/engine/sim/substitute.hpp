/// @file
/// Makes ordinary code run in the simulator. Include it before anything else.
///
/// After this header, `std::mutex` is spelled `std::poolbook_mutex` by the preprocessor, and that
/// names the simulated type. A variable that happens to be called `mutex` is renamed too, all its
/// uses alike, which does no harm. The order below is the whole trick.
#pragma once

// 1. Every standard header that declares or uses a name which is about to change. A later
//    `#include <mutex>` then finds its guard set, and does nothing. The few in sim/late/ are left
//    out, because even precompiled they would add a fifth to every pool's compile time. Put that
//    folder on the include path, or include them before this header.
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <semaphore>
#include <shared_mutex>
#include <stop_token>
#include <thread>

// 2. The simulator, in real names.
#include "sim/atomic_step.hpp"
#include "sim/condition.hpp"
#include "sim/engine.hpp"
#include "sim/lock.hpp"
#include "sim/permits.hpp"
#include "sim/standard/real.hpp"

// 3. The renaming.
#include "sim/renames.hpp"

// 4. The simulated types, which so get the new names.
#include "sim/standard/atomic.hpp"
#include "sim/standard/atomic_functions.hpp"
#include "sim/standard/chrono.hpp"
#include "sim/standard/condition_variable.hpp"
#include "sim/standard/mutex.hpp"
#include "sim/standard/semaphore.hpp"
#include "sim/standard/thread.hpp"

// 5. Their place in `std`.
namespace std {
using namespace ::poolbook::sim::standard;
namespace chrono {
using namespace ::poolbook::sim::standard::clocks;
}
}  // namespace std
