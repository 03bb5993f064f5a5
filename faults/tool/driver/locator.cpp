#include "driver/locator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <string>

#include "base/files.hpp"
#include "base/process.hpp"

namespace poolbook {

Locator::Locator(const CompiledPool& pool, const std::vector<const journal::Frames*>& batch,
                 const std::stop_token& stop) {
  std::set<std::uint32_t> addresses;
  for (const journal::Frames* frames : batch)
    addresses.insert(frames->view().begin(), frames->view().end());
  if (addresses.empty()) return;
  Launch launch{{"addr2line", "-e", pool.library}, stop};
  for (const std::uint32_t address : addresses)
    launch.arguments.push_back(fmt::format("{:#x}", address));
  std::vector<std::string> answers = lines_of(execute(launch).output);
  std::erase_if(answers, [](const std::string& line) { return line.starts_with("addr2line:"); });
  answers.resize(addresses.size());

  std::map<std::filesystem::path, std::vector<std::string>> sources;
  for (const std::filesystem::path& source : pool.sources)
    sources[source.lexically_normal()] = lines_of(read_file(source));
  auto answer = answers.begin();
  for (const std::uint32_t address : addresses) {
    const std::string& text = *answer++;  // "FILE:LINE", perhaps with a remark after it
    const std::size_t colon = text.rfind(':');
    const auto source =
        sources.find(std::filesystem::path(text.substr(0, colon)).lexically_normal());
    if (source == sources.end()) continue;
    int line = std::atoi(text.c_str() + colon + 1);
    if (line < 1 || static_cast<std::size_t>(line) > source->second.size()) continue;
    const auto code = [&](int number) {
      const std::string& whole = source->second[static_cast<std::size_t>(number - 1)];
      return whole.substr(std::min(whole.find_first_not_of(" \t"), whole.size()));
    };
    // The compiler puts the destructors that a return runs on the brace after it.
    if (line > 1 && code(line).starts_with('}') && code(line - 1).starts_with("return ")) --line;
    lines_[address] = {source->first.lexically_relative(pool.sources[0].parent_path()), line,
                       code(line)};
  }
}

Location Locator::find(const journal::Frames& frames) const {
  Location brace;
  for (const std::uint32_t address : frames.view()) {
    const auto found = lines_.find(address);
    if (found == lines_.end()) continue;
    if (!found->second.source.starts_with('}')) return found->second;
    if (brace.line == 0) brace = found->second;
  }
  return brace;
}

}  // namespace poolbook
