#include "sim/search.hpp"

#include "sim/engine.hpp"

namespace poolbook::sim {

std::size_t Search::choose(const Choice& choice) {
  if (depth_ == kMaxDepth) {
    truncated_ = true;
    return 0;
  }
  if (depth_ == path_.size()) {
    path_.push_back({0, spent_ < bound_ ? choice.options : choice.free, choice.fingerprint});
  }
  const Node& node = path_[depth_++];
  if (node.fingerprint != choice.fingerprint) {
    stop(Trouble::unsupported, "state that outlives the pool, such as a static variable");
  }
  if (node.taken >= choice.free) ++spent_;
  return node.taken;
}

bool Search::next() {
  path_.resize(depth_);
  while (!path_.empty() && ++path_.back().taken == path_.back().affordable) path_.pop_back();
  depth_ = 0;
  spent_ = 0;
  return !path_.empty();
}

}  // namespace poolbook::sim
