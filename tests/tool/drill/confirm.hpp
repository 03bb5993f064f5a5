// Asks the checker whether a drill is what it claims to be.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <map>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "drill/drill.hpp"
#include "driver/run.hpp"

namespace poolbook::test {

inline Report check_source(const std::string& source, int step, const Request& request) {
  const Temporary folder;
  write_file(folder.path() / "pool.hpp", source);
  return run({folder.path() / "pool.hpp", step}, request);
}

// What `source` breaks, of all that `step` requires.
inline std::vector<std::string> breaks_of(const std::string& source, int step) {
  Request request{.detail = Detail::none};
  for (const FaultInfo* fault : faults_for(step)) {
    if (fault->from <= step) request.only.emplace_back(fault->name);
  }
  for (const std::string_view name : properties_for(step)) request.only.emplace_back(name);
  const Report report = check_source(source, step, request);
  std::vector<std::string> names;
  for (const Check& check : report.checks) {
    if (check.verdict == Verdict::breaks) names.push_back(check.fault);
  }
  for (const Property& property : report.properties) {
    if (property.verdict == Verdict::breaks) names.push_back(property.name);
  }
  return names;
}

// Empty if the pool without the mistake passes its step. Otherwise, what is wrong.
inline std::string doubt_about_mended(const drill::Drill& drill) {
  const std::vector<std::string> broken = breaks_of(drill.mended, drill.step);
  return broken.empty() ? "" : fmt::format("the mended pool breaks {}", fmt::join(broken, ", "));
}

// Empty if there is no mistake, or if it breaks its fault and the step requires that.
inline std::string doubt_about_planted(const drill::Drill& drill) {
  if (!drill.bug) return "";
  const Request request{.only = {drill.bug->fault}, .detail = Detail::none};
  if (!check_source(drill.source, drill.step, request).passed()) return "";
  return fmt::format("{} does not break {}, but [{}]", drill.bug->name, drill.bug->fault,
                     fmt::join(breaks_of(drill.source, drill.step), ", "));
}

// `source`, with each word replaced by the order of its first use. Renaming does not change that.
inline std::string names_aside(const std::string& source) {
  std::map<std::string, std::size_t> numbers;
  std::string shape;
  std::string word;
  bool quoted = false;
  for (const char letter : source.substr(source.find("template"))) {
    quoted ^= letter == '"';
    if (quoted) continue;
    if (std::isalpha(letter) != 0 || letter == '_') {
      word += letter;
      continue;
    }
    if (!word.empty())
      shape += fmt::format("w{}", numbers.emplace(word, numbers.size()).first->second);
    word.clear();
    shape += letter;
  }
  return shape;
}

}  // namespace poolbook::test
