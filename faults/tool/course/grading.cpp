#include "course/grading.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>

#include "base/files.hpp"
#include "base/machine.hpp"
#include "base/parallel.hpp"
#include "base/process.hpp"
#include "course/downloads.hpp"
#include "course/upload.hpp"
#include "report/trace_text.hpp"
#include "workbook/advice.hpp"
#include "workbook/course.hpp"
#include "workbook/standing.hpp"

namespace poolbook::course {
namespace {

namespace fs = std::filesystem;
using namespace workbook;

// The checker's own limits count work, not time. This is for what uses none, such as a compiler
// that waits for ever to read an included pipe. It counts ticks, so that Ctrl-Z uses up only one.
Standing assess_within(const PoolFile& file, std::chrono::seconds limit) {
  std::stop_source overdue;
  const std::jthread timer([&overdue, limit](const std::stop_token& done) {
    constexpr std::chrono::seconds kTick{1};
    std::mutex mutex;
    std::unique_lock lock(mutex);
    for (auto left = limit; left.count() > 0 && !done.stop_requested(); left -= kTick) {
      std::condition_variable_any().wait_for(lock, done, kTick, [] { return false; });
    }
    overdue.request_stop();
  });
  bool compiled = false;
  try {
    return assess(Standing(file), overdue.get_token(), [&](const Standing&) { compiled = true; });
  } catch (const Cancelled&) {
    if (interrupted()) throw;
    const std::string late = fmt::format("{} was not checked within the time limit of {} s",
                                         file.path.string(), limit.count());
    // A search always ends, so a faster machine would have given this pool a mark.
    if (compiled) throw MachineFault(late + "; raise --time-limit");
    throw NoVerdict(late);
  }
}

Finding finding_in(const Break& failure) {
  const Diagnosis& diagnosis = failure.diagnosis;
  return {diagnosis.cause == Diagnosis().cause
              ? fmt::format("breaks `{}`", about(failure.invariant).name)
              : diagnosis.cause,
          diagnosis.sentence.empty() ? failure.sentence : diagnosis.sentence,
          report::source_text(diagnosis.lines, {})};
}

std::string run_text(const Goal& goal, const PoolFile& file) {
  return fmt::format(
      "{}\nRepeat it:\n  poolbook check {} --step {}{} --replay {}\n", failure_text(goal, {}),
      report::shell_word(file.path.filename().string()), file.step,
      file.class_name.empty() ? "" : " --class " + report::shell_word(file.class_name),
      goal.failure.replay);
}

Mark mark_for(const Goal& goal, const PoolFile& file) {
  if (!goal.breaks()) return {goal.name, goal.holds(), "holds", ""};
  return {goal.name, false, fmt::format("breaks `{}`", about(goal.failure.invariant).name),
          run_text(goal, file)};
}

// All that the starter passes is worth one point together, and nothing without some new work.
Mark regression_mark(const std::vector<const Goal*>& inherited, const PoolFile& file,
                     bool any_progress) {
  const std::string name = "no-regression";
  for (const Goal* goal : inherited) {
    if (!goal->breaks()) continue;
    return {name, false, fmt::format("fails {}, which the starter passes", goal->name),
            run_text(*goal, file)};
  }
  if (!any_progress) return {name, false, "counts once another check of this step holds", ""};
  return {name, true, "everything that the starter passes still holds", ""};
}

Mark mend_mark(const Standing& work) {
  const std::string name = "mended";
  if (!work.problem.empty()) return {name, false, "was not run", ""};
  const Goal* first = work.next_failure();
  if (first == nullptr) return {name, work.passed(), "passes its step", ""};
  return {name, false, "fails " + first->name, run_text(*first, work.file)};
}

StepGrade step_grade(const Standing& work, const Standing& start) {
  StepGrade grade{work.file.step, {}, work.problem, work.machine_fault};
  if (const Goal* first = work.next_failure()) grade.finding = finding_in(first->failure);
  if (start.file.path.empty()) {
    grade.marks.push_back(mend_mark(work));
    return grade;
  }
  std::vector<const Goal*> inherited;
  for (const Goal& goal : work.goals) {
    if (start.goal(goal.name).holds()) {
      inherited.push_back(&goal);
    } else {
      grade.marks.push_back(mark_for(goal, work.file));
    }
  }
  if (!inherited.empty())
    grade.marks.push_back(regression_mark(inherited, work.file, grade.score() > 0));
  if (!work.problem.empty()) {
    for (Mark& mark : grade.marks) mark.summary = "was not run";
  }
  return grade;
}

StepGrade not_run(const Standing& start, const std::string& problem, bool blank) {
  Standing work(start.file);
  work.problem = problem;
  work.machine_fault = blank;
  return step_grade(work, start);
}

StepGrade not_run(const Standing& start, const std::string& name, const std::exception& error) {
  if (!is_machine_fault(error)) return not_run(start, error.what(), false);
  return not_run(start, fmt::format("{} has no mark yet: {}", name, error.what()), true);
}

StepGrade check_step(const Grading& grading, const Upload& upload, const PoolFile& file,
                     const Standing& start) {
  const std::string context =
      upload.shown(file.path) + '\n' + upload.listing() + (grading.require_mend ? "a mend" : "");
  if (grading.saved != nullptr) {
    if (auto earlier = grading.saved->find(file, context)) return *earlier;
  }
  const Standing work = assess_within(file, grading.assignment.time_limit);
  if (work.machine_fault) throw MachineFault(work.problem);
  if (!work.problem.empty()) {
    if (!fs::exists(file.path)) throw MachineFault(file.path.string() + " was deleted meanwhile");
    throw NoVerdict(work.problem);
  }
  StepGrade grade = step_grade(work, start);
  if (grading.saved != nullptr) grading.saved->keep(file, context, work.sources, grade);
  return grade;
}

StepGrade grade_step(const Grading& grading, Upload& upload, const Submission& submission,
                     const Standing& start) {
  PoolFile file{{}, start.file.step, grading.assignment.class_name};
  StepGrade grade;
  try {
    file.path = upload.work_for(file.step, grading.assignment.steps.size() == 1);
    if (grading.require_mend) grading.require_mend(submission, file);
    grade = check_step(grading, upload, file, start);
  } catch (const std::exception& error) {
    grade = not_run(start, submission.name, error);
  }
  grade.file = upload.shown(file.path);
  grade.problem = upload.shown(grade.problem);
  return grade;
}

// A workbook made with `--through 2` looks just like one whose last steps were never handed in.
void remark_on_missing_steps(const Upload& upload, Grade& grade) {
  std::vector<int> missing;
  for (const StepGrade& step : grade.steps) {
    if (!upload.has_file_for(step.step)) missing.push_back(step.step);
  }
  if (missing.empty() || missing.size() == grade.steps.size()) return;
  const bool at_the_end = missing.front() + std::ssize(missing) > kSteps;
  grade.remarks.push_back(fmt::format(
      "{} is marked out of all {} steps, but has no step {}. If less was set, add {} or "
      "--assignment",
      grade.submission, kSteps, fmt::join(missing, " or "),
      at_the_end ? fmt::format("--through {}", missing.front() - 1) : "--step"));
}

Grade grade_one(const Grading& grading, const Submission& submission,
                const std::vector<Standing>& starts, std::mutex& telling) {
  Grade grade{submission.name, {}, submission.student, submission.remarks};
  std::optional<Upload> upload;
  try {
    with_second_try([&] { upload.emplace(submission); });
  } catch (const std::exception& error) {
    for (const Standing& start : starts)
      grade.steps.push_back(not_run(start, submission.name, error));
    return grade;
  }
  for (const Standing& start : starts) {
    grade.steps.push_back(not_run(start, "Grading ended before this step.", true));
  }
  for (std::size_t i = 0; i < starts.size(); ++i) {
    if (const std::lock_guard lock(telling); grading.on_step) grading.on_step(grade);
    grade.steps[i] = grade_step(grading, *upload, submission, starts[i]);
  }
  grade.remarks.insert(grade.remarks.end(), upload->remarks().begin(), upload->remarks().end());
  if (grading.steps_assumed) remark_on_missing_steps(*upload, grade);
  return grade;
}

}  // namespace

std::vector<Grade> Grading::run(const std::vector<Submission>& submissions) const {
  for (const Submission& submission : submissions) {
    if (submission.is_one_file() && assignment.steps.size() != 1) {
      throw NoVerdict(submission.name + " is one pool file; name its step with --step N");
    }
  }
  std::vector<Standing> starts;
  for (const int step : assignment.steps) {
    starts.push_back(require_mend ? Standing({{}, step}) : assess(Standing(starter(step))));
    if (!starts.back().problem.empty()) throw MachineFault(starts.back().problem);
  }

  std::vector<Grade> grades(submissions.size());
  std::mutex telling;
  in_parallel(submissions.size(), [&](std::size_t index) {
    if (interrupted()) throw Cancelled();
    grades[index] = grade_one(*this, submissions[index], starts, telling);
    if (const std::lock_guard lock(telling); on_grade) on_grade(grades[index]);
  });
  return grades;
}

std::vector<Grade> grade(const std::vector<fs::path>& paths, const Assignment& assignment,
                         const std::function<void(const Grade&)>& on_grade) {
  const Temporary scratch;
  return Grading{.assignment = assignment, .on_grade = on_grade}.run(
      submissions_in(paths, Layout::detect, scratch.path()).submissions);
}

}  // namespace poolbook::course
