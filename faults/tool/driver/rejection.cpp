#include "driver/rejection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <regex>

#include "base/files.hpp"
#include "base/home.hpp"
#include "base/machine.hpp"
#include "driver/compile.hpp"
#include "driver/toolchain.hpp"

namespace poolbook {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLongestLine = 400;
constexpr std::size_t kMostNotes = 3;

// "FILE:LINE:COLUMN: KIND: WORDS", as GCC and Clang both write it.
struct Message {
  fs::path file;
  int line;
  std::string kind;  // "error", "warning", "note", or empty for a step of an instantiation
  std::string words;
};

// The checker's own names would mean nothing to a learner.
std::string plain(std::string words) {
  static const std::regex kOurs(R"((poolbook::check::)?\bProbe\b)");
  static const std::regex kNoise(R"( \[with [^\]]*\]| \{aka [^}]*\}|poolbook::step\d::|__cxx11::)");
  words.resize(std::min(words.size(), 5 * kLongestLine));
  return std::regex_replace(std::regex_replace(words, kNoise, ""), kOurs, "T")
      .substr(0, kLongestLine);
}

std::vector<Message> messages_in(const std::string& output) {
  static const std::regex kPlace(R"(:(\d{1,9}):\d+: +(?:fatal )?(?:(error|warning|note): )?)");
  std::vector<Message> messages;
  for (const std::string& line : lines_of(output)) {
    std::smatch match;
    if (line.starts_with(' ') || !std::regex_search(line, match, kPlace)) continue;
    messages.push_back({fs::path(match.prefix().str()).lexically_normal(), std::stoi(match.str(1)),
                        match.str(2), match.suffix()});
  }
  return messages;
}

std::string source_line(const fs::path& file, int number) {
  if (!fs::is_regular_file(file) || fs::file_size(file) > kLargestPoolFile) return "";
  const std::vector<std::string> lines = lines_of(read_file(file));
  if (number < 1 || number > std::ssize(lines)) return "";
  return fmt::format("\n{:>6} | {}", number,
                     lines[static_cast<std::size_t>(number - 1)].substr(0, kLongestLine));
}

// `need` quotes a declaration. What the file has under that name is shown beside it.
std::string found_instead(const PoolFile& file, const std::string& need) {
  static const std::regex kQuoted(R"(`(?:[^`(]* )?(\w+)[(`])");
  std::smatch name;
  if (!std::regex_search(need, name, kQuoted)) return "";
  const std::string word = name.str(1) == "Pool" && !file.class_name.empty()
                               ? file.class_name.substr(file.class_name.rfind(':') + 1)
                               : name.str(1);
  const std::regex declaration(R"(^\s*(?!return|if|else|//|/\*|\*)([\w:<>,*&\[\] ]*[\s*&])?)" +
                               word + R"(\s*[({])");
  std::string found;
  int number = 0;
  for (const std::string& line : lines_of(read_file(file.path))) {
    if (++number; std::regex_search(line.substr(0, kLongestLine), declaration))
      found += source_line(file.path, number);
  }
  return found.empty() ? fmt::format("\nNo line of it seems to declare `{}`.", word)
                       : "\nIt has:" + found;
}

}  // namespace

void require_sound_machine(const Exit& compiler) {
  if (compiler.status == 0) return;
  if (compiler.killed()) throw MachineFault("the compiler was killed; is memory short?");
  static const std::regex kSystemError(
      "No space left on device|Disk quota exceeded|File too large|File size limit exceeded|"
      "Input/output error|IO failure|Too many open files|Read-only file system|"
      "cannot execute|vfork|posix_spawn|(Killed|Terminated|Interrupt|Hangup|Quit) signal|"
      "unable to execute command: (Killed|Terminated)");
  static const std::regex kOutOfReach("[Nn]o such file|file not found|Permission denied");
  static const std::regex kThePoolsWords("^ |#error|#warning|#pragma|static.assert");
  const std::string ours = toolchain_folder();
  for (const std::string& whole : lines_of(compiler.output)) {
    const std::string line = whole.substr(0, 5 * kLongestLine);
    if (std::regex_search(line, kThePoolsWords)) continue;
    if (std::regex_search(line, kSystemError) ||
        (line.find(ours) != std::string::npos && std::regex_search(line, kOutOfReach))) {
      throw MachineFault("the compiler could not do its work: " + line);
    }
  }
}

