#include "recognise/templates.hpp"

#include <algorithm>
#include <regex>

#include "recognise/spelling.hpp"

namespace poolbook::recognise {
namespace {

#ifdef __clang__
constexpr bool kClang = true;
#else
constexpr bool kClang = false;
#endif

constexpr std::size_t kLongestNote = 2000;

void add_class(const std::string& spelled, Declarations& all) {
  const std::string name = Type(spelled).name;
  if (std::ranges::count(all.templates, name) == 0) all.templates.push_back(name);
}

void add_member(const std::string& owner_name, Function function, Declarations& all) {
  std::erase_if(function.parameters,
                [](const Slot& slot) { return slot.type.name.ends_with("..."); });
  for (Class& owner : all.classes) {
    if (owner.type.family() != owner_name) continue;
    owner.is_aggregate &= function.name != owner.type.bare();
    (function.name == owner.type.bare() ? owner.constructors : owner.methods).push_back(function);
  }
}

// FILE:LINE:COLUMN: warning: template 'WHAT' declared
void add_from_gcc(const std::vector<std::string>& output, Declarations& all) {
  static const std::regex kNote(
      R"((.*):(\d{1,9}):\d+: warning: template (?:‘|')(.*)(?:’|') declared.*)");
  static const std::regex kClass(R"((?:struct|class) ([^<]+))");
  static const std::regex kMember(R"((?:[^(]* )?([\w:]+)(?:<[^(]*>)?::(\w+)\((.*)\).*)");
  Spelling spelling;
  for (const std::string& line : output) {
    std::smatch note;
    if (line.size() > kLongestNote || !std::regex_match(line, note, kNote)) continue;
    const std::string declared = note.str(3);
    std::smatch match;
    if (std::regex_match(declared, match, kClass)) {
      add_class(match.str(1), all);
    } else if (std::regex_match(declared, match, kMember)) {
      Function function{match.str(2), Type("auto"), {}};
      for (const std::string& type : split_list(match.str(3)))
        function.parameters.push_back({Type(type)});
      spelling.name_parameters(function, note.str(1), std::stoi(note.str(2)));
      add_member(match.str(1), function, all);
    }
  }
}

// "Printing NAME:", and then the declaration, with each member on a line of its own.
void add_from_clang(const std::vector<std::string>& output, Declarations& all) {
  static const std::regex kHeading(R"(Printing (?!std::|__|poolbook::check)(.*):)");
  static const std::regex kClass(R"(template <.+> (?:class|struct) \w+ .*)");
  static const std::regex kMember(R"(    template <[^(]*\W(\w+)(?:<[^(<]*>)?\((.*?)\)(?: .*|;))");
  static const std::regex kParameter(R"((.*?) ?(\w*)( = .*)?)");
  std::string owner;
  for (const std::string& line : output) {
    std::smatch match;
    if (line.size() > kLongestNote) continue;
    if (line.starts_with("Printing ")) {
      owner = std::regex_match(line, match, kHeading) ? Type(match.str(1)).name : "";
    } else if (!owner.empty() && std::regex_match(line, kClass)) {
      add_class(owner, all);
    } else if (std::regex_match(line, match, kMember)) {
      Function function{match.str(1), Type("auto"), {}};
      for (const std::string& text : split_list(match.str(2))) {
        std::smatch parts;
        std::regex_match(text, parts, kParameter);
        function.parameters.push_back({Type(parts.str(1)), parts.str(2), parts[3].matched});
      }
      add_member(owner, function, all);
    }
  }
}

}  // namespace

std::vector<std::string> template_flags() {
  if (kClang) return {};
  return {"-Wtemplates"};
}

std::vector<std::string> listing_flags(const std::string& class_name) {
  if (!kClang) return {};
  return {"-fsyntax-only", "-Xclang", "-ast-print", "-Xclang",
          "-ast-dump-filter=" + (class_name.empty() ? "ool" : class_name)};
}

void add_templates(const std::vector<std::string>& output, Declarations& declarations) {
  (kClang ? add_from_clang : add_from_gcc)(output, declarations);
}

}  // namespace poolbook::recognise
