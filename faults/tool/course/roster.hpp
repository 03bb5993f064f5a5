/// @file
/// Who is in a class: Canvas's gradebook, Moodle's worksheet, or any list with a header.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "course/sheet.hpp"
#include "course/submission.hpp"

namespace poolbook::course {

/// One student of a roster. Either `name` or `id` may be empty, but not both.
struct Person {
  std::size_t row = 0;  ///< In the roster's sheet.
  std::string name;     ///< As written.
  std::string id;       ///< Canvas's user, Moodle's participant, or the list's own.
  std::vector<std::string> aliases = {};  ///< Student numbers, logins and addresses, in lower case.
  std::string group = {};                 ///< In Moodle, the team that hands in together.
};

/// A class.
struct Roster {
  System system = System::none;  ///< Whose file it is, by its columns.
  Sheet sheet;                   ///< The file.
  std::vector<Person> people;    ///< In its order.

  /// The positions in `people` of those whose work `student` handed in: one, a team, or none.
  std::vector<std::size_t> find(const Student& student) const;
};

/// Reads a roster. Throws NoVerdict if it has no students, or no column of names or numbers.
Roster read_roster(const std::filesystem::path& file);

}  // namespace poolbook::course
