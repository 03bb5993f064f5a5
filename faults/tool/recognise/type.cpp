#include "recognise/type.hpp"

#include <regex>

namespace poolbook::recognise {
namespace {

std::string trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\n");
  return first == std::string_view::npos
             ? ""
             : std::string(text.substr(first, text.find_last_not_of(" \t\n") + 1 - first));
}

// Where the bracket opens that closes `text`.
std::size_t last_group(std::string_view text, char open, char close) {
  if (!text.ends_with(close)) return text.size();
  int depth = 0;
  for (std::size_t at = text.size(); at-- > 0;) {
    depth += text[at] == close ? 1 : text[at] == open ? -1 : 0;
    if (depth == 0) return at;
  }
  return text.size();
}

std::vector<std::string> list_from(std::string_view text, std::size_t open) {
  if (open == text.size()) return {};
  return split_list(text.substr(open + 1, text.size() - open - 2));
}

}  // namespace

std::vector<std::string> split_list(std::string_view list) {
  std::vector<std::string> parts;
  int depth = 0;
  std::size_t start = 0;
  for (std::size_t at = 0; at < list.size(); ++at) {
    if (std::string_view("<({[").find(list[at]) != std::string_view::npos) ++depth;
    if (std::string_view(">)}]").find(list[at]) != std::string_view::npos) --depth;
    if (list[at] != ',' || depth != 0) continue;
    parts.push_back(trimmed(list.substr(start, at - start)));
    start = at + 1;
  }
  if (!trimmed(list).empty()) parts.push_back(trimmed(list.substr(start)));
  return parts;
}

Type::Type(std::string_view spelled) {
  static const std::regex kNoise(
      R"(\bconst\b ?|__cxx11::|_V2::|\(anonymous namespace\)::|\{anonymous\}::| (?=[*&>(]))");
  writable = spelled.ends_with('&') && !spelled.ends_with("&&") && !spelled.starts_with("const ");
  name = std::regex_replace(std::string(spelled), kNoise, "");
  name = trimmed(name.substr(0, name.find_last_not_of('&') + 1));
}

std::string Type::family() const { return name.substr(0, last_group(name, '<', '>')); }

std::string Type::bare() const { return family().substr(family().rfind(':') + 1); }

std::vector<Type> Type::arguments() const {
  std::vector<std::string> parts = list_from(name, last_group(name, '<', '>'));
  if (family() == "std::function") {
    const std::string signature = parts.at(0);
    const std::size_t open = last_group(signature, '(', ')');
    parts = list_from(signature, open);
    parts.insert(parts.begin(), signature.substr(0, open));
  }
  return {parts.begin(), parts.end()};
}

bool Type::is_pointer() const { return name.ends_with('*'); }

bool Type::is_smart_pointer() const {
  return family() == "std::unique_ptr" || family() == "std::shared_ptr";
}

bool Type::is_integer() const {
  static const std::regex kInteger(
      R"((\b(int|long|short|unsigned|signed|char|(std::)?size_t)\b ?)+)");
  return std::regex_match(name, kInteger);
}

bool Type::is_number() const { return is_integer() || name == "double" || name == "float"; }

bool Type::is_text() const {
  return name == "char*" || name == "std::string" || family().starts_with("std::basic_string");
}

bool Type::is_duration() const { return family() == "std::chrono::duration"; }

Type Type::unwrapped() const { return family() == "std::optional" ? arguments().at(0) : *this; }

Type Type::target() const {
  if (is_pointer()) return Type(name.substr(0, name.size() - 1));
  return is_smart_pointer() ? arguments().at(0) : *this;
}

}  // namespace poolbook::recognise
