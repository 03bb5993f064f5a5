#include "sim/scheduler.hpp"

#include <utility>

#include "sim/world.hpp"

namespace poolbook::sim {
namespace {

// A reaper that wakes every millisecond would make an hour's story endless. After this many ticks
// it oversleeps, twice as long every second time; and in the end it is taken to tick for ever.
constexpr int kExactTicks = 16;
constexpr int kMostTicks = kExactTicks + 2 * 32;

}  // namespace

bool Scheduler::can_run(const Thread& thread) const {
  const Wait* wait = thread.wait;
  return wait == nullptr || wait->deadline <= now_ || (wait->ready && wait->ready());
}

bool Scheduler::set_choosing(bool choosing) { return std::exchange(choosing_, choosing); }

void Scheduler::block(Thread& thread) {
  const Wait& wait = *thread.wait;
  thread.blocked = true;
  thread.ticket = ++tickets_;
  if (wait.deadline != kNever) timers_.push({wait.deadline, thread.ticket, &thread});
  if (wait.woken != nullptr && settings_.spurious) sleepers_.push_back(&thread);
  if (WaitList* list = wait.list) {
    thread.earlier = std::exchange(list->last, &thread);
    thread.later = nullptr;
    (thread.earlier != nullptr ? thread.earlier->later : list->first) = &thread;
  }
}

void Scheduler::unblock(Thread& thread) {
  thread.blocked = false;
  if (!thread.own()) ticks_ = 0;
  std::erase(sleepers_, &thread);
  if (WaitList* list = thread.wait->list) {
    (thread.earlier != nullptr ? thread.earlier->later : list->first) = thread.later;
    (thread.later != nullptr ? thread.later->earlier : list->last) = thread.earlier;
  }
  ready_.push_back(&thread);
}

Thread* Scheduler::next(Thread* running, bool yielding) {
  refresh();
  if (ready_.empty() && running == nullptr) return nullptr;
  Thread* thread = choosing() ? chosen(running, yielding) : first_come(running, yielding);
  if (running != nullptr && thread != running) ready_.push_back(running);
  return thread;
}

// Wakes those whose deadline has come, and blocks again those who were woken for nothing. Without
// choices only the front of the queue matters, which keeps a turn cheap among thousands of threads.
void Scheduler::refresh() {
  while (const Timer* timer = next_timer()) {
    if (timer->deadline > now_) break;
    note({.kind = Kind::timer_fires, .thread = timer->thread->id});
    unblock(*timer->thread);
  }
  for (auto it = ready_.begin(); it != ready_.end();) {
    if (!can_run(**it)) {
      block(**it);
      it = ready_.erase(it);
    } else if (choosing()) {
      ++it;
    } else {
      break;
    }
  }
}

Thread* Scheduler::first_come(Thread* running, bool yielding) {
  if (running != nullptr && (!yielding || ready_.empty())) return running;
  Thread* thread = ready_.front();
  ready_.pop_front();
  return thread;
}

// Going on is free, and so is any switch away from a thread that has blocked. A thread that yields
// hands over to whoever has waited longest, which keeps two spinners from starving a third thread.
Thread* Scheduler::chosen(Thread* running, bool yielding) {
  options_.clear();
  if (running != nullptr && !yielding) options_.push_back(running);
  for (Thread* thread : ready_) options_.push_back(thread);
  if (running != nullptr && yielding) options_.push_back(running);
  const std::size_t free = running != nullptr ? 1 : options_.size();
  const std::size_t finite = yielding ? 1 : options_.size();
  for (Thread* thread : sleepers_) options_.push_back(thread);

  Thread* thread =
      options_[choose({options_.size(), free, finite, [this](std::size_t option) {
                         const Thread& candidate = *options_[option];
                         if (candidate.blocked)
                           return Option{protocol::Move::wake_spuriously, candidate.id};
                         return Option{protocol::Move::run, candidate.id, candidate.action};
                       }})];
  if (thread->blocked) wake_spuriously(*thread);
  if (thread != running) std::erase(ready_, thread);
  return thread;
}

void Scheduler::wake_spuriously(Thread& thread) {
  *thread.wait->woken = true;
  thread.history = mix(thread.history, 0);
  unblock(thread);
}

const Scheduler::Timer* Scheduler::next_timer() {
  for (; !timers_.empty(); timers_.pop()) {
    const Timer& timer = timers_.top();
    if (timer.thread->blocked && timer.thread->ticket == timer.ticket) return &timer;
  }
  return nullptr;
}

std::optional<Duration> Scheduler::pass_time(Duration leeway) {
  const Timer* timer = next_timer();
  if (timer == nullptr) return std::nullopt;
  Duration time = std::max(timer->deadline - now_, Duration(0));
  if (timer->thread->own() && ++ticks_ > kExactTicks) {
    if (ticks_ > kMostTicks && leeway == kNever) return std::nullopt;
    const Duration skip =
        std::chrono::milliseconds(1LL << (std::min(ticks_, kMostTicks) - kExactTicks) / 2);
    time = std::max(time, std::min(skip, leeway));
  }
  // Only a thread's first few ticks are worth a spurious wakeup.
  const std::size_t options = 1 + (ticks_ > 2 ? 0 : sleepers_.size());
  const std::size_t option =
      choose({options, 1, 1, [this](std::size_t which) {
                if (which == 0) return Option{protocol::Move::pass_time, kNobody};
                return Option{protocol::Move::wake_spuriously, sleepers_[which - 1]->id};
              }});
  if (option > 0) {
    // The clock has to move, or a timeout that starts again after each wakeup would never show.
    time = std::chrono::floor<std::chrono::milliseconds>(time / 2);
    wake_spuriously(*sleepers_[option - 1]);
  }
  now_ += time;
  return time;
}

std::size_t Scheduler::choose(const Choice& choice) const {
  return choice.options < 2 || !choosing() ? 0 : settings_.chooser->choose(choice);
}

}  // namespace poolbook::sim
