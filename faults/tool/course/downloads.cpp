#include "course/downloads.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <optional>
#include <regex>

#include "base/files.hpp"
#include "base/machine.hpp"
#include "course/archive.hpp"
#include "course/upload.hpp"

namespace poolbook::course {
namespace {

namespace fs = std::filesystem;

constexpr Allowance kWholeClass{.mib = 2048, .files = 200'000};
constexpr const char* kGradescopeIndex = "submission_metadata.yml";

// One entry of a download in which the names say whose each is.
struct Piece {
  Student student;
  std::string owner;  // the same for all of one student's pieces
  std::string file;   // the student's own name for it; empty if it is the student's folder
};

// Canvas shows feedback under the name of the file that it answers, so it must be of that kind.
std::string canvas_reply(const std::string& prefix, const std::string& file) {
  const std::string name = lower_case(file);
  const std::size_t dot = std::min(name.rfind(".tar."), name.rfind('.'));
  return prefix + "feedback" + (is_archive(name) ? name.substr(dot) : ".txt");
}

std::optional<Piece> canvas_piece(const std::string& name) {
  static const std::regex kAnonymous(R"(((LATE_)?anon_([a-z0-9]{5})_\d+_)(.+))", std::regex::icase);
  static const std::regex kNamed(R"(((.*?)_(LATE_)?(\d+)_(\d+_|(?=(?:text|link)\.html$)))(.+))",
                                 std::regex::icase);
  std::smatch part;
  if (std::regex_match(name, part, kAnonymous)) {
    const std::string owner = "anon_" + part.str(3);
    return Piece{{System::canvas, owner, "", {}, canvas_reply(part[1], part[4]), part[2].matched},
                 owner,
                 part[4]};
  }
  if (!std::regex_match(name, part, kNamed)) return std::nullopt;
  const std::string reply = part[5].length() > 0 ? canvas_reply(part[1], part[6]) : "";
  return Piece{{System::canvas, part[2], part[4], {}, reply, part[3].matched},
               part.str(2) + '_' + part.str(4),
               part[6]};
}

std::optional<Piece> moodle_piece(const std::string& name) {
  static const std::regex kName(R"((([^_]+)(?:_(\d*))?)_assignsubmission_[a-z]+(?:_(.*))?)");
  std::smatch part;
  if (!std::regex_match(name, part, kName)) return std::nullopt;
  const std::string reply = part.str(1) + "_assignsubmission_file/feedback.txt";
  return Piece{{System::moodle, part[2], part[3], {}, reply}, part[1], part[4]};
}

std::optional<Piece> piece_of(const fs::path& entry) {
  if (auto piece = moodle_piece(entry.filename())) return piece;
  return is_folder(entry) ? std::nullopt : canvas_piece(entry.filename());
}

bool is_clone(const fs::path& folder) {
  std::error_code loops;
  return fs::exists(folder / ".git", loops);
}

// Reads one path. What it adds to `all` is called `prefix` and then the student.
struct Splitter {
  Class& all;
  std::string name;
  std::string prefix;
  fs::path scratch;

  // Each student gets a folder, where the files have their own names back, so that includes work.
  void gather(const std::vector<fs::path>& entries) const {
    std::map<std::string, Submission> students;
    for (const fs::path& entry : entries) {
      const std::optional<Piece> piece = piece_of(entry);
      if (!piece) {
        all.remarks.push_back(
            fmt::format("{}: {} belongs to no student", name, entry.filename().string()));
        continue;
      }
      const Submission first{prefix + piece->owner, scratch / std::to_string(students.size()),
                             piece->student};
      Submission& submission = students.try_emplace(piece->owner, first).first->second;
      // Plain text is easier to read than an archive of it.
      if (submission.student.reply.empty() || piece->student.reply.ends_with(".txt")) {
        submission.student.reply = piece->student.reply;
      }
      fs::create_directories(submission.path);
      if (!piece->file.empty()) {
        place(entry, submission.path, piece->file);
      } else if (is_folder(entry)) {
        for (const fs::path& inner : entries_of(entry))
          place(inner, submission.path, inner.filename());
      }
    }
    for (const auto& [owner, submission] : students) all.submissions.push_back(submission);
  }

  static void place(const fs::path& entry, const fs::path& folder, const fs::path& file) {
    fs::path target = folder / file;
    for (int copy = 2; fs::exists(fs::symlink_status(target)); ++copy) {
      target = folder / fmt::format("copy {}", copy) / file;
      fs::create_directories(target.parent_path());
    }
    if (fs::is_symlink(entry)) {
      fs::create_symlink(fs::absolute(entry), target);
      return;
    }
    std::error_code error;
    fs::copy(entry, target, fs::copy_options::recursive | fs::copy_options::copy_symlinks, error);
    if (error && error != std::errc::permission_denied) {
      throw fs::filesystem_error("cannot copy", entry, error);
    }
  }

  void read_gradescope(const fs::path& folder) const {
    try {
      const YAML::Node index = YAML::Load(read_file(folder / kGradescopeIndex));
      for (const fs::path& entry : entries_of(folder)) {
        if (!is_folder(entry)) continue;
        const std::string key = entry.filename();
        if (!index[key] || !index[key][":submitters"] || index[key][":submitters"].size() == 0) {
          all.submissions.push_back({prefix + key, entry, {}, {key + " has no submitter"}});
          continue;
        }
        for (const YAML::Node& person : index[key][":submitters"]) {
          const auto field = [&](const char* which) {
            return person[which] && person[which].IsScalar() ? person[which].Scalar() : "";
          };
          all.submissions.push_back(
              {prefix + field(":name") + key.substr(std::min(key.rfind('_'), key.size())),
               entry,
               {System::gradescope, field(":name"), "", {field(":sid"), field(":email")}}});
        }
      }
    } catch (const YAML::Exception& error) {
      throw NoVerdict(fmt::format("{}: {}: {}", name, kGradescopeIndex, error.what()));
    }
  }

  void take_each(const std::vector<fs::path>& entries, const std::string& shown) const {
    for (const fs::path& entry : entries) {
      if (!is_folder(entry) && !is_archive(entry) && !is_source(entry) && !fs::is_symlink(entry)) {
        continue;
      }
      const std::string own = entry.filename();
      all.submissions.push_back(
          {(std::filesystem::path(shown) / own).string(), entry, {.aliases = {own}}});
    }
  }

  // False if `folder` is one student's.
  bool split(const fs::path& folder, const std::string& shown, Layout layout, int depth = 0) const {
    std::vector<fs::path> entries = entries_of(folder);
    const auto count = [&](const auto& test) { return std::ranges::count_if(entries, test); };
    const auto is_exercise = [](const fs::path& entry) {
      return !piece_of(entry) && step_in_name(entry) != 0;
    };
    if (layout == Layout::detect && count(is_exercise) > 0) return false;
    if (count([](const fs::path& entry) { return entry.filename() == kGradescopeIndex; }) > 0) {
      read_gradescope(folder);
    } else if (2 * count([](const fs::path& entry) { return piece_of(entry).has_value(); }) >
               std::ssize(entries)) {
      gather(entries);
    } else if (entries.size() == 1 && is_folder(entries[0]) && depth < kDeepestPath &&
               split(entries[0], shown + '/' + entries[0].filename().string(), Layout::detect,
                     depth + 1)) {
      return true;
    } else if (layout == Layout::each) {
      const bool enclosed = entries.size() == 1 && is_folder(entries[0]) &&
                            std::ranges::none_of(entries_of(entries[0]), is_exercise);
      take_each(enclosed ? entries_of(entries[0]) : entries,
                enclosed ? shown + '/' + entries[0].filename().string() : shown);
    } else if (count(is_clone) > 1 && 2 * count(is_clone) > count(is_folder)) {
      std::erase_if(entries, [](const fs::path& entry) {
        return fs::is_regular_file(fs::symlink_status(entry));
      });
      take_each(entries, shown);
    } else {
      return false;
    }
    return true;
  }

  void read(const fs::path& path, Layout layout) const {
    std::vector<std::string> remarks;
    const Student whose{.aliases = {fs::path(name).filename()}};
    if (layout != Layout::one && is_archive(path) && !is_folder(path)) {
      Allowance allowance = kWholeClass;
      remarks = unpack(path, name, scratch / "unpacked", allowance);
      if (!split(scratch / "unpacked", name, layout)) {
        fs::remove_all(scratch);
        all.submissions.push_back({name, path, whose});
        return;
      }
    } else if (layout == Layout::one || !is_folder(path) || !split(path, name, layout)) {
      all.submissions.push_back({name, path, whose});
    }
    all.remarks.insert(all.remarks.end(), remarks.begin(), remarks.end());
  }
};

}  // namespace

Class submissions_in(const std::vector<fs::path>& paths, Layout layout, const fs::path& scratch) {
  Class all;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const fs::path& path = paths[i];
    const std::string name = path.has_filename() ? path : path.parent_path();
    std::error_code error;
    if (fs::symlink_status(path, error).type() == fs::file_type::not_found) {
      throw NoVerdict(path.string() + " does not exist: no such file or folder");
    }
    try {
      Splitter{all, name, paths.size() > 1 ? name + '/' : "", scratch / std::to_string(i)}.read(
          path, layout);
    } catch (const NoVerdict& refusal) {
      if (paths.size() == 1 || is_machine_fault(refusal)) throw;
      all.submissions.push_back({name, path});  // grading it meets the same refusal, and notes it
    }
  }
  if (all.submissions.empty()) throw NoVerdict(paths.front().string() + " holds no submissions");
  return all;
}

}  // namespace poolbook::course
