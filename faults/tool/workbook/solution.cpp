#include "workbook/solution.hpp"

#include <filesystem>

#include "base/files.hpp"
#include "base/process.hpp"
#include "driver/compile.hpp"
#include "protocol/results.hpp"
#include "workbook/course.hpp"

namespace poolbook::workbook {
namespace {

// A reference's comments are also the book's, whose tags mean nothing here.
std::string without_tags(const std::string& source) {
  std::string text;
  for (std::string line : lines_of(source)) {
    constexpr std::string_view kTag = "/// @keeps{";
    const std::size_t tag = line.find(kTag);
    const std::size_t end = line.find('}', tag);
    if (end != std::string::npos)
      line.replace(end, 1, "`:").replace(tag, kTag.size(), "/// Keeps `");
    if (line != "/// @file") text += line + '\n';
  }
  return text;
}

}  // namespace

std::string solution_diff(const PoolFile& exercise, const report::Style& style) {
  const std::filesystem::path& file = exercise.path;
  if (!std::filesystem::is_regular_file(file)) {
    throw NoVerdict(file.string() + " is missing; `reset` restores its starter");
  }
  if (std::filesystem::file_size(file) > kLargestPoolFile) {
    throw NoVerdict(file.string() + " is larger than the limit of 1 MiB");
  }
  const Temporary folder;
  const std::filesystem::path copy = folder.path() / "yours";
  write_file(copy, without_tags(read_file(file)));
  write_file(folder.path() / "reference", without_tags(read_file(reference(exercise.step).path)));
  const std::string name = file_name(exercise.step);
  const Exit diff =
      execute({{"diff", "--unified", "--text", "--strip-trailing-cr", "--label", "yours/" + name,
                "--label", "reference/" + name, copy, folder.path() / "reference"}});
  if (diff.status > 1) throw NoVerdict("diff failed: " + diff.output);
  return style.diff(report::printable(diff.output));
}

}  // namespace poolbook::workbook
