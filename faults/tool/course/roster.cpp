#include "course/roster.hpp"

#include <algorithm>
#include <cctype>
#include <regex>

#include "protocol/results.hpp"

namespace poolbook::course {
namespace {

using Headings = std::vector<std::string_view>;

const Headings kNameHeadings{"student", "full name", "name", "lastname"};
const Headings kIdHeadings{"identifier", "id", "student id", "sid", "login", "username", "email"};
const Headings kAliasHeadings{"sis user id", "sis login id", "id number", "student id",   "sid",
                              "login",       "username",     "email",     "email address"};

// Moodle writes "Participant 12", and a spreadsheet may turn 12 into 12.0.
std::string plain_id(const std::string& cell) {
  static const std::regex kNumber(R"((?:\D+ )?(\d+)(?:[.,]0+)?)");
  std::smatch part;
  return cell.size() < 100 && std::regex_match(cell, part, kNumber) ? part.str(1) : cell;
}

// What is left of a name in a file's name, whatever the encoding.
std::string ascii_letters(std::string name) {
  std::erase_if(name, [](unsigned char c) { return std::isalnum(c) == 0; });
  return lower_case(name);
}

// How much of `student`'s aliases names `person`. A clone is called PREFIX-LOGIN, where both parts
// may have hyphens, so the longest login that fits is meant.
std::size_t likeness(const Student& student, const Person& person) {
  std::size_t longest = 0;
  for (const std::string& spelling : student.aliases) {
    const std::string theirs = lower_case(spelling);
    for (const std::string& ours : person.aliases) {
      if (theirs == ours || (student.system == System::none && theirs.ends_with('-' + ours))) {
        longest = std::max(longest, ours.size());
      }
    }
  }
  return longest;
}

}  // namespace

std::vector<std::size_t> Roster::find(const Student& student) const {
  const auto all_who = [&](const auto& test) {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < people.size(); ++i) {
      if (test(people[i])) found.push_back(i);
    }
    return found;
  };
  if (student.system == system && system != System::none) {
    // A team's number is not a participant's, though it may equal one.
    auto team = all_who([&](const Person& person) {
      return !person.group.empty() && !ascii_letters(person.group).empty() &&
             ascii_letters(person.group) == ascii_letters(student.name);
    });
    if (!team.empty()) return team;
    return all_who(
        [&](const Person& person) { return !student.id.empty() && person.id == student.id; });
  }
  std::size_t best = 1;
  for (const Person& person : people) best = std::max(best, likeness(student, person));
  auto alike = all_who([&](const Person& person) { return likeness(student, person) == best; });
  if (alike.size() > 1) alike.clear();
  return alike;
}

Roster read_roster(const std::filesystem::path& file) {
  Headings headings = kNameHeadings;
  headings.insert(headings.end(), kIdHeadings.begin(), kIdHeadings.end());
  Roster roster{.sheet = read_sheet(file, headings), .people = {}};
  const Sheet& sheet = roster.sheet;
  if (sheet.column({"identifier"})) {
    roster.system = System::moodle;
  } else if (sheet.column({"student", "lastname"}) && sheet.column({"id"}) &&
             sheet.column({"section"})) {
    roster.system = System::canvas;
  }
  for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
    const auto cell = [&](const Headings& names) {
      const std::optional<std::size_t> column = sheet.column(names);
      return column ? sheet.rows[row][*column] : "";
    };
    Person person{row, cell(kNameHeadings), plain_id(cell(kIdHeadings)), {}, cell({"group"})};
    // Canvas has rows of points and of settings among its students.
    if (person.id.empty() && (person.name.empty() || roster.system != System::none)) continue;
    for (const std::string_view heading : kAliasHeadings) {
      const std::string alias = lower_case(plain_id(cell({heading})));
      if (!alias.empty()) person.aliases.push_back(alias);
    }
    if (roster.system == System::none && !person.id.empty()) {
      person.aliases.push_back(lower_case(person.id));
    }
    roster.people.push_back(std::move(person));
  }
  if (roster.people.empty()) throw NoVerdict(file.string() + " lists no students");
  return roster;
}

}  // namespace poolbook::course
