/// @file
/// Checks a pool. The command line, the tests, grading and the book all come through here.
///
/// Every function throws NoVerdict, with the cause, where there can be none, and Cancelled once its
/// stop token is triggered. All may be called from several threads at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "driver/compile.hpp"
#include "driver/token.hpp"
#include "driver/trace.hpp"
#include "protocol/fault.hpp"
#include "protocol/results.hpp"

namespace poolbook {

/// The deepest search that may be asked for.
inline constexpr int kDeepestBound = 6;

/// What to check, and how.
struct Request {
  /// The faults and properties to run, in this order. Empty: all that belong to the step.
  std::vector<std::string> only = {};
  int bound = kDefaultBound;      ///< How many disturbances a schedule may have.
  std::uint64_t seed = 1;         ///< For the properties.
  Detail detail = Detail::story;  ///< How much a trace shows.
  std::stop_token stop = {};      ///< Cancels the run.
  /// Hears of each check as it ends, in no set order, and one call at a time.
  std::function<void(const Check&)> on_check = nullptr;
  /// Whether the search skips states that it has seen. Without that it is slower, and no surer.
  bool reduced = true;
  std::vector<std::string> require = {};  ///< Faults that are required on top of the usual ones.
};

/// The fault called `name`, among those for `step`. Throws NoVerdict, listing them, if there is
/// none.
const FaultInfo& fault_called(const std::string& name, int step = kTuned);

/// Compiles `file` if need be, and checks it.
Report run(const PoolFile& file, const Request& request = {});

/// Checks a pool that is compiled already. A fault of the machine gets no second try.
Report run_compiled(const CompiledPool& pool, const Request& request);

/// Repeats the one run that `token` names. With `debugger`, under gdb, which stops at the break.
Report replay(const PoolFile& file, const Token& token, Detail detail = Detail::story,
              bool debugger = false);

/// One thing that may happen next, as data.
struct NextMove {
  protocol::Move move;        ///< What.
  protocol::ThreadId thread;  ///< To whom, if to anybody.
};

/// Where a run stands after some choices.
struct Position {
  std::vector<Event> trace;          ///< What has happened so far.
  std::vector<std::string> options;  ///< What may happen next. Empty: the run is over.
  std::optional<Break> failure;      ///< If it ended in a break.
  std::vector<NextMove> moves = {};  ///< The same options, as data.
  std::uint64_t state = 0;  ///< Equal for two positions with the same futures. 0 once it is over.
};

/// Follows the choices in `token`, which names a fault, and stops at the next one.
Position play(const CompiledPool& pool, const Token& token, Detail detail = Detail::story);

/// The pool's members as it is built for the run that `token` names. A trace has only their
/// changes.
std::vector<Variable> members_at_start(const CompiledPool& pool, const Token& token);

}  // namespace poolbook
