/// @file
/// The arguments by which every command is given a user's pool.
#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "driver/pool_file.hpp"

namespace poolbook::cli {

/// `FILE... [--step N] [-I DIR] [-D NAME] [--class NAME]`, and the flags that name a pool's calls.
struct PoolFiles {
  std::vector<std::string> files;  ///< Empty if there are none.
  int step = kOwnShape;            ///< With `--step`, there is one file, which has that interface.
  std::string class_name;          ///< As in PoolFile.
  OwnShape own;                    ///< As in PoolFile.

  /// Adds the options to `command`, but for `--step`. Returns the one for the files.
  CLI::Option* add_to(CLI::App& command);
  /// Adds `--step`.
  CLI::Option* add_step(CLI::App& command);
  /// The pool. There must be a file. Throws NoVerdict if the flags do not go together.
  PoolFile pool() const;
};

/// The arguments that name `pool` again, as one would type them.
std::string arguments_for(const PoolFile& pool);

}  // namespace poolbook::cli
