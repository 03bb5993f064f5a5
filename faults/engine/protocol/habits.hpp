/// @file
/// What is known of a pool in its author's own shape: from its types, and from running it. This is
/// compiled with each such pool, so it includes nothing.
#pragma once

namespace poolbook::protocol {

/// What the compiler says of an adapter. Times are in nanoseconds.
struct Offer {
  bool plain;         ///< It has an acquire() that takes no timeout.
  bool timed;         ///< It has one that does.
  bool tries;         ///< It has try_acquire().
  long long tick;     ///< The unit of that timeout; 0 if it is a bare number.
  long long timeout;  ///< The timeout that the pool was built with; 0 if none was named.
  bool takes_cap;     ///< Its constructor does.
  bool releases;      ///< It has release().
  bool closes;        ///< It has close().
  bool overdue;       ///< Its pool has overdue().
  bool lasts;         ///< The pool is not the adapter's to destroy: a singleton, say.
  bool by_value;      ///< Objects are told apart by value, and not by address.
  bool destructs;     ///< A handle has a destructor, which may give back.
  bool copies;        ///< A handle can be copied.
  bool moves;         ///< It can be moved.
  bool assigns;       ///< It can be assigned.
  bool lets_go;       ///< It has a call that gives back early.
};

/// What a trial does with the pool. All but `closes` have one caller, who is well-behaved.
enum class Experiment {
  drops,   ///< Borrows and drops the handle, until an object comes a second time.
  fills,   ///< Borrows until it gets no more.
  cycles,  ///< Borrows so many and gives them back, twice. Then the pool is destroyed.
  closes,  ///< Closes the pool while it holds an object.
};

/// A pool that lends this many at once is taken to grow.
inline constexpr unsigned kMostLent = 320;
/// The timeout that a trial passes, in the pool's unit.
inline constexpr long long kTrialTicks = 1000;

/// One experiment, and how far it came. It is filled in as it goes, so it outlives a crash.
struct Trial {
  Experiment experiment;  ///< What to do.
  unsigned cap;           ///< What the constructor is given.
  unsigned count;         ///< How many to borrow.
  bool timed;             ///< Whether to pass a timeout even to a pool that needs none.

  Offer offer = {};          ///< The adapter's.
  bool built = {};           ///< The constructor returned.
  unsigned lent = {};        ///< How many objects were lent at once.
  unsigned reused = {};      ///< How many came a second time, after they had gone back.
  bool shared = {};          ///< One was lent while it was held.
  bool refused = {};         ///< An acquire threw, or returned no object.
  bool threw = {};           ///< It threw.
  long long waited = {};     ///< After so many nanoseconds.
  bool waits = {};           ///< An acquire waited, if only for no time.
  bool slow = {};            ///< One that lent an object took time.
  unsigned made_first = {};  ///< How many poolbook::Objects the constructor made.
  bool finished = {};        ///< The caller came to its end.
  bool watchable = {};       ///< Each object is a poolbook::Object that stays where it was made.
  bool freed = {};           ///< The objects went with the pool.
  bool synchronises = {};    ///< The pool used a lock, a semaphore or an atomic.
  bool has_threads = {};     ///< It started a thread.
};

/// What the stories and the referee have to allow for. Times are in nanoseconds.
struct Habits {
  bool own_shape = false;      ///< If not, the rest is unused: the pool has a step's interface.
  unsigned capabilities = 0;   ///< See steps.hpp.
  unsigned fixed_cap = 0;      ///< Its cap, if it cannot be told one.
  unsigned least_cap = 0;      ///< Its constructor is given at least this.
  unsigned largest_cap = 0;    ///< If set, a story with a higher cap is left out.
  long long own_timeout = -1;  ///< When an acquire with no timeout gives up; -1 for never.
  long long tick = 1'000'000;  ///< The unit of the timeout that its acquire takes.
  bool frees = false;          ///< Its objects must go when it does.
  bool close_waits = false;    ///< Its close() waits for what is on loan.

  /// Whether it can be put through a story with this cap.
  bool allows_cap(unsigned long cap) const {
    return fixed_cap != 0 ? cap <= fixed_cap : largest_cap == 0 || cap <= largest_cap;
  }
};

}  // namespace poolbook::protocol
