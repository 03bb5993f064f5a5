// Every include goes the way that docs/architecture.md says.
#include <gmock/gmock.h>

#include <filesystem>
#include <map>
#include <string>

#include "support/program.hpp"

namespace poolbook::test {
namespace {

namespace fs = std::filesystem;

// From a folder to the last cell of its row.
std::map<fs::path, std::string> allowed_includes() {
  std::map<fs::path, std::string> table;
  for (const std::string& row : lines_of(read_file(root() / "docs/architecture.md"))) {
    if (!row.starts_with("| `faults/") && !row.starts_with("| `docs/")) continue;
    table[row.substr(3, row.find('`', 3) - 3)] = row.substr(row.rfind('|', row.size() - 2));
  }
  return table;
}

TEST(Architecture, IncludesRunOneWay) {
  const std::map<fs::path, std::string> table = allowed_includes();
  int includes = 0;
  for (const char* top : {"faults", "docs/generator", "docs/labs"}) {
    for (const fs::path& file : fs::recursive_directory_iterator(root() / top)) {
      if (file.extension() != ".hpp" && file.extension() != ".cpp") continue;
      fs::path folder = file.lexically_relative(root());
      while (!folder.empty() && !table.contains(folder)) folder = folder.parent_path();
      ASSERT_FALSE(folder.empty()) << file << " is in no folder of the table";
      for (const std::string& line : lines_of(read_file(file))) {
        if (!line.starts_with("#include \"") || line.find('/') == std::string::npos) continue;
        const std::string target = line.substr(10, line.find('/') - 10);
        const bool is_a_pool =
            target == "poolbook" || fs::exists(root() / "steps" / target / "pool.hpp");
        EXPECT_TRUE(target == folder.filename() || (is_a_pool && folder.filename() == "lab") ||
                    table.at(folder).find('`' + target + '`') != std::string::npos)
            << file << " must not " << line;
        ++includes;
      }
    }
  }
  EXPECT_GT(includes, 100);
}

}  // namespace
}  // namespace poolbook::test
