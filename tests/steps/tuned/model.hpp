/// @file
/// What one caller may expect of a tuned pool, whatever its options.
#pragma once

#include <rapidcheck.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "rig.hpp"

namespace poolbook::tuned_test {

/// Drives a pool, keeps its own books, and asserts that the two agree.
///
/// It does not predict the jitters. Instead, each destruction needs a reason, and each policy has a
/// moment by which it must have acted.
class Model {
 public:
  Model(std::size_t cap, const Options& options, bool passive_check)
      : cap_(cap),
        options_(options),
        passive_check_(passive_check),
        rig_(cap, options, passive_check) {}

  void borrow(Priority priority) {
    ThingLease lease;
    const bool room = held_.size() < cap_ - (priority == Priority::high ? 0 : options_.reserve);
    try {
      lease = rig_.pool.try_acquire(priority);
      RC_ASSERT(!closed_);
      RC_ASSERT(static_cast<bool>(lease) == room);
    } catch (const ClosedError&) {
      RC_ASSERT(closed_);
    } catch (const std::runtime_error&) {
      RC_ASSERT(failing_ == Hook::make && room);
    }
    bury([&](const Record& record) { return may_be_expired(record) || fails_on_borrow(record); });
    if (lease) lend(std::move(lease));
  }

  void give_back(std::size_t pick) {
    if (held_.empty()) return;
    Record& record = end_loan(pick, &ThingLease::release);
    const bool doomed = closed_ || failing_ == Hook::reset || must_be_expired(record) ||
                        (options_.validate_on_return && fails_validate(record));
    const bool destroyed = bury(
        [&](const Record& gone) { return &gone == &record && (doomed || may_be_expired(gone)); });
    RC_ASSERT(destroyed || !doomed);
  }

  void discard(std::size_t pick) {
    if (held_.empty()) return;
    const Record& record = end_loan(pick, &ThingLease::discard);
    RC_ASSERT(bury([&](const Record& gone) { return &gone == &record; }));
  }

  /// An object dies on loan, or is given back and dies at once.
  void kill(std::size_t pick, bool visibly, bool while_idle) {
    if (held_.empty()) return;
    Thing& thing = *held_[pick % held_.size()].lease;
    const int id = thing.id;
    if (while_idle) give_back(pick);
    if (!records_.contains(id)) return;
    thing.alive = records_.at(id).alive = false;
    if (visibly) thing.open = records_.at(id).open = false;
  }

  /// From now on this hook throws, or works again if it was the one that threw.
  void toggle(Hook hook) {
    failing_ = failing_ == hook ? std::nullopt : std::optional(hook);
    rig_.backend.before = [](Hook) {};
    if (failing_) rig_.backend.fail(hook);
  }

  void advance(Duration time) {
    rig_.advance(time);
    now_ += time;
  }

  void maintain() {
    const bool sweeps = is_on(options_.sweep_interval) && now_ >= swept_ + options_.sweep_interval;
    if (sweeps) swept_ = now_;
    const Duration pause = rig_.pool.maintain();
    RC_ASSERT(pause > 0s && pause <= options_.upkeep_interval);
    bury([&](const Record& record) {
      return may_be_expired(record) || (sweeps && fails_validate(record)) ||
             (idle_too_long(record) && idle_.size() > options_.min_idle);
    });
    for (const int id : idle_) {
      const Record& record = records_.at(id);
      RC_ASSERT(!must_be_expired(record) && !(sweeps && fails_validate(record)));
      RC_ASSERT(!idle_too_long(record) || idle_.size() <= options_.min_idle);
    }
    check_refill();
    for (Held& held : held_) {
      const bool old =
          is_on(options_.leak_threshold) && now_ >= held.since + options_.leak_threshold;
      if (old && !std::exchange(held.reported, true)) ++leaks_;
    }
  }

  void close() {
    rig_.pool.close();
    closed_ = true;
    bury([](const Record&) { return true; });
    RC_ASSERT(idle_.empty());
  }

  void check_stats() const {
    const Stats stats = rig_.pool.stats();
    RC_ASSERT(stats.idle == idle_.size());
    RC_ASSERT(stats.borrowed == held_.size());
    RC_ASSERT(stats.creations - stats.destructions == records_.size());
    RC_ASSERT(stats.leaks == leaks_);
    RC_ASSERT(records_.size() <= cap_);
  }

  /// Closes the pool, gives everything back, and expects no object to be left.
  void finish() {
    close();
    while (!held_.empty()) give_back(0);
    RC_ASSERT(buried_ == static_cast<std::size_t>(rig_.backend.made));
  }

