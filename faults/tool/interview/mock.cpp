#include "interview/mock.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "base/files.hpp"
#include "base/machine.hpp"
#include "interview/debrief.hpp"
#include "interview/remarks.hpp"
#include "report/check_text.hpp"

namespace poolbook::interview {
namespace {

namespace fs = std::filesystem;

constexpr int kUsualMinutes = 45;
// A crash gives the candidate back at most so much of the clock.
constexpr int kSecondsBetweenSaves = 10;

std::vector<const Topic*> agenda_for(const Topic* only) {
  if (only != nullptr) return {only};
  std::vector agenda{&opening()};
  for (const Topic& follow_up : follow_ups()) agenda.push_back(&follow_up);
  return agenda;
}

std::string shown(const fs::path& file) { return report::printable(file.string()); }

Bug bug_in(const Break& failure, const Topic& topic, int second) {
  const Diagnosis& diagnosis = failure.diagnosis;
  const bool known = diagnosis.cause != Diagnosis().cause;
  return {.topic = std::string(topic.name),
          .fault = report::fault_of(failure),
          .cause = known ? diagnosis.cause : "",
          .sentence = diagnosis.sentence.empty() ? failure.sentence : diagnosis.sentence,
          .lesson = std::string(diagnosis.hints[1].empty() ? topic.idea : diagnosis.hints[1]),
          .second = second};
}

}  // namespace

Mock::Mock(Setup setup)
    : setup_(std::move(setup)),
      agenda_(agenda_for(setup_.only)),
      notes_file_(beside_file(setup_.only == nullptr ? "mock.json"
                                                     : std::string(setup_.only->name) + ".json")) {
  const bool is_new = !fs::exists(fs::symlink_status(setup_.file));
  if (!is_new && !fs::is_regular_file(setup_.file))
    throw NoVerdict(shown(setup_.file) + " is not a plain file");
  fs::exists(notes_file_) ? resume() : start();
  notes_.minutes = setup_.minutes.value_or(notes_.minutes);
  origin_ = setup_.now() - std::chrono::seconds(notes_.seconds);
  const bool from_pool = is_follow_up(*agenda_.front());
  if (is_new) write_file(setup_.file, from_pool ? answer_to(opening()) : "");
  save();
  say(
      fmt::format("Write in {}, which {}. Type `ready` when I should run it, `ask` for the "
                  "questions that I will answer, or `help`.",
                  shown(setup_.file),
                  !is_new     ? "is as you left it"
                  : from_pool ? "holds a correct blocking pool"
                              : "is blank"));
  notes_.milestones.size() < agenda_.size() ? pose() : finish();
}

void Mock::start() { notes_.minutes = is_follow_up(*agenda_.front()) ? 0 : kUsualMinutes; }

void Mock::resume() {
  notes_ = Notes::load(notes_file_);
  const auto stray =
      std::ranges::mismatch(notes_.milestones, agenda_, {}, &Milestone::topic, &Topic::name).in1;
  if (stray != notes_.milestones.end())
    throw NoVerdict(shown(notes_file_) + " is not of this mock. Delete it to start again.");
  say(fmt::format("Welcome back. We go on at {}.", clock_text(notes_.seconds)));
}

fs::path Mock::beside_file(std::string_view ending) const {
  return fmt::format("{}.{}", setup_.file.string(), ending);
}

void Mock::save() {
  notes_.save(notes_file_);
  saved_at_ = notes_.seconds;
}

std::string Mock::prompt() const {
  if (notes_.minutes == 0) return fmt::format("\n[{}] > ", clock_text(notes_.seconds));
  return fmt::format("\n[{} left] > ",
                     clock_text(std::max(60 * notes_.minutes - notes_.seconds, 0)));
}

bool Mock::tick() {
  notes_.seconds = static_cast<int>((setup_.now() - origin_).count());
  if (notes_.seconds >= saved_at_ + kSecondsBetweenSaves) save();
  if (!out_of_time() || std::exchange(called_time_, true)) return false;
  setup_.print("\nThat is time. Type `ready` for one last run, or `done`.\n");
  return true;
}

void Mock::hear(const std::string& line) {
  static const std::map<std::string, void (Mock::*)()> kCommands{
      {"ready", &Mock::ready}, {"r", &Mock::ready},     {"ask", &Mock::ask},
      {"trace", &Mock::trace}, {"hint", &Mock::hint},   {"answer", &Mock::answer},
      {"skip", &Mock::skip},   {"done", &Mock::finish}, {"quit", &Mock::quit},
      {"q", &Mock::quit},      {"help", &Mock::help}};
  tick();
  std::string word;
  std::string more;
  std::istringstream(line) >> word >> more;
  if (word == "ask" && !more.empty()) word = std::exchange(more, "");
  for (std::size_t number = 0; const Clarification& one : clarifications()) {
    if (word == std::to_string(++number) && more.empty()) return say(one.reply);
  }
  if (const auto command = kCommands.find(word); command != kCommands.end() && more.empty()) {
    (this->*command->second)();
    // The time that the checker takes is not the candidate's.
    origin_ = setup_.now() - std::chrono::seconds(notes_.seconds);
    if (!over_) save();
  } else if (!word.empty()) {
    say("Say that aloud: I can only judge code. `help` lists what I understand.");
  }
}

// A follow-up builds on the pool, and must undo nothing that has held.
std::vector<const Topic*> Mock::required() const {
  std::vector<const Topic*> topics;
  if (is_follow_up(*agenda_.front())) topics.push_back(&opening());
  for (std::size_t index = 0; index < notes_.milestones.size(); ++index) {
    if (notes_.milestones[index].held) topics.push_back(agenda_[index]);
  }
  topics.push_back(&topic());
  return topics;
}

const std::vector<Clarification>& Mock::clarifications() const {
  return required().front()->clarifications;
}

void Mock::pose() const {
  setup_.print('\n' + setup_.style.strong(topic().title) + '\n');
  say(topic().question);
}

void Mock::ready() {
  failure_.reset();
  Judgement judgement;
  try {
    judgement = judge(setup_.file, required());
  } catch (const NoVerdict& error) {
    if (is_machine_fault(error)) throw;
    return setup_.print("I cannot run that yet.\n" + report::printable(error.what()) + '\n');
  }
  if (judgement.unmet != nullptr) return setup_.print(request_text(judgement));
  for (const Check& check : judgement.report.checks) {
    for (Bug& bug : notes_.bugs)
      bug.mended |= bug.fault == check.fault && check.verdict == Verdict::holds;
  }
  if (judgement.failure) {
    discuss(*judgement.failure);
    if (out_of_time()) finish();
    return;
  }
  // With leases, a fault of pointers can no longer happen at all.
  for (Bug& bug : notes_.bugs) bug.mended |= bug.topic == topic().name;
  std::uint64_t schedules = 0;
  for (const Check& check : judgement.report.checks) schedules += check.schedules;
  setup_.print(setup_.style.good("That holds") +
               fmt::format(", in the {} that I ran.\n", report::counted(schedules, "schedule")));
  notes_.milestones.push_back({std::string(topic().name), notes_.seconds, true});
  move_on();
}

void Mock::discuss(const Break& failure) {
  failure_ = failure;
  hints_given_ = 0;
  const Bug bug = bug_in(failure, topic(), notes_.seconds);
  const bool again = std::ranges::any_of(notes_.bugs, [&](const Bug& old) {
    return !old.mended && old.topic == bug.topic && old.fault == bug.fault &&
           old.cause == bug.cause;
  });
  if (again) {
    say("It still breaks. Here is how.");
    return trace();
  }
  notes_.bugs.push_back(bug);
  setup_.print(walk_through_text(failure));
  if (notes_.bugs.size() == 1 && !out_of_time())
    say("Then mend it, and type `ready`. If you are stuck: `hint` or `trace`.");
}

// An interviewer does not ask for what is already there.
void Mock::move_on() {
  failure_.reset();
  const auto is_answered = [this] {
    try {
      return judge(setup_.file, required()).holds();
    } catch (const NoVerdict& error) {
      if (is_machine_fault(error)) throw;
      return false;
    }
  };
  for (save(); notes_.milestones.size() < agenda_.size(); save()) {
    if (!is_answered()) return out_of_time() ? finish() : pose();
    say(fmt::format("{}: your code holds there already.", topic().title));
    notes_.milestones.push_back({std::string(topic().name), notes_.seconds, true, false});
  }
  finish();
}

void Mock::ask() {
  for (std::size_t number = 0; const Clarification& one : clarifications())
    setup_.print(fmt::format("  {}  {}\n", ++number, one.question));
  say("Type a number.");
}

void Mock::trace() {
  if (!failure_) return say("I have no failing run to show. Type `ready` first.");
  setup_.print('\n' + schedule_text(*failure_, setup_.style));
}

void Mock::hint() {
  if (!failure_ || failure_->diagnosis.hints[0].empty()) return say(topic().idea);
  say(failure_->diagnosis.hints[std::min<std::size_t>(hints_given_++, 1)]);
}

void Mock::answer() {
  setup_.print(answer_text(topic(), setup_.style));
  if (std::ranges::count(notes_.answers, topic().name) == 0)
    notes_.answers.emplace_back(topic().name);
}

void Mock::skip() {
  if (&topic() == &opening())
    return say("Every follow-up builds on this one. Try `hint`, or `answer`.");
  notes_.milestones.push_back({std::string(topic().name), notes_.seconds, false});
  move_on();
}

void Mock::help() {
  setup_.print(
      "  ready   run my code               ask     list the clarifying questions\n"
      "  hint    a nudge                   trace   the schedule that broke it\n"
      "  answer  a reference answer        skip    go on to the next follow-up\n"
      "  done    end, with the debrief     quit    stop the clock, to resume later\n");
  pose();
}

void Mock::quit() {
  save();
  over_ = true;
  say(fmt::format("Saved at {}. The same command resumes this mock.", clock_text(notes_.seconds)));
}

void Mock::finish() {
  fs::path file = beside_file("debrief.md");
  for (int number = 2; fs::exists(fs::symlink_status(file)); ++number)
    file = beside_file(fmt::format("debrief-{}.md", number));
  write_file(file, debrief(notes_, agenda_, setup_.program, Medium::file));
  fs::remove(notes_file_);
  over_ = true;
  setup_.print(fmt::format("\n{}\nSaved as {}.\n",
                           debrief(notes_, agenda_, setup_.program, Medium::terminal),
                           shown(file)));
}

}  // namespace poolbook::interview
