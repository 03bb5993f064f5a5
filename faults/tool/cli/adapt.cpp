#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/pool_files.hpp"
#include "driver/own_shape.hpp"
#include "report/text.hpp"

namespace poolbook::cli {
namespace {

int adapt(const PoolFiles& files) {
  const PoolFile pool = files.pool();
  std::string text = fmt::format(
      "// poolbook adapter, format 1. Save this, and add it to the files that you check.\n"
      "// It may have acquire(), acquire(timeout), try_acquire(), release(handle),\n"
      "// close() and identify(handle).\n");
  try {
    text += draft_adapter(pool);
  } catch (const Question& question) {
    tell(report::wrap(fmt::format("This is a blank to fill in. {}", question.what())));
    text += blank_adapter();
  }
  print(text);
  return kHolds;
}

void add_adapt(Commands& commands) {
  const auto files = std::make_shared<PoolFiles>();
  CLI::App& command =
      commands.add("adapt", "Draft an adapter for a pool that check cannot work out",
                   "my_pool.cpp > adapter.hpp", [files] { return adapt(*files); });
  files->add_to(command)->required();
}

const Registration kAdapt(31, add_adapt);

}  // namespace
}  // namespace poolbook::cli
