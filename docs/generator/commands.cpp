#include "generator/commands.hpp"

#include <regex>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/home.hpp"
#include "base/process.hpp"
#include "generator/listing.hpp"

namespace poolbook::book {
namespace {

std::string help(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), home() / "poolbook");
  arguments.emplace_back("--help");
  const Exit exit = execute({.arguments = std::move(arguments)});
  if (exit.status != 0) throw std::runtime_error("poolbook --help failed: " + exit.output);
  return exit.output;
}

}  // namespace

Html commands() {
  static const std::regex kCommand(R"(  ([a-z][-a-z]*)  +(.*))");
  std::vector<std::vector<Html>> index;
  Html sections;
  for (const std::string& line : lines_of(help({}))) {
    if (std::smatch match; std::regex_match(line, match, kCommand)) {
      const std::string name = match.str(1);
      index.push_back({link('#' + name, markup("<code>{}</code>", name)), match.str(2)});
      sections += markup("<h2 id=\"{0}\">{0}</h2>\n{1}", name, terminal(help({name})));
    }
  }
  if (index.empty()) throw std::runtime_error("poolbook --help lists no command");
  return table({"Command", "What it does"}, index) += sections;
}

}  // namespace poolbook::book
