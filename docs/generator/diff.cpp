#include "generator/diff.hpp"

#include <filesystem>
#include <stdexcept>
#include <string>

#include "base/files.hpp"
#include "base/process.hpp"
#include "driver/pitfall.hpp"

namespace poolbook::book {
namespace {

std::string text_of(const Lines& lines) {
  std::string text;
  for (const Line& line : lines) text += line.text + '\n';
  return text;
}

}  // namespace

Lines diff(const Lines& before, const Lines& after) {
  const Temporary folder;
  write_file(folder.path() / "before", text_of(before));
  write_file(folder.path() / "after", text_of(after));
  const Exit exit =
      execute({.arguments = {"diff", "-u", folder.path() / "before", folder.path() / "after"}});
  if (exit.status > 1) throw std::runtime_error("diff failed: " + exit.output);

  Lines changes;
  bool past_file_names = false;
  for (const std::string& text : lines_of(exit.output)) {
    if (text.starts_with("@@")) {
      if (past_file_names) changes.push_back({0, "", "gap"});
      past_file_names = true;
    } else if (past_file_names) {
      const char sign = text.at(0);
      changes.push_back({0, text.substr(1), sign == '+' ? "added" : sign == '-' ? "removed" : ""});
    }
  }
  return changes;
}

Lines mending(const Pitfall& pitfall) {
  const auto code_of = [&](const PoolFile& pool) {
    return read_code(pool.path.parent_path() / pitfall.file);
  };
  return diff(code_of(pool_with(pitfall)), code_of(reference(pitfall.step)));
}

}  // namespace poolbook::book
