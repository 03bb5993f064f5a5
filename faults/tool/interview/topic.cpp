#include "interview/topic.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/home.hpp"
#include "protocol/results.hpp"
#include "report/text.hpp"

namespace poolbook::interview {

bool is_follow_up(const Topic& topic) {
  return std::ranges::count(follow_ups(), topic.name, &Topic::name) > 0;
}

const Topic& topic_called(std::string_view name, std::span<const Topic> topics) {
  std::vector<std::string_view> names;
  for (const Topic& topic : topics) {
    if (topic.name == name) return topic;
    names.push_back(topic.name);
  }
  throw NoVerdict(fmt::format("none is called '{}'. There are: {}", report::printable(name),
                              fmt::join(names, ", ")));
}

std::string answer_to(const Topic& topic) {
  return read_file(shared("faults") / "tool/interview/answers" /
                   fmt::format("{}.{}", topic.name, is_follow_up(topic) ? "diff" : "cc"));
}

}  // namespace poolbook::interview
