#include "generator/tree.hpp"

#include <map>
#include <utility>

namespace poolbook::book {
namespace {

// A few turns of an endless loop show it as well as a thousand.
constexpr int kMostLoopRows = 40;

class Explorer {
 public:
  Explorer(const PoolFile& pool, const Token& route) : pool_(compile(pool)) {
    arrive({{route.name, route.run, {}}, 0, 0}, tree_.opening);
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
    std::size_t rows;
    int spurious;
  };

  bool is_spurious(std::size_t fork, std::size_t option) const {
    return tree_.forks[fork].branches[option].move == protocol::Move::wake_spuriously;
  }

  // Plays `way`, and puts the rows that are new on it into `rows`.
  std::size_t arrive(Way way, std::vector<Event>& rows) {
    // Only a full trace never rewrites its earlier rows.
    Position position = play(pool_, way.token, Detail::full);
    rows.assign(position.trace.begin() + std::ssize(position.trace) * 0 +
                    static_cast<std::ptrdiff_t>(std::exchange(way.rows, position.trace.size())),
                position.trace.end());
    if (position.failure && position.failure->violation.runaway() && rows.size() > kMostLoopRows) {
      rows.erase(rows.begin() + kMostLoopRows, rows.end() - 1);
      rows[kMostLoopRows - 1].text = "goes on like this";
    }
    Fork fork{{}, std::move(position.failure)};
    for (const std::string& text : position.options) {
      using protocol::Move;
      const auto has = [&](const char* s) { return text.find(s) != std::string::npos; };
      const Move move = has("goes on to")      ? Move::run
                        : has("wakes without") ? Move::wake_spuriously
                        : has("time passes")   ? Move::pass_time
                        : has("notify goes")   ? Move::notify
                                               : Move::pick;
      fork.branches.push_back(
          {move,
           move == Move::notify ? text.substr(text.size() - 1) : text.substr(0, text.find(' ')),
           text});
    }
    tree_.forks.push_back(std::move(fork));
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
  std::size_t followed_ = 0;
};

}  // namespace

Tree explore(const PoolFile& pool, const Token& route, std::size_t budget) {
  return Explorer(pool, route).widen(budget);
}

}  // namespace poolbook::book