void reject_failed_build(const PoolFile& file, const fs::path& plugin, const Exit& failure) {
  require_sound_machine(failure);
  const std::string name = file.path.string();
  const std::vector<Message> messages = messages_in(failure.output);
  const auto error = std::ranges::find(messages, "error", &Message::kind);
  if (error == messages.end()) {
    const bool limited = failure.output.find("out of memory") != std::string::npos ||
                         failure.output.find("memory exhausted") != std::string::npos ||
                         failure.output.find("signal terminated") != std::string::npos;
    throw NoVerdict(
        limited ? fmt::format("{} does not compile within the limits of a minute and {} MiB", name,
                              compiler_mib())
                : fmt::format("{} does not compile:\n{}", name,
                              failure.output.substr(0, 5 * kLongestLine)));
  }
  const auto is_ours = [&](const Message& message) {
    return message.file.string().starts_with((shared("faults") / "engine/").string());
  };
  constexpr std::string_view kMark = "poolbook: ";
  if (const auto at = error->words.find(kMark); at != std::string::npos && is_ours(*error)) {
    const std::string need = error->words.substr(at + kMark.size());
    if (file.step == kOwnShape) throw Question(fmt::format("{}: {}.", name, need));
    throw Misfit(fmt::format("{} does not fit step {}: {}{}", name, file.step, need,
                             need.starts_with("it needs") ? found_instead(file, need) : ""));
  }
  if (error->file == plugin && file.step != kOwnShape) {
    throw NoVerdict(fmt::format("{} has no class template {}<T>: {}", name,
                                file.class_name.empty() ? "Pool" : file.class_name,
                                plain(error->words)));
  }

  // An error deep in a template is shown at the learner's line that led there.
  const fs::path folder = fs::canonical(file.path).parent_path();
  const auto is_theirs = [&](const Message& message) {
    return message.kind != "warning" && message.file.string().starts_with((folder / "").string()) &&
           message.file != plugin && !is_ours(message);
  };
  const auto led_there = is_theirs(*error) ? error : std::ranges::find_if(messages, is_theirs);
  const Message& place = led_there != messages.end() ? *led_there : *error;
  const auto shown = [&](const Message& message) {
    if (message.file == plugin) return std::string("the adapter");
    return fmt::format("{}:{}",
                       is_theirs(message) ? message.file.lexically_relative(folder).string()
                                          : message.file.string(),
                       message.line);
  };
  std::string text = fmt::format("{} does not compile:\n{}: error: {}{}", name, shown(place),
                                 plain(error->words), source_line(place.file, place.line));
  std::size_t notes = 0;
  for (auto note = error + 1; note != messages.end() && note->kind != "error"; ++note) {
    if (note != led_there && note->kind == "note" && is_theirs(*note) && ++notes <= kMostNotes)
      text += fmt::format("\n{}: note: {}", shown(*note), plain(note->words));
  }
  throw NoVerdict(text);
}

std::string warnings_in(const std::string& output, const std::vector<fs::path>& sources) {
  std::string text;
  for (const Message& message : messages_in(output)) {
    if (message.kind != "warning" || std::ranges::count(sources, message.file) == 0) continue;
    const std::string line = fmt::format(
        "{}:{}: {}\n", message.file.lexically_relative(sources[0].parent_path()).string(),
        message.line, plain(message.words));
    if (text.find(line) == std::string::npos) text += line;
  }
  return text;
}

}  // namespace poolbook
