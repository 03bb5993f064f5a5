#include "driver/matrix.hpp"

#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "report/json.hpp"
#include "report/matrix_text.hpp"

namespace poolbook::cli {
namespace {

struct MatrixCommand {
  Request request;
  bool json = false;

  int run() {
    announce_first_use();
    if (json) {
      print(report::json_text(measure_matrix(request)));
      return kHolds;
    }
    // The table shows neither traces nor properties.
    request.detail = Detail::none;
    for (const FaultInfo* fault : faults_for(kSteps)) request.only.emplace_back(fault->name);
    print(report::matrix_text(measure_matrix(request), report::Style::for_stdout()));
    print(fmt::format("See one break: {} explain double-release\n", program_name()));
    return kHolds;
  }
};

void add_matrix(Commands& commands) {
  const auto self = std::make_shared<MatrixCommand>();
  CLI::App& command = commands.add("matrix", "Measure which step fixes which fault (the default)",
                                   "", [self] { return self->run(); });
  add_bound(command, self->request);
  command.add_flag("--json", self->json, "Print JSON");
}

const Registration kMatrix(10, add_matrix);

}  // namespace
}  // namespace poolbook::cli
