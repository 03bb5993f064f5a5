#include "workbook/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/terminal.hpp"
#include "driver/plan.hpp"
#include "driver/run.hpp"
#include "report/check_text.hpp"
#include "report/trace_text.hpp"

namespace poolbook::workbook {
namespace {

constexpr std::string_view kOptionKeys = "123456789ABCDEFGHIJKLMNOPQRSTUVW";
constexpr std::chrono::milliseconds kKeyWait{100};

// A game is only its list of moves. The first picks one of the fault's stories, and each of the
// others an option. The pool is run afresh for every position, so to undo is to drop a move.
class Game {
 public:
  Game(const FaultInfo& fault, CompiledPool pool, std::string name, Detail detail)
      : fault_(fault),
        stories_(Plan(pool).stories_of(fault)),
        pool_(std::move(pool)),
        name_(std::move(name)),
        detail_(detail) {
    restart();
  }

  void run() {
    for (terminal_.show(screen()); !terminal_.input_ended();) {
      const std::optional<char> key = terminal_.key(kKeyWait);
      if (key == 'q') return;
      if (key && press(*key)) terminal_.show(screen());
    }
  }

 private:
  // A fault with one story leaves nothing to pick.
  std::size_t forced_moves() const { return stories_.size() == 1 ? 1 : 0; }

  void restart() {
    moves_.assign(forced_moves(), 0);
    replay_moves();
  }

  void replay_moves() {
    if (moves_.empty()) {
      position_ = {};
      for (const StoryInfo& story : stories_) position_.options.emplace_back(story.text);
      return;
    }
    const Token token{
        std::string(fault_.name), stories_[moves_[0]].index, {moves_.begin() + 1, moves_.end()}};
    position_ = play(pool_, token, detail_);
  }

  // Returns false for a key that means nothing here.
  bool press(char key) {
    const std::size_t option = kOptionKeys.find(key);
    if (option < position_.options.size()) {
      moves_.push_back(static_cast<std::uint32_t>(option));
    } else if (key == 'u' && moves_.size() > forced_moves()) {
      moves_.pop_back();
    } else if (key == 'r') {
      moves_.resize(forced_moves());
    } else if (key == 'f') {
      detail_ = detail_ == Detail::full ? Detail::story : Detail::full;
    } else if (key != 'h') {
      return false;
    }
    tip_ = key == 'h' ? tip() : "";
    replay_moves();
    return true;
  }

  // The next move on the way to the break that the checker's own search finds.
  std::string tip() {
    if (!searched_) {
      const Request request{.only = {std::string(fault_.name)}, .detail = Detail::none};
      searched_ = poolbook::run(pool_.file, request).checks.at(0);
    }
    if (searched_->verdict != Verdict::breaks) {
      return fmt::format("The search finds no way to break it. It {}.",
                         report::verdict_text(*searched_));
    }
    if (position_.failure) return "You have broken it already.";
    const Token token = Token::parse(searched_->failure.replay);
    const auto story = std::ranges::find(stories_, token.run, &StoryInfo::index);
    std::vector way{static_cast<std::uint32_t>(story - stories_.begin())};
    way.insert(way.end(), token.choices.begin(), token.choices.end());
    way.resize(std::max(way.size(), moves_.size() + 1));  // a token leaves out trailing zeros
    const auto astray = moves_.end() - std::ranges::mismatch(moves_, way).in1;
    if (astray == 0) return fmt::format("Try {}.", kOptionKeys[way[moves_.size()]]);
    return fmt::format("The shortest way to a break is elsewhere: undo {}.",
                       report::counted(static_cast<std::uint64_t>(astray), "move"));
  }

  std::string run_text() const {
    if (position_.failure) return report::break_text(*position_.failure, style_);
    if (moves_.empty()) return report::wrap(fault_.story);
    const std::string trace = report::trace_text(position_.trace, style_);
    return report::wrap(stories_[moves_[0]].text) + (trace.empty() ? "" : '\n' + trace);
  }

  std::string prompt_text() const {
    if (position_.failure) {
      return style_.good("You broke it.") + " Its replay token: " + position_.failure->replay +
             '\n';
    }
    if (position_.options.empty()) return style_.strong("The pool survives this run.") + '\n';
    std::string text =
        style_.strong(moves_.empty() ? "Pick a story:" : "What happens next?") + '\n';
    for (std::size_t i = 0; i < position_.options.size(); ++i) {
      std::string option = report::wrap(position_.options[i], 5);
      option[2] = kOptionKeys[i];
      text += option;
    }
    return text;
  }

  Screen screen() const {
    return {.body = style_.strong(fmt::format("{} against {}", fault_.name, name_)) + '\n' +
                    run_text() + '\n' + prompt_text(),
            .status = '\n' + (tip_.empty() ? "" : report::wrap(tip_)),
            .keys = style_.faint("u undo   r restart   h hint   f full trace   q quit") + '\n'};
  }

  Terminal terminal_;
  const FaultInfo& fault_;
  const std::vector<StoryInfo> stories_;
  const CompiledPool pool_;
  const std::string name_;
  const report::Style style_ = report::Style::for_stdout();

  Detail detail_;
  std::vector<std::uint32_t> moves_;
  Position position_;
  std::optional<Check> searched_;
  std::string tip_;
};

}  // namespace

void play_game(const FaultInfo& fault, const PoolFile& pool, const std::string& name,
               Detail detail) {
  if (pool.step != kOwnShape && !step_numbered(pool.step).meets(fault.from)) {
    throw NoVerdict(fmt::format("{} is a fault of the tuned pool only", fault.name));
  }
  const CompiledPool compiled = compile(pool);
  if (!Plan(compiled).can_happen(fault)) {
    throw NoVerdict(
        fmt::format("{} cannot happen {}", fault.name,
                    compiled.recognised ? "to this pool" : fmt::format("at step {}", pool.step)));
  }
  Game(fault, compiled, name, detail).run();
}

}  // namespace poolbook::workbook
