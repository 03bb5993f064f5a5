// The reference answers as whole files.
#pragma once

#include <string>
#include <string_view>

#include "interview/topic.hpp"
#include "support/edit.hpp"

namespace poolbook::test {

inline const interview::Topic& topic(std::string_view name) {
  using namespace interview;
  const bool follows = std::ranges::count(follow_ups(), name, &Topic::name) > 0;
  return topic_called(name, follows ? follow_ups() : related_problems());
}

inline std::string plain_pool() { return answer_to(interview::opening()); }

inline std::string answer(std::string_view name) {
  if (is_follow_up(topic(name))) return patched(plain_pool(), answer_to(topic(name)));
  // With the pool's includes it can share the pool's precompiled header.
  return plain_pool().substr(0, plain_pool().find("\n\n") + 1) + answer_to(topic(name));
}

}  // namespace poolbook::test
