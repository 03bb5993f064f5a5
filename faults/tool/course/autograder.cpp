#include "course/autograder.hpp"

#include <filesystem>

#include "base/files.hpp"
#include "base/home.hpp"
#include "course/archive.hpp"

namespace poolbook::course {

std::string autograder_zip(const workbook::Assignment& assignment) {
  namespace fs = std::filesystem;
  const fs::path root = shared("faults").parent_path();
  const fs::path scripts = shared("faults") / "tool/course/autograder";
  Packer zip;
  zip.add("setup.sh", read_file(scripts / "setup.sh"), true);
  zip.add("run_autograder", read_file(scripts / "run_autograder.sh"), true);
  zip.add(workbook::kAssignmentFile, workbook::assignment_text(assignment));
  const auto add = [&](const fs::path& file) {
    zip.add("poolbook" / file.lexically_relative(root), read_file(file), file == root / "run");
  };
  for (const char* file : {"run", "CMakeLists.txt", "LICENSE"}) add(root / file);
  for (const char* folder : {".cmake", "steps", "faults"}) {
    for (const fs::path& file : fs::recursive_directory_iterator(root / folder)) {
      if (fs::is_regular_file(file)) add(file);
    }
  }
  return zip.finish();
}

}  // namespace poolbook::course
