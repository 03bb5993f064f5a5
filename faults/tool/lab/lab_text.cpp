#include "lab/lab_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "lab/plot_text.hpp"

namespace poolbook::lab {
namespace {

// A label on two lines, split at its first space, and then the unit.
constexpr std::size_t kHeadingLines = 3;

// One column of a table, from its heading down, with every line of one width.
std::vector<std::string> figures_column(const std::vector<Row>& rows, std::size_t index) {
  const auto& [label, unit] = rows.front().cells[index].quantity;
  const std::size_t space = label.find(' ');
  std::vector<std::string> lines{"", label, '(' + unit + ')'};
  if (space != std::string::npos) {
    lines[0] = label.substr(0, space);
    lines[1] = label.substr(space + 1);
  }

  std::vector<double> values;
  values.reserve(rows.size());
  for (const Row& row : rows) values.push_back(row.cells[index].value);
  const int decimals = decimals_for(values);
  for (const double value : values) lines.push_back(fmt::format("{:.{}f}", value, decimals));

  std::size_t width = 0;
  for (const std::string& line : lines) width = std::max(width, line.size());
  for (std::string& line : lines) line = fmt::format("  {:>{}}", line, width);
  return lines;
}

}  // namespace

std::string table_text(const std::vector<Row>& rows, const report::Style& style) {
  std::size_t width = 0;
  for (const Row& row : rows) width = std::max(width, row.name.size());
  std::vector<std::string> lines(kHeadingLines, std::string(width, ' '));
  for (const Row& row : rows) lines.push_back(fmt::format("{:{}}", row.name, width));

  for (std::size_t index = 0; index < rows.front().cells.size(); ++index) {
    const std::vector<std::string> column = figures_column(rows, index);
    for (std::size_t i = 0; i < lines.size(); ++i) lines[i] += column[i];
  }

  std::string text;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    lines[i].erase(lines[i].find_last_not_of(' ') + 1);
    text += (i < kHeadingLines ? style.faint(lines[i]) : lines[i]) + '\n';
  }
  return text;
}

std::string labs_text(const std::vector<Lab>& labs, const report::Style& style) {
  constexpr std::size_t kIndent = 12;
  std::string text;
  for (const Lab& lab : labs) {
    text += style.strong(fmt::format("{:{}}{}", lab.name, kIndent, lab.summary)) + '\n' +
            report::wrap(lab.question, kIndent) + '\n';
  }
  return text;
}

std::string lab_text(const Lab& lab, const std::vector<Experiment>& experiments,
                     const report::Style& style) {
  std::string text =
      style.strong("Predict before you read on:") + '\n' + report::wrap(lab.question);
  for (const Experiment& experiment : experiments) {
    const std::string heading = fmt::format("-- {}: {} ", lab.name, experiment.name);
    text += '\n' + style.strong(fmt::format("{:-<{}}", heading, report::kWidth)) + '\n' +
            report::wrap(experiment.setup) + '\n' + table_text(experiment.rows, style) + '\n';
    for (const Plot& plot : experiment.plots) text += plot_text(plot, style) + '\n';
    text += report::wrap(experiment.reading);
  }
  return text;
}

}  // namespace poolbook::lab
