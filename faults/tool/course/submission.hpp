/// @file
/// What one student handed in, and what the download says about who that is.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace poolbook::course {

/// Where a download or a roster comes from.
enum class System { none, canvas, moodle, gradescope };

/// Who handed something in.
struct Student {
  System system = System::none;           ///< What `id` is a number of.
  std::string name = {};                  ///< As the download spells it. It may be a group's.
  std::string id = {};                    ///< Canvas's user, or Moodle's participant. May be empty.
  std::vector<std::string> aliases = {};  ///< A student number, an address or a folder's name.
  std::string reply = {};                 ///< The path by which the system takes feedback back.
  bool late = false;                      ///< Whether the download says so.
};

/// One row of the marks.
struct Submission {
  std::string name;                       ///< Stands for `path` in all that is reported.
  std::filesystem::path path;             ///< A folder, an archive or a pool file.
  Student student = {};                   ///< Whose it is.
  std::vector<std::string> remarks = {};  ///< What was odd about it in the download.

  /// Whether it is a pool file.
  bool is_one_file() const;
};

/// All that is to be graded.
struct Class {
  std::vector<Submission> submissions;  ///< In the order of the paths, and then by name.
  std::vector<std::string> remarks;     ///< What was odd, and belongs to no one submission.
};

/// Whether `name` is something that a system, an editor or a build leaves, such as `__MACOSX`.
bool is_litter(const std::string& name);

/// What is in `folder`, by name, without litter. Throws NoVerdict if that is forbidden.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

/// Whether `path` is a folder, or leads to one. A link that loops does not.
bool is_folder(const std::filesystem::path& path);

/// `text` with its ASCII letters in lower case.
std::string lower_case(std::string text);

}  // namespace poolbook::course
