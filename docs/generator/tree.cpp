#include "generator/tree.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "report/words.hpp"

namespace poolbook::book {
namespace {

// In branches: the engine takes long to be sure that a loop is endless.
constexpr std::size_t kCostOfLoop = 20;

// A few turns of an endless loop show it as well as a thousand.
void cut_loop(std::vector<Event>& trace, std::size_t old_rows) {
  constexpr std::size_t kMostLoopRows = 40;
  const std::size_t kept = old_rows + kMostLoopRows;
  if (trace.size() <= kept) return;
  trace.erase(trace.begin() + static_cast<std::ptrdiff_t>(kept), trace.end() - 1);
  trace[kept - 1].text = "goes on like this";
}

using Values = std::map<std::string, Variable>;

Values values_after(const std::vector<Event>& rows) {
  Values values;
  for (const Event& row : rows) {
    for (const Variable& variable : row.variables) values[variable.name] = variable;
  }
  return values;
}

// What `trace` adds to `before`, which is the same run one choice earlier. A change to a member is
// told with a nearby row, so one that ended `before` may since have moved to another.
std::vector<Event> news(const std::vector<Event>& before, const std::vector<Event>& trace) {
  const auto deed = [](const Event& row) { return std::tie(row.thread, row.text, row.time); };
  const auto first = std::ranges::mismatch(before, trace, {}, deed, deed).in2;
  Values known = values_after(before);
  Values values = values_after({trace.begin(), first});
  std::vector<Event> rows(first, trace.end());
  for (Event& row : rows) {
    for (Variable& variable : std::exchange(row.variables, {})) values[variable.name] = variable;
    for (const auto& [name, variable] : values) {
      if (known[name] != variable) row.variables.push_back(known[name] = variable);
    }
  }
  return rows;
}

class Explorer {
 public:
  Explorer(const PoolFile& pool, const Token& route) : pool_(compile(pool)) {
    arrive({{route.name, route.run, {}}, {}, 0}, tree_.opening);
    run_out(0, route.choices);
  }

  Tree widen(std::size_t budget) {
    for (std::size_t fork = 0; fork < tree_.forks.size(); ++fork) {
      for (std::size_t option = 0; option < tree_.forks[fork].branches.size(); ++option) {
        if (followed_ >= budget) return tree_;
        if (ways_[fork].spurious == kMostSpurious && is_spurious(fork, option)) continue;
        run_out(follow(fork, option), {});
      }
    }
    return tree_;
  }

 private:
  // How a fork was first reached.
  struct Way {
    Token token;
    std::vector<Event> trace;
    int spurious;
  };

  bool is_spurious(std::size_t fork, std::size_t option) const {
    return tree_.forks[fork].branches[option].move == protocol::Move::wake_spuriously;
  }

  // Plays `way`, and puts the rows that are new on it into `rows`.
  std::size_t arrive(Way way, std::vector<Event>& rows) {
    // A shorter trace would join a call to its result, and so rewrite its earlier rows.
    Position position = play(pool_, way.token, Detail::full);
    if (position.failure && position.failure->violation.runaway()) {
      cut_loop(position.trace, way.trace.size());
      followed_ += kCostOfLoop;
    }
    rows = news(way.trace, position.trace);
    if (!position.options.empty()) {
      const auto [entry, is_new] =
          forks_.emplace(std::tuple(position.state, position.options, way.spurious), ways_.size());
      if (!is_new) return entry->second;
    }
    Fork fork{{}, std::move(position.failure)};
    if (fork.failure) fork.failure->trace = {};
    for (std::size_t option = 0; option < position.options.size(); ++option) {
      const auto [move, thread] = position.moves[option];
      fork.branches.push_back({move, report::thread_name(thread), position.options[option]});
    }
    tree_.forks.push_back(std::move(fork));
    way.trace = std::move(position.trace);
    ways_.push_back(std::move(way));
    return ways_.size() - 1;
  }

  std::size_t follow(std::size_t fork, std::size_t option) {
    if (const auto to = tree_.forks[fork].branches[option].to) return *to;
    ++followed_;
    Way way = ways_[fork];
    way.token.choices.push_back(static_cast<std::uint32_t>(option));
    if (is_spurious(fork, option)) ++way.spurious;
    std::vector<Event> rows;
    const std::size_t to = arrive(std::move(way), rows);
    tree_.forks[fork].branches[option].rows = std::move(rows);
    tree_.forks[fork].branches[option].to = to;
    return to;
  }

  // Past `choices`, and where one does not fit, it takes the first option: the undisturbed one.
  void run_out(std::size_t fork, const std::vector<std::uint32_t>& choices) {
    for (std::size_t turn = 0; !tree_.forks[fork].branches.empty(); ++turn) {
      const std::vector<Branch>& branches = tree_.forks[fork].branches;
      if (turn >= choices.size() && branches.front().to) return;
      const bool fits = turn < choices.size() && choices[turn] < branches.size();
      fork = follow(fork, fits ? choices[turn] : 0);
    }
  }

  const CompiledPool pool_;
  Tree tree_;
  std::vector<Way> ways_;
  std::map<std::tuple<std::uint64_t, std::vector<std::string>, int>, std::size_t> forks_;
  std::size_t followed_ = 0;
};

}  // namespace

Tree explore(const PoolFile& pool, const Token& route, std::size_t budget) {
  return Explorer(pool, route).widen(budget);
}

}  // namespace poolbook::book
