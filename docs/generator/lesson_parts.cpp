#include "generator/lesson_parts.hpp"

#include <stdexcept>

#include "driver/run.hpp"
#include "generator/diff.hpp"
#include "generator/listing.hpp"
#include "generator/names.hpp"
#include "generator/player.hpp"
#include "protocol/fault.hpp"
#include "report/check_text.hpp"

namespace poolbook::book {
namespace {

// The class alone: includes and namespaces are not the lesson.
Lines pool_class(int step) { return declaration(read_code(reference(step).path), "class Pool"); }

// Step 1 has no step before it, so a pool that reuses nothing stands in.
Trial pool_before(const Evidence& evidence, int step) {
  if (&step_numbered(step) == kStepTable.data())
    return showcase_of(evidence, faults_for(1).front()->name);
  return {reference(step - 1), nullptr, {}};
}

}  // namespace

Html step_diff(int step) {
  return listing(fmt::format("{} → {}", path_in_checkout(step - 1, "pool.hpp"),
                             path_in_checkout(step, "pool.hpp")),
                 diff(pool_class(step - 1), pool_class(step)));
}

Html counterexample(const Evidence& evidence, int step) {
  const std::string name(properties_for(step).front());
  const Trial before = pool_before(evidence, step);
  const Property broken = run(before.pool, {.only = {name}}).properties.at(0);
  const Property mended = run(reference(step), {.only = {name}}).properties.at(0);
  if (broken.verdict != Verdict::breaks || mended.verdict != Verdict::holds) {
    throw std::runtime_error(name + " must break the step before, and hold for its own");
  }
  return markup("<p>{} fails <code>{}</code>, and the failure shrinks to:</p>\n{}{}<p>{} {}.</p>\n",
                subject_of(before), name, terminal(broken.counterexample),
                folded("Step through it", player(before.pool, broken.failure)), step_title(step),
                report::verdict_text(mended));
}

}  // namespace poolbook::book
