#include "course/saved_marks.hpp"

#include <fmt/format.h>

#include <exception>
#include <map>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/home.hpp"
#include "driver/cache.hpp"
#include "driver/toolchain.hpp"

namespace poolbook::course {

namespace fs = std::filesystem;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mark, name, earned, summary, trace)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, cause, sentence, lines)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StepGrade, step, marks, finding)

namespace {

fs::path saved_folder() { return toolchain_folder() / "marks"; }

// An archive is unpacked in a new place each time, so sources are named from the file's folder.
fs::path folder_of(const PoolFile& file) { return fs::canonical(file.path).parent_path(); }

}  // namespace

SavedMarks::SavedMarks() {
  for (const char* part : {"poolbook", "poolbook-runner", "libpoolbook_checker.so"}) {
    std::error_code missing;
    program_ +=
        fmt::format("{}\n", fs::last_write_time(home() / part, missing).time_since_epoch().count());
  }
}

fs::path SavedMarks::place_of(const PoolFile& file, const std::string& context) {
  const std::string name =
      digest(fmt::format("{}{} {}\n{}", program_, file.step, file.class_name, context));
  const std::lock_guard lock(mutex_);
  if (used_.empty() || used_.back() != name) used_.push_back(name);
  return saved_folder() / name;
}

std::optional<StepGrade> SavedMarks::find(const PoolFile& file, const std::string& context) {
  try {
    const nlohmann::json saved =
        nlohmann::json::from_cbor(read_sealed(place_of(file, context)).value());
    for (const auto& source : saved.at("sources").items()) {
      if (source.value() != digest(read_file(folder_of(file) / source.key()))) return std::nullopt;
    }
    StepGrade grade = saved.at("grade").get<StepGrade>();
    const std::lock_guard lock(mutex_);
    ++reused_;
    return grade;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

void SavedMarks::keep(const PoolFile& file, const std::string& context,
                      const std::vector<fs::path>& sources, const StepGrade& grade) {
  try {
    std::map<std::string, std::string> digests{
        {fs::canonical(file.path).filename(), digest(read_file(file.path))}};
    for (const fs::path& source : sources) {
      digests[fs::relative(source, folder_of(file))] = digest(read_file(source));
    }
    std::string bytes;
    nlohmann::json::to_cbor({{"sources", digests}, {"grade", grade}}, bytes);
    write_sealed(place_of(file, context), bytes);
  } catch (const std::exception&) {  // the grade stands, and a later run works it out again
  }
}

void SavedMarks::forget() {
  const fs::path folder = saved_folder();
  if (!fs::exists(folder)) return;
  for (const std::string& name : used_) fs::remove(folder / name);
  prune(folder);
}

}  // namespace poolbook::course
