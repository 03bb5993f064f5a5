#include "recognise/spelling.hpp"

#include <regex>

#include "base/files.hpp"

namespace poolbook::recognise {

std::string Spelling::text_from(const std::filesystem::path& file, int line) {
  constexpr int kMostLines = 16;
  constexpr std::size_t kLongestLine = 300;
  static const std::regex kNotCode(R"("[^"]*"|//.*|/\*.*?\*/)");
  if (file.empty() || line < 1) return "";
  const auto [entry, fresh] = files_.try_emplace(file);
  if (fresh) entry->second = lines_of(read_file(file));
  std::string text;
  for (int at = line - 1; at < line + kMostLines && at < std::ssize(entry->second) &&
                          text.find(';') == std::string::npos;
       ++at)
    text += std::regex_replace(entry->second[static_cast<std::size_t>(at)].substr(0, kLongestLine),
                               kNotCode, "") +
            ' ';
  return text;
}

void Spelling::name_parameters(Function& function, const std::filesystem::path& file, int line) {
  static const std::regex kLastWord(R"((\w+)\s*$)");
  if (function.parameters.empty()) return;
  const std::string text = text_from(file, line);
  const std::size_t open = text.find('(', text.find(function.name));
  std::size_t close = open;
  for (int depth = 0; close < text.size(); ++close) {
    depth += text[close] == '(' ? 1 : text[close] == ')' ? -1 : 0;
    if (depth == 0) break;
  }
  if (close >= text.size()) return;
  const std::vector<std::string> parts = split_list(text.substr(open + 1, close - open - 1));
  for (std::size_t i = 0; parts.size() == function.parameters.size() && i < parts.size(); ++i) {
    const std::string declared = parts[i].substr(0, parts[i].find('='));
    if (std::smatch word; std::regex_search(declared, word, kLastWord))
      function.parameters[i].name = word.str(1);
    function.parameters[i].has_default = declared != parts[i];
  }
}

bool Spelling::is_initialised(const std::string& name, const std::filesystem::path& file,
                              int line) {
  const std::string text = text_from(file, line);
  const std::size_t next = text.find_first_of("={;", text.find(name));
  return next != std::string::npos && text[next] != ';';
}

}  // namespace poolbook::recognise
