#include "interview/notes.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "protocol/results.hpp"

namespace poolbook::interview {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Milestone, topic, second, held, asked)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Bug, topic, fault, cause, sentence, lesson, second, mended)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Notes, minutes, seconds, milestones, bugs, answers)

constexpr int kNotesFormat = 1;

Notes Notes::load(const std::filesystem::path& file) {
  try {
    const auto json = nlohmann::json::parse(read_file(file));
    if (json.at("format") == kNotesFormat) return json.get<Notes>();
  } catch (const nlohmann::json::exception&) {
    throw NoVerdict(file.string() +
                    " is damaged. Delete it to start again: your code is not in it.");
  }
  throw NoVerdict(file.string() +
                  " is from another version of poolbook. Delete it to start again.");
}

void Notes::save(const std::filesystem::path& file) const {
  nlohmann::json json = *this;
  json["format"] = kNotesFormat;
  write_file(file, json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
}

std::string clock_text(int seconds) {
  return fmt::format("{:02}:{:02}", seconds / 60, seconds % 60);
}

}  // namespace poolbook::interview
