/// @file
/// Which workbook a command is about.
#pragma once

#include <string>

#include "cli/commands.hpp"
#include "workbook/folder.hpp"

namespace poolbook::cli {

/// The optional last argument, `[DIR]`.
struct FolderChoice {
  std::string path;  ///< Empty: the usual one.

  /// Adds the argument to `command`.
  void add_to(CLI::App& command);
  /// The folder, which need not exist yet.
  workbook::Folder folder() const;
  /// The same, but it throws NoVerdict unless a workbook is there.
  workbook::Folder existing() const;
};

}  // namespace poolbook::cli
