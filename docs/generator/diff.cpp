#include "generator/diff.hpp"

#include <filesystem>
#include <stdexcept>
#include <string>

#include "base/files.hpp"
#include "base/home.hpp"
#include "base/process.hpp"
#include "driver/pitfall.hpp"

namespace poolbook::book {
namespace {

// Keeps `lines` in a file for as long as it lives.
class Draft {
 public:
  Draft(const char* name, const Lines& lines) : path_(draft_of(cache() / name)) {
    std::string text;
    for (const Line& line : lines) text += line.text + '\n';
    write_file(path_, text);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { std::filesystem::remove(path_); }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace

Lines diff(const Lines& before, const Lines& after) {
  const Draft old_file("before", before);
  const Draft new_file("after", after);
  const Exit exit = execute({.arguments = {"diff", "-u", old_file.path(), new_file.path()}});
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
