#include "generator/game.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <stdexcept>
#include <string>

#include "driver/pitfall.hpp"
#include "generator/names.hpp"
#include "generator/stage.hpp"
#include "generator/tree.hpp"

namespace poolbook::book {
namespace {

using nlohmann::json;
using protocol::Kind;
using protocol::Move;
using Rows = std::span<const Event>;

// Each branch costs a run of the engine, and about 100 bytes of the page.
constexpr std::size_t kGameBudget = 40;
constexpr std::size_t kLevelBudget = 300;

std::string label_of(const Branch& branch) {
  if (branch.move == Move::run) return "Run " + branch.thread;
  if (branch.move == Move::wake_spuriously) return "Wake " + branch.thread + " for no reason";
  if (branch.move == Move::notify) return "Notify " + branch.thread;
  return branch.move == Move::pass_time ? "Let time pass" : branch.text;
}

// How many of `rows` one click shows: one call of one thread at one moment. The engine stops only
// where there is a choice, which would often be the whole run. The closing audit is one click.
std::size_t turn_length(Rows rows, bool ends_in_break) {
  const Event* first = nullptr;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Event& row = rows[i];
    if (row.what.kind == Kind::is_paused || (ends_in_break && i + 1 == rows.size())) continue;
    if (row.what.kind == Kind::audits && first == nullptr) break;
    if (first == nullptr) {
      first = &row;
    } else if (row.thread != first->thread || row.time != first->time ||
               row.what.kind < Kind::returns) {
      return i;
    }
  }
  return rows.size();
}

// A `Graph` of theme/game.js. The tree's forks keep their numbers, and the nodes between follow.
class Graph {
 public:
  explicit Graph(const Tree& tree) : tree_(tree), nodes_(tree.forks.size()) {
    start_ = forced(tree.opening, 0);
    for (std::size_t number = 0; number < tree.forks.size(); ++number) {
      const Fork& fork = tree.forks[number];
      json node{{"moves", json::array()}};
      for (const Branch& branch : fork.branches) node["moves"].push_back(chosen(branch));
      if (fork.failure) {
        const std::string text = ending(*fork.failure).bytes();
        const auto [entry, is_new] = ending_numbers_.emplace(text, ending_numbers_.size());
        if (is_new) endings_ += markup("<template>{}</template>\n", ending(*fork.failure));
        node["broken"] = entry->second;
      }
      nodes_[number] = std::move(node);
    }
  }

  Html round(const PoolFile& pool, const Html& caption, const Token& token,
             const std::string& command, const std::vector<Location>& keys = {}) const {
    const json data{
        {"start", start_},
        {"nodes", nodes_},
        {"rows", row_data_},
        {"values", first_values(pool, token, rows_)},
        {"replay", fmt::format("./run explain {} --replay {}:{}", command, token.name, token.run)}};
    return markup("<div class=\"round\" hidden><p class=\"caption\">{}</p>\n{}{}{}</div>\n",
                  caption, sources(pool, rows_, keys, "key"), endings_, data_block(data.dump()));
  }

 private:
  // Leads through `rows` to node `to`, by moves that the scheduler has no say in.
  std::size_t forced(Rows rows, std::size_t to) {
    if (rows.empty()) return to;
    const Event& row = rows.front();
    json move = through(rows, to);
    move["thread"] = row.thread;
    move["label"] = row.what.kind == Kind::audits ? "Check the pool" : "Run " + row.thread;
    nodes_.push_back({{"moves", json::array({move})}});
    return nodes_.size() - 1;
  }

  json chosen(const Branch& branch) {
    json move = branch.to ? through(branch.rows, *branch.to) : json{{"rows", json::array()}};
    move["label"] = label_of(branch);
    if (branch.move == Move::run || branch.move == Move::wake_spuriously) {
      move["thread"] = branch.thread;
    }
    return move;
  }

  json through(Rows rows, std::size_t to) {
    const std::size_t length = turn_length(rows, tree_.forks[to].failure.has_value());
    json numbers = json::array();
    for (const Event& row : rows.first(length)) {
      const json data = row_data(row);
      const auto [entry, is_new] = row_numbers_.emplace(data.dump(), rows_.size());
      if (is_new) {
        rows_.push_back(row);
        row_data_.push_back(data);
      }
      numbers.push_back(entry->second);
    }
    return {{"rows", numbers}, {"to", forced(rows.subspan(length), to)}};
  }

  const Tree& tree_;
  std::size_t start_ = 0;
  std::vector<json> nodes_;
  std::vector<Event> rows_;
  std::vector<json> row_data_;
  std::map<std::string, std::size_t> row_numbers_;
  Html endings_;
  std::map<std::string, std::size_t> ending_numbers_;
};

const Break* first_break(const Tree& tree) {
  const auto broken = [](const Fork& fork) { return fork.failure.has_value(); };
  const auto found = std::ranges::find_if(tree.forks, broken);
  return found == tree.forks.end() ? nullptr : &*found->failure;
}

// The lines of the fixed pool that make the difference.
std::vector<Location> mended_lines(const Trial& trial) {
  if (trial.pitfall == nullptr) return fixing_lines(trial.check.fault);
  std::vector<Location> lines;
  for (const Edit& edit : trial.pitfall->edits) {
    for (int i = 0; i < std::ssize(edit.right); ++i) {
      lines.push_back({trial.pitfall->file, edit.line + i, ""});
    }
  }
  return lines;
}

Html game_of(const Trial& trial, const Token& route, std::size_t budget) {
  const Tree wrong = explore(trial.pool, route, budget);
  const Break* win = first_break(wrong);
  if (win == nullptr) throw std::runtime_error("no run of " + route.text() + " breaks the pool");

  const int step = trial.pitfall != nullptr ? trial.pool.step : find_fault(route.name)->from;
  const Trial fixed{reference(step), nullptr, trial.check};
  const Tree right = explore(fixed.pool, Token::parse(win->replay), budget);
  if (first_break(right) != nullptr) throw std::runtime_error(route.text() + " breaks the fix");

  const Token start{route.name, route.run, {}};
  return markup(
      "<figure class=\"game\"><figcaption>{}</figcaption>\n{}{}<noscript><p>This "
      "game needs JavaScript. In a terminal: <code>./run play {}</code></p></noscript></figure>\n",
      story_of(*win),
      Graph(wrong).round(
          trial.pool, markup("{}. Your aim: break {}.", subject_of(trial), link_to(win->invariant)),
          start, arguments_of(trial)),
      Graph(right).round(fixed.pool, markup("{}, with the fix in green.", subject_of(fixed)), start,
                         arguments_of(fixed), mended_lines(trial)),
      arguments_of(trial));
}

}  // namespace

Html game(const Trial& trial) {
  return game_of(trial, Token::parse(trial.check.failure.replay), kGameBudget);
}

Html level(const Trial& trial, std::size_t story) {
  return game_of(trial, {trial.check.fault, story, {}}, kLevelBudget);
}

}  // namespace poolbook::book
