// How the tool learns of the faults without holding any of the engine's code.
#include <fmt/format.h>

#include "check/scenario.hpp"

namespace poolbook::check {

void Fault::print_catalogue() {
  const auto quoted = [](std::string_view text) { return fmt::format("R\"~({})~\"", text); };
  std::ranges::sort(Fault::catalogue(), {}, [](const Fault* fault) { return fault->info.order; });
  fmt::print(
      "#include \"protocol/fault.hpp\"\n"
      "const std::vector<poolbook::FaultInfo>& poolbook::all_faults() {{\n"
      "static const std::vector<FaultInfo> faults{{\n");
  for (const Fault* fault : Fault::catalogue()) {
    const FaultInfo& info = fault->info;
    fmt::print("{{{}, {}, {}, {}, {}, {}, {}, {}, {}, {{\n", quoted(info.name), info.order,
               info.from, info.part, info.headline, quoted(info.story), quoted(info.fix),
               quoted(info.pitfall), info.needs_pitfall);
    for (const auto& [invariant, levels] : info.hints) {
      fmt::print("{{{{{}}}, {{{}, {}, {}}}}},\n",
                 invariant ? fmt::format("Invariant::{}", about(*invariant).name) : "",
                 quoted(levels[0]), quoted(levels[1]), quoted(levels[2]));
    }
    fmt::print("}}, {{\n");
    for (std::size_t index = 0; const Story& story : fault->stories) {
      fmt::print("{{{}, {}, {}, {}}},\n", index++, quoted(story.text), story.needs,
                 story.setting.cap);
    }
    fmt::print("}}}},\n");
  }
  fmt::print("}};\nreturn faults;\n}}\n");
}

}  // namespace poolbook::check
