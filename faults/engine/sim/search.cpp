#include "sim/search.hpp"

#include "sim/engine.hpp"

namespace poolbook::sim {

std::size_t Search::choose(const Choice& choice) {
  if (depth_ == kMaxDepth) {
    truncated_ = true;
    return 0;
  }
  if (depth_ == path_.size()) {
    if (reduced_ && seen_before(choice)) {
      abandoned_ = true;
      abandon();
    }
    const std::size_t allowed = spent_endless_ < endless_ ? choice.options : choice.finite;
    const std::size_t affordable = spent_ < bound_ ? allowed : choice.free;
    bounded_ |= affordable < allowed;
    limited_ |= affordable < choice.options;
    path_.push_back({0, affordable, choice.options});
  }
  const Node& node = path_[depth_++];
  if (node.options != choice.options) refuse("something that differs from one run to the next");
  spent_ += node.taken >= choice.free ? 1 : 0;
  spent_endless_ += node.taken >= choice.finite ? 1 : 0;
  return node.taken;
}

// Under a bound it matters who is running, because to let that thread go on is free.
bool Search::seen_before(const Choice& choice) {
  const bool unbounded = bound_ == kUnbounded;
  std::uint64_t key = mix(mix(state(), choice.options), choice.finite);
  key = mix(key, static_cast<std::uint64_t>(spent_endless_));
  if (!unbounded && choice.free < choice.finite) key = mix(key, static_cast<std::uint64_t>(self()));
  const auto [entry, fresh] = cheapest_.try_emplace(key, spent_);
  if (!fresh && (unbounded || entry->second <= spent_)) return true;
  entry->second = spent_;
  return false;
}

bool Search::next() {
  path_.resize(depth_);
  while (!path_.empty() && ++path_.back().taken == path_.back().affordable) path_.pop_back();
  depth_ = 0;
  spent_ = spent_endless_ = 0;
  abandoned_ = false;
  return !path_.empty();
}

}  // namespace poolbook::sim
