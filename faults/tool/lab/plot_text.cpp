#include "lab/plot_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace poolbook::lab {
namespace {

constexpr int kPlotColumns = 60;  // any number of ticks up to six divides it
constexpr int kPlotRows = 10;     // at least
constexpr int kPlotMargin = 8;    // for the figures on the y axis
constexpr char kOverlap = '#';
constexpr char kLandmark = ':';

// An axis from one round figure to another, over at least `cells` cells.
class Scale {
 public:
  Scale(double least, double most, int cells) {
    if (most <= least) most = least + 1;
    const double decade = std::pow(10, std::floor(std::log10((most - least) / kMostTicks)));
    for (const double round : {1, 2, 5, 10, 20}) {
      step_ = round * decade;
      start_ = std::floor(least / step_) * step_;
      ticks_ = static_cast<int>(std::ceil((most - start_) / step_ - kRoundingError));
      if (ticks_ <= kMostTicks) break;
    }
    cells_per_tick_ = (cells + ticks_ - 1) / ticks_;
  }

  int last_cell() const { return ticks_ * cells_per_tick_; }
  int cell_of(double value) const {
    return static_cast<int>(std::lround((value - start_) / step_ * cells_per_tick_));
  }
  // Empty between ticks.
  std::string figure_at(int cell) const {
    const int tick = cell / cells_per_tick_;
    return cell % cells_per_tick_ == 0 ? fmt::format("{:g}", start_ + tick * step_) : "";
  }

 private:
  static constexpr int kMostTicks = 6;
  static constexpr double kRoundingError = 1e-9;

  double start_ = 0;
  double step_ = 1;
  int ticks_ = 1;
  int cells_per_tick_ = 1;
};

// A grid of characters with its two axes.
class Canvas {
 public:
  explicit Canvas(const Extent& extent)
      : across_(extent.left, extent.right, kPlotColumns),
        up_(0, extent.top, kPlotRows),
        rows_(static_cast<std::size_t>(up_.last_cell()) + 1, std::string(kPlotColumns + 1, ' ')) {}

  void upright(double x) {
    for (int row = 0; row <= up_.last_cell(); ++row) at(across_.cell_of(x), row) = kLandmark;
  }

  void line(Point from, Point to, char mark) {
    const int steps = std::max({std::abs(across_.cell_of(to.x) - across_.cell_of(from.x)),
                                std::abs(up_.cell_of(to.y) - up_.cell_of(from.y)), 1});
    for (int step = 0; step <= steps; ++step) {
      const double along = static_cast<double>(step) / steps;
      char& cell = at(across_.cell_of(std::lerp(from.x, to.x, along)),
                      up_.cell_of(std::lerp(from.y, to.y, along)));
      cell = cell == ' ' || cell == kLandmark || cell == mark ? mark : kOverlap;
    }
  }

  bool shows(char mark) const {
    return std::any_of(rows_.begin(), rows_.end(), [mark](const std::string& row) {
      return row.find(mark) != std::string::npos;
    });
  }

  std::string text(const report::Style& style) const {
    std::string lines;
    for (int row = up_.last_cell(); row >= 0; --row) {
      const std::string& cells = rows_[static_cast<std::size_t>(row)];
      lines += style.faint(fmt::format("{:>{}} |", up_.figure_at(row), kPlotMargin - 2)) +
               cells.substr(0, cells.find_last_not_of(' ') + 1) + '\n';
    }
    std::string rule(kPlotMargin, ' ');
    std::string figures;
    for (int column = 0; column <= kPlotColumns; ++column) {
      const std::string figure = across_.figure_at(column);
      if (!figure.empty()) {
        figures.resize(rule.size() - figure.size() / 2, ' ');
        figures += figure;
      }
      rule += figure.empty() ? '-' : '+';
    }
    return lines + style.faint(rule) + '\n' + style.faint(figures) + '\n';
  }

