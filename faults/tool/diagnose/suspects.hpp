/// @file
/// The mistakes that find_cause() looks for. Each gives a finding only if the run shows it.
#pragma once

#include <optional>

#include "diagnose/diagnose.hpp"
#include "diagnose/history.hpp"

namespace poolbook::diagnose {

/// A finding, or none.
using Found = std::optional<Finding>;

Found race(const History& run);           ///< What each side of a race held.
Found held_lock(const History& run);      ///< Why a lock that somebody needs is not let go.
Found wrong_release(const History& run);  ///< A release of no loan, which the pool acted on.
Found still_listed(const History& run);   ///< A loan that never left the idle list.
Found still_lent(const History& run);     ///< A release that left no mark.
Found destroyed(const History& run);      ///< A use of what is gone.
Found null_made(const History& run);      ///< A null from make, taken for an object.
Found unclean(const History& run);        ///< A hook that did not run, or was not heeded.
Found dropped(const History& run);        ///< A healthy object, destroyed on its way back.
Found skipped_test(const History& run);   ///< A waiter that went on without looking.
Found late(const History& run);           ///< A wait that outlasts its timeout.
Found lost_signal(const History& run);    ///< A semaphore that was not given its permit back.
/// A sleeper that would go on, if only it were woken.
Found lost_wakeup(const History& run, const Experiments& experiments);
/// A wrong decision to sleep, make or give up: whether the counts were wrong, or the test of them.
Found wrong_decision(const History& run, const Experiments& experiments);

}  // namespace poolbook::diagnose
