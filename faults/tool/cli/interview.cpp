#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cstdio>
#include <iostream>
#include <memory>

#include "base/files.hpp"
#include "cli/commands.hpp"
#include "interview/mock.hpp"

namespace poolbook::cli {
namespace {

struct InterviewCommand {
  std::string file;
  std::string follow_up;
  std::string problem;
  std::optional<int> minutes;
  bool list = false;
  std::string clock_file;

  int run() const {
    list ? list_topics() : hold();
    return kHolds;
  }

  static void list_topics() {
    for (const auto& [option, topics] : {std::pair("--follow-up", interview::follow_ups()),
                                         std::pair("--problem", interview::related_problems())}) {
      for (const interview::Topic& topic : topics)
        print(fmt::format("{:28}{}\n", fmt::format("{} {}", option, topic.name), topic.title));
    }
  }

  std::chrono::seconds now() const {
    if (!clock_file.empty()) return std::chrono::seconds(std::stoi(read_file(clock_file)));
    return std::chrono::floor<std::chrono::seconds>(
        std::chrono::steady_clock::now().time_since_epoch());
  }

  void hold() const {
    const interview::Topic* const only =
        !follow_up.empty() ? &topic_called(follow_up, interview::follow_ups())
        : !problem.empty() ? &topic_called(problem, interview::related_problems())
                           : nullptr;
    const std::string usual = fmt::format("{}.cpp", only != nullptr ? only->name : "interview");
    interview::Mock mock({.file = file.empty() ? usual : file,
                          .only = only,
                          .minutes = minutes,
                          .program = program_name(),
                          .style = report::Style::for_stdout(),
                          .now = [this] { return now(); },
                          .print = print});
    std::setvbuf(stdin, nullptr, _IONBF, 0);  // so that poll() sees all that is unread
    while (!mock.over()) {
      mock.tick();
      print(mock.prompt());
      for (pollfd input{STDIN_FILENO, POLLIN, 0}; poll(&input, 1, 1000) <= 0;) {
        if (mock.tick()) print(mock.prompt());
      }
      std::string line;
      const bool typed = static_cast<bool>(std::getline(std::cin, line));
      if (!typed || isatty(STDIN_FILENO) == 0) print(report::printable(line) + '\n');
      mock.hear(typed ? line : "quit");
    }
  }
};

void add_interview(Commands& commands) {
  constexpr int kMostMinutes = 600;
  const auto self = std::make_shared<InterviewCommand>();
  CLI::App& command =
      commands.add("interview", "A timed mock, by an interviewer that runs your code",
                   "--follow-up leases", [self] { return self->run(); });
  command.add_option("FILE", self->file, "Where you write; made if it is missing");
  CLI::Option* const follow_up =
      command.add_option("--follow-up", self->follow_up, "Practise one follow-up alone");
  follow_up->type_name("NAME");
  command.add_option("--problem", self->problem, "A related problem, in place of the pool")
      ->type_name("NAME")
      ->excludes(follow_up);
  command.add_option("--minutes", self->minutes, "The limit, or 0 for none (default 45)")
      ->check(CLI::Range(0, kMostMinutes).description(""));
  command.add_flag("--list", self->list, "List the follow-ups and the problems");
  command.add_option("--clock", self->clock_file, "Read the time, in seconds, from this file")
      ->group("");
}

const Registration kInterview(26, add_interview);

}  // namespace
}  // namespace poolbook::cli
