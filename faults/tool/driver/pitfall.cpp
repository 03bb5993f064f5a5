#include "driver/pitfall.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/files.hpp"
#include "base/home.hpp"
#include "driver/cache.hpp"
#include "driver/toolchain.hpp"
#include "protocol/fault.hpp"

namespace poolbook {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(int step) { return reference(step).path.parent_path(); }

void place_edits(Pitfall& pitfall) {
  const std::vector<std::string> lines =
      lines_of(read_file(folder_of(pitfall.step) / pitfall.file));
  for (Edit& edit : pitfall.edits) {
    const auto find = [&](auto from) {
      return std::search(from, lines.end(), edit.right.begin(), edit.right.end());
    };
    const auto at = find(lines.begin());
    if (edit.right.empty() || at == lines.end() || find(at + 1) != lines.end()) {
      throw NoVerdict(
          fmt::format("pitfall {}: its reference must have these lines exactly once:\n{}",
                      pitfall.name, fmt::join(edit.right, "\n")));
    }
    edit.line = static_cast<int>(at - lines.begin()) + 1;
  }
  std::sort(pitfall.edits.begin(), pitfall.edits.end(),
            [](const Edit& a, const Edit& b) { return a.line < b.line; });
}

Pitfall parse_pitfall(const fs::path& file) {
  Pitfall pitfall;
  std::map<std::string, std::string> fields{{"file", "pool.hpp"}};
  for (const std::string& line : lines_of(read_file(file))) {
    if (line.empty()) {
      pitfall.edits.emplace_back();
    } else if (pitfall.edits.empty()) {
      fields[line.substr(0, line.find(':'))] = line.substr(line.find(": ") + 2);
    } else {
      (line[0] == '-' ? pitfall.edits.back().right : pitfall.edits.back().wrong)
          .push_back(line.substr(1));
    }
  }
  pitfall.name = file.stem();
  pitfall.step = std::atoi(fields["step"].c_str());
  pitfall.file = fields["file"];
  pitfall.fault = fields["fault"];
  pitfall.mistake = fields["mistake"];
  const auto* invariant =
      std::find_if(kInvariants.begin(), kInvariants.end(),
                   [&](const InvariantInfo& info) { return info.name == fields["invariant"]; });
  if (std::ranges::count(kStepTable, pitfall.step, &Step::number) == 0 ||
      invariant == kInvariants.end() || find_fault(pitfall.fault) == nullptr) {
    throw NoVerdict(file.string() + " needs a known step, fault and invariant");
  }
  pitfall.invariant = invariant->invariant;
  place_edits(pitfall);
  return pitfall;
}

std::string with_edits(const std::string& text, const std::vector<Edit>& edits) {
  std::vector<std::string> lines = lines_of(text);
  std::ptrdiff_t shift = -1;  // lines count from 1, and each edit moves those below it
  for (const Edit& edit : edits) {
    const auto first = lines.begin() + (edit.line + shift);
    lines.insert(lines.erase(first, first + std::ssize(edit.right)), edit.wrong.begin(),
                 edit.wrong.end());
    shift += std::ssize(edit.wrong) - std::ssize(edit.right);
  }
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

}  // namespace

const std::vector<Pitfall>& pitfalls() {
  static const std::vector<Pitfall> all = [] {
    const std::set<fs::path> files(fs::directory_iterator(shared("faults") / "pitfalls"), {});
    std::vector<Pitfall> parsed;
    for (const fs::path& file : files) {
      if (file.extension() == ".pitfall") parsed.push_back(parse_pitfall(file));
    }
    return parsed;
  }();
  return all;
}

const Pitfall& pitfall_called(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Pitfall& pitfall : pitfalls()) {
    if (pitfall.name == name) return pitfall;
    names.emplace_back(pitfall.name);
  }
  throw NoVerdict(
      fmt::format("no pitfall is called '{}'. There are: {}", name, fmt::join(names, ", ")));
}

PoolFile pool_with(const Pitfall& pitfall) {
  const fs::path from = folder_of(pitfall.step);
  const fs::path to = toolchain_folder() / "pitfalls" / pitfall.name;
  for (const fs::path& header : fs::recursive_directory_iterator(from)) {
    if (header.extension() != ".hpp") continue;
    const fs::path name = header.lexically_relative(from);
    const std::string text =
        name == pitfall.file ? with_edits(read_file(header), pitfall.edits) : read_file(header);
    if (!fs::exists(to / name) || read_ours(to / name) != text) write_file(to / name, text);
  }
  return {to / "pool.hpp", pitfall.step};
}

std::vector<Location> fixing_lines(std::string_view fault) {
  const Pitfall& pitfall = pitfall_called(find_fault(fault)->pitfall);
  const auto bare = [](const std::string& text) {
    return text.substr(std::min(text.find_first_not_of(' '), text.size()));
  };
  std::vector<Location> lines;
  for (const Edit& edit : pitfall.edits) {
    // An edit that only moves lines is a fix in all of them.
    const auto is_new = [&](const std::string& text) {
      return std::ranges::count(edit.wrong, bare(text), bare) == 0;
    };
    for (int line = edit.line; const std::string& text : edit.right) {
      if (is_new(text) || std::ranges::none_of(edit.right, is_new))
        lines.push_back({pitfall.file, line, text});
      ++line;
    }
  }
  return lines;
}

}  // namespace poolbook
