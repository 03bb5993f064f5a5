#include "course/grading.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include "base/files.hpp"
#include "base/parallel.hpp"
#include "base/process.hpp"
#include "workbook/advice.hpp"
#include "workbook/course.hpp"
#include "workbook/folder.hpp"
#include "workbook/standing.hpp"

namespace poolbook::course {
namespace {

namespace fs = std::filesystem;
using namespace workbook;

// An unpacked archive often has the workbook one level down.
Folder workbook_in(const fs::path& submission) {
  if (is_workbook(submission)) return Folder(submission);
  std::vector<fs::path> inner;
  for (const fs::path& entry : fs::directory_iterator(submission)) {
    if (fs::is_directory(entry) && is_workbook(entry)) inner.push_back(entry);
  }
  if (inner.size() > 1) {
    throw NoVerdict(fmt::format("{} holds {} workbooks; name each, as in {}", submission.string(),
                                inner.size(), (submission / "*").string()));
  }
  return Folder(inner.empty() ? submission : inner[0]);
}

// The checker's own limits count work, not time. This is for what uses none, such as a compiler
// that waits for ever to read an included pipe.
Standing assess_within(const PoolFile& file, std::chrono::seconds limit) {
  std::stop_source overdue;
  const std::jthread timer([&overdue, limit](const std::stop_token& done) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, done, limit, [] { return false; });
    overdue.request_stop();
  });
  try {
    return assess(Standing(file), overdue.get_token());
  } catch (const Cancelled&) {
    if (interrupted()) throw;
    throw NoVerdict(fmt::format("{} was not checked within the time limit of {} s",
                                file.path.string(), limit.count()));
  }
}

Standing assess_submission(const fs::path& submission, int step, const Assignment& assignment) {
  PoolFile file{submission, step, assignment.class_name};
  try {
    if (fs::is_directory(submission)) file.path = workbook_in(submission).exercise(step).path;
    if (is_untouched(file.path, step)) {
      throw NoVerdict(file.path.string() + " is the untouched starter");
    }
    return assess_within(file, assignment.time_limit);
  } catch (const std::exception& error) {
    Standing standing(file);
    standing.problem = error.what();
    return standing;
  }
}

Mark mark_for(const Goal& goal) {
  if (!goal.breaks()) return {goal.name, goal.holds(), "holds", ""};
  return {goal.name, false, fmt::format("breaks `{}`", about(goal.failure.invariant).name),
          failure_text(goal, {})};
}

// All that the starter passes is worth one point together, and nothing without some new work.
Mark regression_mark(const std::vector<const Goal*>& inherited, bool any_progress) {
  const std::string name = "no-regression";
  for (const Goal* goal : inherited) {
    if (!goal->breaks()) continue;
    return {name, false, fmt::format("fails {}, which the starter passes", goal->name),
            failure_text(*goal, {})};
  }
  if (!any_progress) return {name, false, "counts once another check of this step holds", ""};
  return {name, true, "everything that the starter passes still holds", ""};
}

StepGrade step_grade(const Standing& work, const Standing& start) {
  StepGrade grade{work.file.step, {}, work.problem};
  std::vector<const Goal*> inherited;
  for (const Goal& goal : work.goals) {
    if (start.goal(goal.name).holds()) {
      inherited.push_back(&goal);
    } else {
      grade.marks.push_back(mark_for(goal));
    }
  }
  if (!inherited.empty()) grade.marks.push_back(regression_mark(inherited, grade.score() > 0));
  if (!work.problem.empty()) {
    for (Mark& mark : grade.marks) mark.summary = "was not run";
  }
  return grade;
}

void require_gradable(const fs::path& submission, const Assignment& assignment) {
  if (!fs::exists(fs::symlink_status(submission))) {
    throw NoVerdict(submission.string() + " does not exist: no such file or folder");
  }
  if (fs::is_regular_file(submission) && assignment.steps.size() != 1) {
    throw NoVerdict(submission.string() + " is one pool file; name its step with --step N");
  }
}

}  // namespace

std::vector<Grade> grade(const std::vector<fs::path>& submissions, const Assignment& assignment,
                         const std::function<void(const Grade&)>& on_grade) {
  for (const fs::path& submission : submissions) require_gradable(submission, assignment);

  // If even a starter gets no verdict, the machine is at fault, and nobody must get zero for that.
  std::vector<Standing> starts;
  for (const int step : assignment.steps) {
    starts.push_back(assess(Standing(starter(step))));
    if (!starts.back().problem.empty()) throw NoVerdict(starts.back().problem);
  }

  std::vector<Grade> grades(submissions.size());
  std::mutex telling;
  in_parallel(submissions.size(), [&](std::size_t index) {
    const fs::path& submission = submissions[index];
    Grade& grade = grades[index];
    grade.submission = submission.has_filename() ? submission : submission.parent_path();
    for (const Standing& start : starts) {
      grade.steps.push_back(
          step_grade(assess_submission(submission, start.file.step, assignment), start));
    }
    const std::lock_guard lock(telling);
    on_grade(grade);
  });
  return grades;
}

}  // namespace poolbook::course