 private:
  char& at(int column, int row) {
    return rows_.at(static_cast<std::size_t>(row)).at(static_cast<std::size_t>(column));
  }

  Scale across_;
  Scale up_;
  std::vector<std::string> rows_;  // from the bottom up
};

// Entries side by side, on as many lines as they need.
std::string legend_text(const std::vector<std::string>& entries) {
  const std::string margin(kPlotMargin, ' ');
  std::string lines;
  std::string line;
  for (const std::string& entry : entries) {
    if (!line.empty() && line.size() + 3 + entry.size() > kPlotMargin + kPlotColumns) {
      lines += line + '\n';
      line.clear();
    }
    line += (line.empty() ? margin : "   ") + entry;
  }
  return lines + line + '\n';
}

std::string grid_text(const Plot& plot, const report::Style& style) {
  const std::string_view marks = plot.shape == Shape::lines ? "*o+x" : "ABCDEFGHIJ";
  Canvas canvas(extent_of(plot));
  if (plot.landmark) canvas.upright(plot.landmark->x);
  std::vector<std::string> legend;
  for (std::size_t i = 0; i < plot.series.size(); ++i) {
    const auto& [name, points] = plot.series[i];
    for (std::size_t end = 0; end < points.size(); ++end) {
      canvas.line(points[end == 0 ? 0 : end - 1], points[end], marks.at(i));
    }
    legend.push_back(fmt::format("{} {}", marks.at(i), name));
  }
  if (canvas.shows(kOverlap)) legend.push_back(fmt::format("{} overlap", kOverlap));
  if (plot.landmark) legend.push_back(fmt::format("{} {}", kLandmark, plot.landmark->name));
  return axis_label(plot.y) + '\n' + canvas.text(style) +
         fmt::format("{:>{}}\n", axis_label(plot.x), kPlotMargin + kPlotColumns + 1) +
         legend_text(legend);
}

std::string bars_text(const Plot& plot, const report::Style& style) {
  constexpr double kLongestBar = 45;
  std::size_t width = 0;
  std::vector<double> lengths;
  for (const Series& bar : plot.series) {
    width = std::max(width, bar.name.size());
    lengths.push_back(bar.points.at(0).x);
  }
  const double most = extent_of(plot).right;
  std::string text;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    // Rounded up, so that only zero has no bar.
    const double cells = most > 0 ? std::ceil(lengths[i] / most * kLongestBar) : 0;
    text += fmt::format("{:>{}} {}{} {:.{}f} {}\n", plot.series[i].name, width, style.faint("|"),
                        std::string(static_cast<std::size_t>(cells), '#'), lengths[i],
                        decimals_for(lengths), plot.x.unit);
  }
  return text;
}

}  // namespace

std::string plot_text(const Plot& plot, const report::Style& style) {
  const bool bars = plot.shape == Shape::bars;
  return style.strong(plot.title) + '\n' + (bars ? bars_text(plot, style) : grid_text(plot, style));
}

Extent extent_of(const Plot& plot) {
  std::vector<double> xs;
  double top = 0;
  for (const Series& series : plot.series) {
    for (const auto& [x, y] : series.points) {
      xs.push_back(x);
      top = std::max(top, y);
    }
  }
  if (plot.landmark) xs.push_back(plot.landmark->x);
  if (plot.shape != Shape::lines) xs.push_back(0);
  const auto [left, right] = std::minmax_element(xs.begin(), xs.end());
  return {*left, *right, top};
}

std::string axis_label(const Quantity& quantity) {
  return fmt::format("{} ({})", quantity.label, quantity.unit);
}

int decimals_for(const std::vector<double>& values) {
  const auto all = [&](auto test) { return std::all_of(values.begin(), values.end(), test); };
  if (all([](double value) { return value == std::floor(value); })) return 0;
  return all([](double value) { return value < 10; }) ? 2 : 1;
}

}  // namespace poolbook::lab
