// A made-up class, and the downloads in which its work arrives.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "course/archive.hpp"
#include "support/edit.hpp"
#include "support/program.hpp"
#include "tool/workbook/drafts.hpp"

namespace poolbook::test {

using Files = std::map<std::string, std::string>;

inline std::string packed(const Files& files, const std::string& name = "") {
  course::Packer packer(name);
  for (const auto& [path, bytes] : files) packer.add(path, bytes);
  return packer.finish();
}

// CMake unpacks it, so that an archive of ours is read by another program.
inline Files unpacked(const std::filesystem::path& archive) {
  const Scratch folder;
  execute({{"env", "-C", folder.path(), "LC_ALL=C.UTF-8", "cmake", "-E", "tar", "xf", archive}});
  Files files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
    if (entry.is_regular_file()) files[relative(entry.path(), folder.path())] = read_file(entry);
  }
  return files;
}

// Students are numbered from 0, and each has one of these ways to hand in.
enum Habit {
  kTidy,
  kCapital,
  kBrowserCopy,
  kCanvasCopy,
  kZip,
  kDeep,
  kTwoFiles,
  kWindows,
  kHabits
};

struct MadeUpClass {
  int size;
  std::vector<int> steps;
  std::function<std::string(int student, int step)> work;

  static Habit habit(int student) { return static_cast<Habit>(student % kHabits); }
  static std::string name(int student) {
    return fmt::format("{} {:02}", habit(student) == kWindows ? "Élève" : "Student", student);
  }

  // Canvas takes no folders, so there a deep one comes in an archive.
  Files upload(int student, bool flat = false) const {
    const Habit way = habit(student);
    Files files;
    for (const int step : steps) {
      const std::string tidy = workbook::file_name(step);
      const std::map<Habit, std::string> names{{kCapital, fmt::format("Step{}.hpp", step)},
                                               {kBrowserCopy, fmt::format("step{} (1).hpp", step)},
                                               {kCanvasCopy, fmt::format("step{}-1.hpp", step)},
                                               {kDeep, "my work/week 3/workbook/" + tidy},
                                               {kTwoFiles, fmt::format("step{} (1).hpp", step)}};
      const std::string text = work(student, step);
      files[names.contains(way) ? names.at(way) : tidy] =
          way == kWindows ? with_bom_and_crlf(text) : text;
      if (way == kTwoFiles) files[tidy] = starter_text(step);
      if (way == kZip) files["__MACOSX/" + tidy] = files["._" + tidy] = "resource fork";
    }
    if (way == kWindows) files["Thumbs.db"] = "pictures";
    if (way == kZip) return {{"work.zip", packed({{"inner.zip", packed(files)}})}};
    if (way == kDeep && flat) return {{"work-1.tar.gz", packed(files, "work.tar.gz")}};
    return files;
  }

  // Every file of every student, under the path that `place` gives it.
  Files download(const std::function<std::string(int, const std::string&)>& place,
                 bool flat = false) const {
    Files files{{"__MACOSX/._download", "resource fork"}, {".DS_Store", "icons"}};
    for (int student = 0; student < size; ++student) {
      for (const auto& [path, bytes] : upload(student, flat)) files[place(student, path)] = bytes;
    }
    return files;
  }

  Files canvas() const {
    int attachment = 50000;
    const auto place = [&](int student, const std::string& file) {
      return fmt::format("student{:02}_{}{}_{}_{}", student,
                         habit(student) == kWindows ? "LATE_" : "", 1000 + student, ++attachment,
                         file);
    };
    return download(place, true);
  }

  // `joint` is "/" since Moodle 4.1, "_/" before, and "_" without folders.
  Files moodle(const std::string& joint = "/") const {
    const auto place = [&](int student, const std::string& file) {
      return fmt::format("{}_{}_assignsubmission_file{}{}", name(student), 2000 + student, joint,
                         file);
    };
    return download(place, joint == "_");
  }

  // Each also lists one student who handed in nothing.
  std::string canvas_gradebook(const std::string& title) const {
    std::string csv = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (6)," + title +
                      " (7),Current Score\n,,,,,,Manual Posting,\n"
                      "    Points Possible,,,,,5.00,10.00,(read only)\n";
    for (int student = 0; student <= size; ++student) {
      csv += fmt::format("\"{0}, A\",{1},s{2},login{2},Morning,4.00,,80.00\n", name(student),
                         1000 + student, student);
    }
    return csv;
  }

  std::string moodle_worksheet() const {
    std::string csv =
        "Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Last modified (grade)\","
        "\"Feedback comments\"\n";
    for (int student = 0; student <= size; ++student) {
      csv += fmt::format("\"Participant {}\",\"{}\",Submitted,,100.00,-,{}\n", 2000 + student,
                         name(student), student == 1 ? "\"See me, please\"" : "");
    }
    return csv;
  }
};

}  // namespace poolbook::test
