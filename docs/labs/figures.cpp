// lab-figures GNUPLOT STYLE FOLDER: runs every lab with its defaults, and writes into FOLDER
//   lab-NAME-flags.txt        its flags, with their defaults and limits
//   lab-NAME-question.txt     what to predict
//   lab-NAME-EXPERIMENT.txt   an experiment's setup, table and reading
//   lab-NAME-PLOT.svg         a plot
#include <fmt/core.h>

#include <exception>
#include <filesystem>
#include <stdexcept>

#include "gnuplot.hpp"
#include "lab/lab.hpp"
#include "report/lab_text.hpp"
#include "runner/files.hpp"
#include "runner/process.hpp"

namespace poolbook::report {
namespace {

std::string flags_text(const lab::Lab& lab) {
  constexpr std::string_view kLine = "{:16}  {:>7}  {:15}  {}\n";
  std::string text = fmt::format(kLine, "flag", "default", "range", "meaning");
  for (const lab::Flag& flag : lab.flags) {
    text += fmt::format(kLine, fmt::format("--{}", flag.name), flag.initial, lab::range_of(flag),
                        flag.help);
  }
  return text;
}

struct Figures {
  std::string gnuplot;
  std::filesystem::path style;
  std::filesystem::path folder;

  std::filesystem::path file(const lab::Lab& lab, std::string_view part, const char* type) const {
    return folder / fmt::format("lab-{}-{}.{}", lab.name, part, type);
  }

  void draw(const lab::Lab& lab, const lab::Plot& plot) const {
    const std::filesystem::path script = file(lab, plot.name, "gp");
    write_file(script, gnuplot_script(plot, file(lab, plot.name, "svg")));
    const Exit exit = execute({.arguments = {gnuplot, "--default-settings", style, script}});
    if (exit.status != 0) throw std::runtime_error("gnuplot failed:\n" + exit.output);
  }

  void write(const lab::Lab& lab) const {
    write_file(file(lab, "flags", "txt"), flags_text(lab));
    write_file(file(lab, "question", "txt"), wrap(lab.question));
    for (const lab::Experiment& experiment : lab.run({})) {
      write_file(file(lab, experiment.name, "txt"), wrap(experiment.setup) + '\n' +
                                                        table_text(experiment.rows, {}) + '\n' +
                                                        wrap(experiment.reading));
      for (const lab::Plot& plot : experiment.plots) draw(lab, plot);
    }
  }
};

}  // namespace
}  // namespace poolbook::report

int main(int argc, char** argv) {
  try {
    if (argc != 4) throw std::invalid_argument("usage: lab-figures GNUPLOT STYLE FOLDER");
    const poolbook::report::Figures figures{argv[1], argv[2], argv[3]};
    for (const poolbook::lab::Lab& lab : poolbook::lab::labs()) figures.write(lab);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "lab-figures: {}\n", error.what());
    return 2;
  }
}
