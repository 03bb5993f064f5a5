#include "generator/directives.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/files.hpp"
#include "driver/run.hpp"
#include "generator/commands.hpp"
#include "generator/drills.hpp"
#include "generator/fault_parts.hpp"
#include "generator/game.hpp"
#include "generator/lesson_parts.hpp"
#include "generator/listing.hpp"
#include "generator/matrix_parts.hpp"
#include "generator/names.hpp"

namespace poolbook::book {
namespace {

// What follows a directive's name, read as the thing that the directive needs.
struct Arguments {
  const Material& material;
  std::string text;

  int step() const { return std::stoi(text); }
  const FaultInfo& fault() const { return fault_called(text); }
  const InvariantInfo& info() const { return invariant_called(text); }
  Invariant invariant() const { return info().invariant; }

  // "STORY FAULT --step N" or "STORY FAULT --pitfall NAME".
  Html level() const {
    const auto [story, wanted] = first_word_and_rest(text);
    const auto trial = std::ranges::find(material.evidence, wanted, arguments_of);
    if (trial == material.evidence.end()) throw std::runtime_error("no run is of '" + wanted + "'");
    return book::level(*trial, std::stoul(story));
  }

  // "FILE WHAT": what `cut` takes from that file.
  Html excerpt(Lines (*cut)(const Lines&, std::string_view)) const {
    const auto [file, what] = first_word_and_rest(text);
    return listing(file, cut(read_code(material.root / file), what));
  }
};

Html statement(std::string_view text) { return markup("<p class=\"statement\">{}</p>\n", text); }

}  // namespace

std::pair<std::string, std::string> first_word_and_rest(const std::string& text) {
  const std::size_t space = std::min(text.find(' '), text.size());
  return {text.substr(0, space), text.substr(std::min(space + 1, text.size()))};
}

Html expand(const Material& material, const std::string& directive) {
  const auto [name, rest] = first_word_and_rest(directive);
  const Arguments given{material, rest};
  const Evidence& evidence = material.evidence;

  if (name == "code") return given.excerpt(declaration);
  if (name == "snippet") return given.excerpt(snippet);
  if (name == "text") return terminal(read_file(material.root / rest));
  if (name == "commands") return commands();
  if (name == "html") return markup(read_file(material.root / rest).c_str());

  if (name == "matrix") return matrix(evidence);
  if (name == "faults-from") return faults_from(given.step());
  if (name == "still-breaks") return still_breaks(evidence, given.step());
  if (name == "diff") return step_diff(given.step());
  if (name == "counterexample") return counterexample(evidence, given.step());

  if (name == "story") return statement(given.fault().story);
  if (name == "row") return matrix_row(evidence, given.fault());
  if (name == "run") return best_run(evidence, given.fault());
  if (name == "play") return game(showcase_of(evidence, rest));
  if (name == "level") return given.level();
  if (name == "drills") return drills();
  if (name == "fix") return fix(evidence, given.fault());
  if (name == "pitfalls") return near_misses(evidence, given.fault());
  if (name == "steps") return runs_by_step(evidence, given.fault());

  if (name == "invariants") return invariant_index(material.keepers);
  if (name == "statement") return statement(given.info().statement);
  if (name == "keepers") return keeping_code(material.keepers, evidence, given.invariant());
  if (name == "attacks") return attacks(evidence, given.invariant());
  if (name == "checks") return checks(evidence, given.invariant());

  throw std::runtime_error("no directive is called '" + name + "'");
}

}  // namespace poolbook::book
