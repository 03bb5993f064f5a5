#include "course/gradebook.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>

#include "protocol/results.hpp"

namespace poolbook::course {
namespace {

// For each person, the grade to enter or null.
using Entries = std::vector<const Grade*>;

// 0 if the cell is no number.
double points_in(std::string cell) {
  std::ranges::replace(cell, ',', '.');
  char* end = nullptr;
  const double points = std::strtod(cell.c_str(), &end);
  return *end == '\0' && std::isfinite(points) ? points : 0;
}

std::string scaled(const Grade& grade, double points) {
  return fmt::format("{:g}", std::round(100 * points * grade.score() / grade.max_score()) / 100);
}

// Canvas writes an assignment's column as "Title (123)".
bool is_column_of(const std::string& heading, const std::string& title) {
  return heading == title ||
         (heading.starts_with(title + " (") && heading.ends_with(')') &&
          heading.find_first_not_of("0123456789", title.size() + 2) == heading.size() - 1);
}

Sheet canvas_sheet(const Roster& roster, const std::string& title, int max_score,
                   const Entries& entries, std::vector<std::string>& remarks) {
  const Sheet& old = roster.sheet;
  Sheet sheet{{"Student", "ID", "SIS User ID", "SIS Login ID", "Section", title}, {}};
  double points = 0;
  for (std::size_t column = 0; column < old.header.size(); ++column) {
    if (!is_column_of(lower_case(old.header[column]), lower_case(title))) continue;
    sheet.header.back() = old.header[column];
    for (const Sheet::Row& row : old.rows) {
      if (std::ranges::count(row, "points possible", lower_case) > 0)
        points = points_in(row[column]);
    }
  }
  if (points <= 0) {
    points = max_score;
    remarks.push_back(fmt::format(
        "No roster gives the points of \"{}\", so marks are out of {}. If Canvas has no assignment "
        "of that title, it offers to make one; --title names another.",
        title, max_score));
  }
  sheet.rows.push_back({"Points Possible", "", "", "", "", fmt::format("{:g}", points)});
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i] == nullptr) continue;
    const Person& person = roster.people[i];
    const auto cell = [&](std::string_view heading) {
      return old.column({heading}) ? old.rows[person.row][*old.column({heading})] : "";
    };
    sheet.rows.push_back({no_formula(person.name), person.id, cell("sis user id"),
                          cell("sis login id"), cell("section"), scaled(*entries[i], points)});
  }
  return sheet;
}

Sheet moodle_sheet(const Roster& roster, const Entries& entries) {
  Sheet sheet = roster.sheet;
  // Moodle finds these by their exact names.
  for (const char* heading :
       {"Identifier", "Grade", "Last modified (grade)", "Feedback comments"}) {
    if (const auto column = sheet.column({lower_case(heading)})) sheet.header[*column] = heading;
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    Sheet::Row& row = sheet.rows[roster.people[i].row];
    if (const auto name = sheet.column({"full name"})) row[*name] = no_formula(row[*name]);
    if (entries[i] == nullptr) continue;
    row[*sheet.column({"grade"})] =
        scaled(*entries[i], points_in(row[*sheet.column({"maximum grade"})]));
    const auto comment = sheet.column({"feedback comments"});
    if (!comment || !row[*comment].empty()) continue;
    for (const StepGrade& step : entries[i]->steps) {
      row[*comment] += fmt::format("{}Step {}: {} of {}.", row[*comment].empty() ? "" : " ",
                                   step.step, step.score(), step.max_score());
    }
  }
  return sheet;
}

}  // namespace

void require_fit(const Roster& roster, const std::string& file, const Class& all) {
  const auto is_listed = [&](const Submission& one) { return !roster.find(one.student).empty(); };
  if (std::ranges::none_of(all.submissions, is_listed)) {
    throw NoVerdict(file + " lists nobody who handed in; is it the roster of this assignment?");
  }
  if (roster.system != System::moodle) return;
  for (const char* heading : {"Grade", "Maximum Grade", "Last modified (grade)"}) {
    if (!roster.sheet.column({lower_case(heading)})) {
      throw NoVerdict(
          fmt::format("{} has no column \"{}\". Download the worksheet of an assignment that is "
                      "graded in points.",
                      file, heading));
    }
  }
  for (const Person& person : roster.people) {
    const std::string& cell =
        roster.sheet.rows[person.row][*roster.sheet.column({"maximum grade"})];
    if (points_in(cell) <= 0) {
      throw NoVerdict(fmt::format("{}: the maximum grade of participant {} is \"{}\", not a number",
                                  file, person.id, cell));
    }
  }
}

std::optional<Roster> implied_roster(const Class& all) {
  Roster roster{System::canvas, {}, {}};
  std::set<std::string> seen;
  for (const Submission& submission : all.submissions) {
    const Student& student = submission.student;
    if (student.system == System::canvas && !student.id.empty() && seen.insert(student.id).second) {
      roster.people.push_back({0, student.name, student.id});
    }
  }
  return roster.people.empty() ? std::nullopt : std::optional(roster);
}

Gradebook gradebook(const Roster& roster, const std::string& title,
                    const std::vector<Grade>& grades) {
  Gradebook book;
  std::vector<Entries> handed_in(roster.people.size());
  for (const Grade& grade : grades) {
    const std::vector<std::size_t> people = roster.find(grade.student);
    if (people.empty()) book.remarks.push_back(grade.submission + " matches nobody in the roster.");
    for (const std::size_t person : people) handed_in[person].push_back(&grade);
  }
  Entries entries;
  std::vector<std::string> absent;
  for (const Person& person : roster.people) {
    const Entries& own = handed_in[entries.size()];
    const std::string& name = person.name.empty() ? person.id : person.name;
    if (own.empty()) absent.push_back(name);
    if (own.size() > 1) {
      book.remarks.push_back(fmt::format("{} has both {} and {}, so neither is entered.", name,
                                         own[0]->submission, own[1]->submission));
    }
    entries.push_back(own.size() == 1 && !own[0]->blank() ? own[0] : nullptr);
  }
  if (!absent.empty()) {
    book.remarks.push_back(fmt::format("No submission, and no mark: {}.", fmt::join(absent, "; ")));
  }
  if (roster.system == System::canvas) {
    book.csv =
        canvas_sheet(roster, title, grades.front().max_score(), entries, book.remarks).text();
  } else if (roster.system == System::moodle) {
    book.csv = moodle_sheet(roster, entries).text();
  }
  return book;
}

}  // namespace poolbook::course