 private:
  struct Record {
    Duration made_at;
    Duration idle_since;
    bool alive = true;
    bool open = true;
  };

  struct Held {
    ThingLease lease;
    Duration since;
    bool reported = false;
  };

  static bool is_on(Duration option) { return option != 0s; }

  bool must_be_expired(const Record& record) const {
    return is_on(options_.max_lifetime) && now_ - record.made_at >= options_.max_lifetime;
  }

  bool may_be_expired(const Record& record) const {
    const auto shortest = options_.max_lifetime * (1 - options_.lifetime_jitter);
    return is_on(options_.max_lifetime) && now_ - record.made_at >= shortest;
  }

  bool idle_too_long(const Record& record) const {
    return is_on(options_.idle_timeout) && now_ - record.idle_since >= options_.idle_timeout;
  }

  bool fails_validate(const Record& record) const {
    return !record.alive || failing_ == Hook::validate;
  }

  bool fails_on_borrow(const Record& record) const {
    if (options_.validate_on_borrow == Validation::none) return false;
    if (passive_check_ && (!record.open || failing_ == Hook::looks_alive)) return true;
    return options_.validate_on_borrow == Validation::active &&
           now_ - record.idle_since >= options_.validate_after_idle && fails_validate(record);
  }

  /// A new object is lent only if none is idle. A used one is the next in order, clean and checked.
  void lend(ThingLease lease) {
    if (idle_.empty()) {
      RC_ASSERT(lease->id == record_new());
    } else {
      const bool lifo = options_.idle_order == IdleOrder::lifo;
      RC_ASSERT(lease->id == (lifo ? idle_.back() : idle_.front()));
      const Record& record = records_.at(lease->id);
      RC_ASSERT(!lease->dirty && !must_be_expired(record) && !fails_on_borrow(record));
      std::erase(idle_, lease->id);
    }
    lease->dirty = true;
    held_.push_back({std::move(lease), now_});
  }

  /// Books the object as idle. If the pool destroyed it, bury() finds out.
  Record& end_loan(std::size_t pick, void (ThingLease::*end)()) {
    const auto held = held_.begin() + static_cast<std::ptrdiff_t>(pick % held_.size());
    Record& record = records_.at(held->lease->id);
    record.idle_since = now_;
    idle_.push_back(held->lease->id);
    (held->lease.*end)();
    held_.erase(held);
    return record;
  }

  int record_new() {
    records_[++last_id_] = {.made_at = now_, .idle_since = now_};
    return last_id_;
  }

  /// Each object destroyed since the last call was idle, and has a reason. Returns whether any was.
  bool bury(const std::function<bool(const Record&)>& has_reason) {
    const std::vector<int> destroyed = rig_.backend.destroyed();
    const bool any = buried_ < destroyed.size();
    for (; buried_ < destroyed.size(); ++buried_) {
      const int id = destroyed[buried_];
      RC_ASSERT(std::ranges::count(idle_, id) == 1);
      RC_ASSERT(has_reason(records_.at(id)));
      std::erase(idle_, id);
      records_.erase(id);
    }
    return any;
  }

  /// A round makes no more than the minimum asks for, and no less unless it has to pause.
  void check_refill() {
    const std::size_t target = closed_ ? 0 : std::min(options_.min_idle, cap_ - held_.size());
    if (idle_.size() < target && failing_ == Hook::make) {
      pause_may_last_ = std::max(pause_may_last_, now_ + options_.upkeep_interval);
      pause_may_last_ = std::max(pause_may_last_, now_ + options_.warmup_ramp);
    }
    while (last_id_ < rig_.backend.made) {
      RC_ASSERT(idle_.size() < target && now_ >= ramp_lasts_);
      idle_.push_back(record_new());
      pause_may_last_ = ramp_lasts_ = now_ + options_.warmup_ramp;
    }
    RC_ASSERT(idle_.size() >= target || now_ < pause_may_last_);
  }

  const std::size_t cap_;
  const Options options_;
  const bool passive_check_;
  Rig rig_;

  std::map<int, Record> records_;  // every object that is alive, by id
  std::vector<int> idle_;          // in the order in which they became idle
  std::vector<Held> held_;
  int last_id_ = 0;
  std::size_t buried_ = 0;
  std::size_t leaks_ = 0;
  std::optional<Hook> failing_;
  bool closed_ = false;

  Duration now_{};
  Duration swept_{};
  Duration ramp_lasts_{};
  Duration pause_may_last_ = options_.warmup_jitter;
};

}  // namespace poolbook::tuned_test
