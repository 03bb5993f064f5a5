// lab-figures GNUPLOT STYLE FOLDER: runs every lab with its defaults, and writes into FOLDER
//   lab-NAME-flags.html        its flags, with their defaults and limits
//   lab-NAME-question.html     what to predict
//   lab-NAME-EXPERIMENT.html   an experiment's setup, table and reading
//   lab-NAME-PLOT.svg          a plot
#include <fmt/format.h>

#include <exception>
#include <filesystem>
#include <stdexcept>
#include <vector>

#include "base/files.hpp"
#include "base/process.hpp"
#include "generator/listing.hpp"
#include "gnuplot.hpp"
#include "lab/lab.hpp"
#include "lab/lab_text.hpp"

namespace poolbook::lab {
namespace {

book::Html flags_html(const Lab& lab) {
  std::vector<std::vector<book::Html>> rows;
  rows.reserve(lab.flags.size());
  for (const Flag& flag : lab.flags) {
    rows.push_back(
        {book::markup("<code>--{}</code>", flag.name), flag.help, flag.initial, range_of(flag)});
  }
  return book::table({"Flag", "Meaning", "Default", "Range"}, rows);
}

book::Html question_html(const Lab& lab) {
  return book::markup(R"(<p class="statement"><b>Predict:</b> {}</p>
<p>Then run <code>./run lab {}</code>, or read on.</p>
)",
                      lab.question, lab.name);
}

book::Html experiment_html(const Experiment& experiment) {
  return book::markup("<p>{}</p>\n{}<p>{}</p>\n", experiment.setup,
                      book::terminal(table_text(experiment.rows, {})), experiment.reading);
}

struct Figures {
  std::string gnuplot;
  std::filesystem::path style;
  std::filesystem::path folder;

  std::filesystem::path file(const Lab& lab, std::string_view part, const char* type) const {
    return folder / fmt::format("lab-{}-{}.{}", lab.name, part, type);
  }

  void draw(const Lab& lab, const Plot& plot) const {
    const std::filesystem::path script = file(lab, plot.name, "gp");
    write_file(script, gnuplot_script(plot, file(lab, plot.name, "svg")));
    const Exit exit = execute({.arguments = {gnuplot, "--default-settings", style, script}});
    if (exit.status != 0) throw std::runtime_error("gnuplot failed:\n" + exit.output);
  }

  void write(const Lab& lab) const {
    write_file(file(lab, "flags", "html"), flags_html(lab).bytes());
    write_file(file(lab, "question", "html"), question_html(lab).bytes());
    for (const Experiment& experiment : lab.run({})) {
      write_file(file(lab, experiment.name, "html"), experiment_html(experiment).bytes());
      for (const Plot& plot : experiment.plots) draw(lab, plot);
    }
  }
};

}  // namespace
}  // namespace poolbook::lab

int main(int argc, char** argv) {
  try {
    if (argc != 4) throw std::invalid_argument("usage: lab-figures GNUPLOT STYLE FOLDER");
    const poolbook::lab::Figures figures{argv[1], argv[2], argv[3]};
    for (const poolbook::lab::Lab& lab : poolbook::lab::labs()) figures.write(lab);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "lab-figures: {}\n", error.what());
    return 2;
  }
}
