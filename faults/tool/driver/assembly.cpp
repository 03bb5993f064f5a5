#include "driver/assembly.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>
#include <utility>

namespace poolbook {
namespace {

constexpr std::string_view kEnding = R"(
	.section poolbook_init,"aw"
	.data
	.weak poolbook_constructors, __dso_handle
	.hidden __dso_handle
__dso_handle:
poolbook_constructors:
	.quad __start_poolbook_init, __stop_poolbook_init
)";

// The path in `.file NUMBER ["FOLDER"] "NAME"`. A byte that is not plain ASCII is in octal.
std::filesystem::path path_in(std::string_view directive) {
  std::filesystem::path path;
  for (std::size_t at = directive.find('"'); at < directive.size();
       at = directive.find('"', at + 1)) {
    std::string part;
    for (++at; at < directive.size() && directive[at] != '"'; ++at) {
      const bool escaped = directive[at] == '\\';
      const char c = directive[at += escaped ? 1 : 0];
      const bool octal = escaped && c >= '0' && c <= '7';
      part += octal ? static_cast<char>(std::stoi(std::string(directive.substr(at, 3)), nullptr, 8))
              : escaped && c == 't' ? '\t'
                                    : c;
      at += octal ? 2 : 0;
    }
    path /= part;
  }
  return std::filesystem::absolute(path).lexically_normal();
}

// A hint to the processor, a comment or a directive does nothing that the engine has to see.
bool is_inert(std::string_view line) {
  constexpr std::array<std::string_view, 4> kHints{"pause", "nop", "repnop", "rep;nop"};
  std::string code(line.substr(0, line.find('#')));
  std::erase_if(code, [](char c) { return c == ' ' || c == '\t'; });
  if (code.ends_with(';')) code.pop_back();
  return code.empty() || code.ends_with(':') ||
         (code.starts_with('.') && !code.starts_with(".byte")) ||
         std::ranges::count(kHints, code) > 0;
}

}  // namespace

std::string instrumented(std::string_view assembly,
                         const std::vector<std::filesystem::path>& sources) {
  std::string result;
  result.reserve(2 * assembly.size());
  std::set<long> own_files;
  bool inline_assembly = false;
  bool in_function = false;
  bool statement = false;
  for (std::size_t start = 0, end = 0; start < assembly.size(); start = end + 1) {
    end = std::min(assembly.find('\n', start), assembly.size());
    // Most of the text is debug information, which is copied a section at a time.
    if (!inline_assembly && assembly.substr(start).starts_with("\t.section\t.debug_"))
      end = std::min(assembly.find("\n\t.section", start), assembly.size());
    const std::string_view line = assembly.substr(start, end - start);
    const std::string_view code = line.substr(std::min(line.find_first_not_of('\t'), line.size()));
    if (code == "#APP" || code == "#NO_APP") inline_assembly = code == "#APP";
    // The instrumentation turns every atomic into a call, so one that is left has escaped it.
    if ((inline_assembly && !is_inert(line)) || code.starts_with("lock") ||
        code.starts_with("rdtsc")) {
      if (!code.ends_with(':')) result += "\tcall poolbook_inline_assembly@PLT\n";
    }
    const bool constructors = code.starts_with(".section\t.init_array");
    result.append(constructors ? "\t.section poolbook_init,\"aw\"" : line).push_back('\n');

    char* rest = nullptr;
    if (code.starts_with(".loc")) {
      const bool own = own_files.contains(std::strtol(&code[4], &rest, 10));
      statement = own && std::strtol(rest, nullptr, 10) != 0;
    } else if (code.starts_with(".file")) {
      const long number = std::strtol(&code[5], &rest, 10);
      if (rest != &code[5] && std::ranges::count(sources, path_in(code)) > 0)
        own_files.insert(number);
    } else if (code == ".cfi_startproc" || code == ".cfi_endproc") {
      in_function = code == ".cfi_startproc";
    }
    // A function's first line is named before it starts, and its unwinding tables count from there.
    if (in_function && std::exchange(statement, false)) result += "\tcall poolbook_statement@PLT\n";
  }
  return result.append(kEnding);
}

}  // namespace poolbook
