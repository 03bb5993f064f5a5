/// @file
/// The commands of the `poolbook` program. Each file in this folder adds its own.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/pool_files.hpp"
#include "driver/run.hpp"
#include "workbook/folder.hpp"

/// Arguments in, exit code out.
namespace poolbook::cli {

inline constexpr int kHolds = 0;      ///< The exit code when all is well.
inline constexpr int kBreaks = 1;     ///< When a required check breaks.
inline constexpr int kNoVerdict = 2;  ///< When the usage, the input or the machine is wrong.

/// The program's parser, and the command that it has picked.
class Commands {
 public:
  /// Runs a command, and returns the exit code.
  using Action = std::function<int()>;

  /// A parser with `--help`, `--version` and every registered command.
  Commands();
  /// Adds a command, to which the caller adds options. `example` is its arguments in `--help`.
  CLI::App& add(const std::string& name, const std::string& summary, const std::string& example,
                Action action);
  /// Runs the command that the arguments name, or else the first that was added.
  int run(int argc, char** argv);

 private:
  int dispatch(int argc, char** argv);

  CLI::App app_;
  std::string examples_ = "Examples:";
  Action chosen_;
};

/// Which pool a command is about: `[--step N | --pitfall NAME | FILE...]`. Without a file, the step
/// is a reference.
struct PoolChoice : PoolFiles {
  std::string pitfall;  ///< A near miss.

  /// Adds the options to `command`.
  void add_to(CLI::App& command);
  /// Whether the user named a pool.
  bool given() const { return !files.empty() || step != kOwnShape || !pitfall.empty(); }
  /// The pool, if one was given. A header without `--step` gets the last step that it fits, if any.
  PoolFile pool() const;
};

/// Which steps a command is about: `[--through N | --step N...]`.
struct StepChoice {
  int through = 0;         ///< The last one, or 0.
  std::vector<int> named;  ///< Or each one.

  /// Adds the options to `command`. Their help starts with `verb`.
  void add_to(CLI::App& command, const std::string& verb);
  /// Whether the user named any.
  bool given() const { return through != 0 || !named.empty(); }
  /// The steps, in order. By default, all.
  std::vector<int> steps() const;
};

/// Adds `--bound` to `command`.
void add_bound(CLI::App& command, Request& request);
/// Adds `--full` to `command`.
void add_full(CLI::App& command, Request& request);
/// Writes to standard output. Throws MachineFault if that fails.
void print(std::string_view text);
/// Writes a line to standard error.
void tell(std::string_view line);
/// On a terminal, warns of the few seconds that the first check on a machine takes.
void announce_first_use();
/// What to type to start this program: "./run" under that script, and otherwise "poolbook".
std::string program_name();

/// Makes a file's commands part of the program.
struct Registration {
  /// `add` is called before the arguments are read. `--help` lists lower `order` first.
  Registration(int order, void (*add)(Commands&));
};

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

/// The last arguments of a command that takes a workbook or a pool: `[DIR | FILE...]`.
struct FolderOrPool : PoolFiles {
  /// Adds them, and the flags that find a pool, to `command`.
  void add_to(CLI::App& command);
  /// The pool, if they are files.
  std::optional<PoolFile> file() const;
  /// Otherwise, the folder.
  FolderChoice folder() const { return {files.empty() ? "" : files[0]}; }
};

}  // namespace poolbook::cli
