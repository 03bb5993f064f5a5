#include "interview/debrief.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/text.hpp"

namespace poolbook::interview {
namespace {

constexpr std::size_t kMostToPractise = 3;

std::string list_item(std::string_view text) { return report::wrap(text, 2).replace(0, 1, "-"); }

std::string section(std::string_view heading, const std::string& body) {
  return body.empty() ? "" : fmt::format("\n## {}\n\n{}", heading, body);
}

struct Debrief {
  const Notes& notes;
  const std::vector<const Topic*>& agenda;
  const std::string& program;
  Medium medium;

  // A bug's sentence quotes the candidate's names.
  std::string plain(std::string_view text) const {
    std::string escaped;
    for (const char c : report::printable(text)) {
      const bool marks = std::string_view("\\`*_[]<>#&|~").find(c) != std::string_view::npos;
      if (marks && medium == Medium::file) escaped += '\\';
      escaped += c;
    }
    return escaped;
  }

  bool held(std::size_t index) const {
    return index < notes.milestones.size() && notes.milestones[index].held;
  }
  bool saw_answer(const Topic& topic) const {
    return std::ranges::count(notes.answers, topic.name) > 0;
  }

  std::string milestones() const {
    std::string text;
    for (std::size_t index = 0; const Milestone& milestone : notes.milestones) {
      const Topic& topic = *agenda[index++];
      text += list_item(fmt::format("{} {}: {}.", clock_text(milestone.second), topic.title,
                                    !milestone.held     ? "skipped"
                                    : !milestone.asked  ? "held before it was asked"
                                    : saw_answer(topic) ? "held, after a look at the answer"
                                                        : "held"));
    }
    if (notes.milestones.size() == agenda.size()) return text;
    return text + list_item(fmt::format("{} {}: not finished.", clock_text(notes.seconds),
                                        agenda[notes.milestones.size()]->title));
  }

  std::string bugs() const {
    std::string text;
    for (const Bug& bug : notes.bugs) {
      text += list_item(fmt::format("{} Under {}{}{}. {}", clock_text(bug.second), plain(bug.fault),
                                    bug.cause.empty() ? "" : ": " + plain(bug.cause),
                                    bug.mended ? "" : " (that fault still breaks it)",
                                    plain(bug.sentence))) +
              report::wrap("Lesson: " + plain(bug.lesson), 2);
    }
    return text;
  }

  std::string aloud() const {
    std::string text;
    for (std::size_t index = 0; index < agenda.size(); ++index) {
      if (held(index)) text += list_item(fmt::format("\"{}\"", plain(agenda[index]->aloud)));
    }
    return text;
  }

  // What gave trouble comes first, since that is the order of the agenda.
  std::string practice() const {
    std::vector<std::string> commands;
    for (std::size_t index = 0; index < agenda.size(); ++index) {
      const Topic& topic = *agenda[index];
      const bool had_bugs = std::ranges::count(notes.bugs, topic.name, &Bug::topic) > 0;
      if (held(index) && !had_bugs && !saw_answer(topic)) continue;
      commands.push_back(&topic == &opening()
                             ? held(index) ? "drill" : "interview"
                             : fmt::format("interview --{} {}",
                                           is_follow_up(topic) ? "follow-up" : "problem",
                                           topic.name));
    }
    if (commands.empty()) commands = {"interview --list", "drill"};
    commands.resize(std::min(commands.size(), kMostToPractise));
    std::string text;
    for (const std::string& command : commands)
      text += fmt::format("- `{} {}`\n", program, command);
    return text;
  }
};

}  // namespace

std::string debrief(const Notes& notes, const std::vector<const Topic*>& agenda,
                    const std::string& program, Medium medium) {
  const Debrief parts{notes, agenda, program, medium};
  return "# Debrief\n\nThis judges the code that was run, and nothing that you said.\n" +
         section("Milestones", parts.milestones()) + section("Bugs", parts.bugs()) +
         section("Say aloud", parts.aloud()) + section("Practise next", parts.practice());
}

}  // namespace poolbook::interview
