#include "cli/folder_choice.hpp"

#include <fmt/core.h>

namespace poolbook::cli {

void FolderChoice::add_to(CLI::App& command) {
  command.add_option("dir", path, "The workbook; by default the one you are in, or ./workbook");
}

workbook::Folder FolderChoice::folder() const {
  return workbook::Folder(path.empty() ? workbook::usual_folder() : std::filesystem::path(path));
}

workbook::Folder FolderChoice::existing() const {
  workbook::Folder chosen = folder();
  if (workbook::is_workbook(chosen.path())) return chosen;
  throw NoVerdict(fmt::format("there is no workbook {}; `{} init` makes one",
                              path.empty() ? "here" : "in " + path, program_name()));
}

}  // namespace poolbook::cli
