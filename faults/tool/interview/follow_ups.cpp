// The connection pool, and what is asked about it next.
#include "interview/topic.hpp"

namespace poolbook::interview {
namespace {

template <Capabilities any>
bool offers(const Recognised& pool) {
  return (pool.habits.capabilities & any) != 0;
}

constexpr std::string_view kWatchRequest =
    "I need to see connections come and go. Derive them from this empty class, and keep each "
    "behind a pointer:";
constexpr std::string_view kWatchCalls =
    "#include <poolbook/object.hpp>\nstruct Connection : poolbook::Object {};";

}  // namespace

const Topic& opening() {
  static const Topic kOpening{
      .name = "pool",
      .title = "A blocking pool",
      .question =
          "Opening a database connection is slow, and the server allows only so many. "
          "Write a pool that many threads can share. Its constructor takes the cap. A "
          "caller who finds every connection in use waits for one.",
      .request = "I need a pool to call, with an acquire that waits when all are in use. Such as:",
      .calls =
          "explicit ConnectionPool(std::size_t cap);\nConnection* acquire();\n"
          "void release(Connection* connection);",
      .fits = [](const Recognised& pool) { return pool.when_full != WhenFull::refuses; },
      .faults = {"overload", "churn", "data-race", "spurious-wakeup", "stolen-wakeup"},
      .idea =
          "One mutex guards the idle list and the count. Wait in a loop until a connection is "
          "idle or there is room for one, and notify when one comes back.",
      .aloud =
          "A connection is idle or has one holder, and the total never passes the cap. I "
          "test again after each wakeup, since it may be spurious or come too late.",
      .clarifications = {
          {"What is a connection?", "Stub it: `struct Connection {};` will do."},
          {"Which names and types do you want?",
           "Yours. Lend a pointer, a smart pointer or a handle. I ignore a main()."},
          {"What does a connection cost?",
           "Say 50 ms to open and 2 ms to use. The server refuses any past the cap, and counts "
           "each from the start of its constructor to the end of its destructor."},
          {"Do I open them at the start, or on demand?", "Either."},
          {"How long may a caller wait?",
           "For ever, until I ask for a timeout. It must sleep, and not poll."},
          {"Must waiters be served in order?", "Not until I ask for that."},
          {"Can connecting fail, or a caller misbehave?",
           "Not until I say so. The pool outlives its callers."}}};
  return kOpening;
}

std::span<const Topic> follow_ups() {
  static const std::vector<Topic> kFollowUps{
      {.name = "timeout",
       .title = "A timeout",
       .question = "A holder hangs, and every caller hangs behind it. Let a caller give up after "
                   "a timeout, no sooner and no later. Throw, or return nothing.",
       .request = "I found no timeout. Let the call that lends take one, such as:",
       .calls = "Connection* acquire(std::chrono::milliseconds timeout);",
       .fits = offers < kTimeout | kOwnTimeout >,
       .faults = {"exhaustion"},
       .idea = "Fix one deadline as the call begins. When it comes, look once more before you "
               "give up.",
       .aloud = "A timeout turns a hang into an error. It is one deadline on the steady clock, "
                "however often the caller wakes."},
      {.name = "owner-only",
       .title = "Owner-only release",
       .question = "A buggy caller releases a connection again, perhaps when somebody else has it "
                   "by then. Let only its present borrower give it back. Ignore any other "
                   "release, or throw.",
       .request = "Keep acquire and release to one handle each. If that is a ticket, let it lead "
                  "to its connection:",
       .calls = "Connection* Ticket::operator->() const;\nvoid release(Ticket ticket);",
       .faults = {"double-release", "stale-release"},
       .idea = "A pointer cannot tell one loan from the next. Record who has each connection, or "
               "give each loan a number of its own.",
       .aloud = "A set of lent pointers stops a double release, but not a stale one. A thread id "
                "stops both, until work moves between threads."},
      {.name = "leases",
       .title = "Leases",
       .question = "A caller throws before it releases. Make that harmless: let acquire return "
                   "something that gives back by itself. If that can be moved, it may end up on "
                   "another thread.",
       .request = "What acquire returns does not give back when it is destroyed. Return a smart "
                  "pointer with a deleter, or a class such as:",
       .calls = "Lease acquire();\nLease::~Lease();\nConnection* Lease::operator->() const;",
       .fits = offers<kLeases>,
       .faults = {"leak", "double-release", "stale-release"},
       .idea = "Give back in a destructor. A lease is empty once it has been moved from, and "
               "gives back what it holds before it is assigned over.",
       .aloud = "The lease is the loan: it cannot be forgotten, and it cannot be given back "
                "twice. The pool must outlive it."},
      {.name = "leak-detection",
       .title = "Leak detection",
       .question = "Somebody keeps a connection for ever. Add `std::size_t "
                   "overdue(std::chrono::milliseconds age)`: how many loans have lasted longer "
                   "than that. Any thread may call it. It takes nothing back.",
       .request = "I need this public member of the pool:",
       .calls = "std::size_t overdue(std::chrono::milliseconds age);",
       .fits = offers<kOverdue>,
       .faults = {"overdue-loans"},
       .idea = "Note the time as a loan begins, after any wait, and strike it off as the loan "
               "ends. Count under the lock.",
       .aloud = "I report an old loan and never take it back, since its holder may still be "
                "using it. In production I would record where it began, too."},
      {.name = "failing-make",
       .title = "A failing make",
       .question = "Connecting is slow, and may throw anything. Nobody else may be held up by it, "
                   "and the pool must not shrink. So that I can cause that, include "
                   "<poolbook/object.hpp> and write `struct Connection : poolbook::Object`.",
       .request = kWatchRequest,
       .calls = kWatchCalls,
       .fits = offers<kWatched>,
       .faults = {"failing-make", "slow-hook"},
       .idea = "Count the slot under the lock, and connect outside it. If that throws, undo the "
               "count and wake a waiter.",
       .aloud = "I reserve a slot, and connect unlocked. Whoever frees a slot notifies, even "
                "when no connection comes with it."},
      {.name = "health-checks",
       .title = "Health checks",
       .question = "The server drops connections, idle or not. `poolbook::ping(connection)` says "
                   "whether one that derives from poolbook::Object still works. Never lend a dead "
                   "one. It counts towards the cap until it is destroyed, and connecting again "
                   "may throw.",
       .request = kWatchRequest,
       .calls = kWatchCalls,
       .fits = offers<kWatched>,
       .faults = {"dropped-connection"},
       .idea = "Ping in the acquire that lends. Destroy a dead connection first, then free its "
               "slot, and go on to the next.",
       .aloud = "I check as I lend, because a connection can die while it is idle. The check "
                "only describes the past, so a query can still fail."},
      {.name = "close",
       .title = "Close with waiters",
       .question = "The service shuts down while callers wait. Add `close()`. Those who wait, and "
                   "those who come later, get an error or nothing. Holders can still give back.",
       .request = "I need this public member of the pool:",
       .calls = "void close();",
       .fits = offers<kClose>,
       .faults = {"close-with-waiters", "close-racing-return", "asks-after-close"},
       .idea = "Set a flag under the lock, and wake every waiter. Each waits for a connection or "
               "that flag, and tests the flag first.",
       .aloud = "Closing is one more thing that a waiter waits for, and it is news for all of "
                "them: notify_all."},
      {.name = "first-come",
       .title = "First come, first served",
       .question = "Under load one caller starves, because newcomers keep getting there first. "
                   "Serve callers in the order in which they began to wait.",
       .request = {},
       .calls = {},
       .faults = {"queue-jumping"},
       .idea = "Keep a queue of waiters, which a newcomer joins too. Only its head may take a "
               "connection, and whoever leaves it wakes the next.",
       .aloud = "A condition variable promises no order, so I keep a queue. That bounds the "
                "worst wait, and costs a thread switch for each contended loan."},
      {.name = "idle-expiry",
       .title = "Idle expiry",
       .question = "At night the pool hoards connections. Add a thread that destroys each one "
                   "that has been idle for a minute, down to none: no sooner, and at most two "
                   "minutes late. Make the minute a constant. A connection counts towards the cap "
                   "until its destructor ends.",
       .request = kWatchRequest,
       .calls = kWatchCalls,
       .fits = offers<kWatched>,
       .faults = {"idle-expiry"},
       .idea = "Note the time as a connection comes back. The reaper destroys the old ones, and "
               "then frees their slots. The pool's destructor stops it, and joins it.",
       .aloud = "The reaper touches only what is idle, and sleeps on a condition of its own. I "
                "lend the newest connection first, so that spare ones can grow old."}};
  return kFollowUps;
}

}  // namespace poolbook::interview
