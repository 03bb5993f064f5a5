#include "workbook/progress.hpp"

#include <algorithm>
#include <utility>

#include "base/process.hpp"

namespace poolbook::workbook {

Progress::Progress(const Folder& folder) : saves_(folder.path()) {
  for (const Step& step : first_steps(folder.last_step())) {
    Standing& exercise = exercises_.emplace_back(folder.exercise(step.number));
    if (folder.sets(step.number)) continue;
    exercise.goals.clear();
    exercise.finished = true;
  }
}

Progress::Progress(const PoolFile& file)
    : saves_(std::filesystem::absolute(file.path).parent_path()) {
  saves_.add(saves_.path_of(exercises_.emplace_back(file).file.path.filename()));
  for (const std::filesystem::path& other : file.own.more)
    saves_.add(std::filesystem::weakly_canonical(other));
}

std::vector<int> Progress::notice_saves() {
  const std::set<std::filesystem::path> changed = saves_.poll();
  if (changed.empty()) return {};
  std::vector<int> saved;
  for (Standing& exercise : exercises_) {
    if (!exercise.is_set()) continue;
    const bool own = changed.contains(saves_.path_of(exercise.file.path.filename()));
    if (own) saved.push_back(exercise.file.step);
    // Until a file has compiled, nobody knows which headers it includes.
    const bool included =
        exercise.sources.empty() ||
        std::ranges::any_of(exercise.sources, [&](const std::filesystem::path& file) {
          return changed.contains(file);
        });
    if (!own && !included) continue;
    if (&exercise == running_) stop();
    exercise.outdate();
  }
  return saved;
}

bool Progress::refresh(int first) {
  std::optional<Standing> news;
  {
    const std::lock_guard lock(mutex_);
    news.swap(news_);
  }
  if (news) {
    for (const std::filesystem::path& file : news->sources) saves_.add(file);
    *running_ = *news;
    if (news->finished) stop();
  }
  Standing& wanted = exercises_[static_cast<std::size_t>(first - 1)];
  if (!wanted.finished && running_ != &wanted) start(wanted);
  for (Standing& exercise : exercises_) {
    if (running_ == nullptr && !exercise.finished) start(exercise);
  }
  return news.has_value();
}

bool Progress::settled() const { return std::ranges::all_of(exercises_, &Standing::finished); }

std::optional<char> Progress::next_key(Terminal& terminal) const {
  constexpr std::chrono::milliseconds kPollInterval{10};
  if (terminal.interactive() || settled()) return terminal.key(kPollInterval);
  std::this_thread::sleep_for(kPollInterval);
  return std::nullopt;
}

void Progress::start(Standing& exercise) {
  stop();
  running_ = &exercise;
  worker_ = std::jthread([this, exercise](const std::stop_token& token) {
    const auto tell = [this](const Standing& news) {
      const std::lock_guard lock(mutex_);
      news_ = news;
    };
    try {
      tell(assess(exercise, token, tell));
    } catch (const Cancelled&) {
    }
  });
}

// Once the worker has ended, nothing else touches news_.
void Progress::stop() {
  worker_ = {};
  news_.reset();
  running_ = nullptr;
}

}  // namespace poolbook::workbook
