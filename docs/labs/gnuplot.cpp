#include "gnuplot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "lab/plot_text.hpp"

namespace poolbook::lab {
namespace {

// Between single quotes, gnuplot gives no character a meaning but the quote itself.
std::string literal(std::string_view text) {
  std::string result = "'";
  for (const char c : text) result.append(c == '\'' ? 2 : 1, c);
  return result + "'";
}

std::string data_block(std::size_t number, const std::vector<Point>& points) {
  std::string block = fmt::format("$data{} << END\n", number);
  for (const auto& [x, y] : points) block += fmt::format("{} {}\n", x, y);
  return block + "END\n";
}

std::string bars_script(const Plot& plot) {
  std::vector<double> lengths;
  lengths.reserve(plot.series.size());
  for (const Series& bar : plot.series) lengths.push_back(bar.points.at(0).x);
  std::string script = "unset key\nunset ytics\nset ytics scale 0 ()\nset grid noytics\n";
  std::vector<Point> ends;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    ends.push_back({lengths[i], static_cast<double>(i)});
    script += fmt::format("set ytics add ({} {})\n", literal(plot.series[i].name), i);
    script += fmt::format("set label '{:.{}f}' at {}, {} left offset 0.4, 0\n", lengths[i],
                          decimals_for(lengths), lengths[i], i);
  }
  return script + data_block(0, ends) +
         fmt::format(
             "plot [0:{}] [{}-0.4:-0.6] $data0 using ($1/2):2:($1/2):(0.3) with boxxyerror "
             "linecolor 2\n",
             extent_of(plot).right * 1.25, lengths.size());
}

std::string lines_script(const Plot& plot) {
  constexpr std::size_t kMostMarked = 20;
  std::string script;
  std::vector<std::string> curves;
  for (std::size_t i = 0; i < plot.series.size(); ++i) {
    const auto& [name, points] = plot.series[i];
    script += data_block(i, points);
    curves.push_back(fmt::format(
        "$data{} with {} linetype {} title {}", i,
        points.size() > kMostMarked ? "lines" : "linespoints pointsize 0.6", i + 1, literal(name)));
  }
  if (plot.landmark) {
    script += fmt::format("set arrow from {0}, graph 0 to {0}, graph 1 nohead linestyle 9\n",
                          plot.landmark->x);
    curves.push_back("keyentry with lines linestyle 9 title " + literal(plot.landmark->name));
  }
  const double top = extent_of(plot).top;
  return script +
         fmt::format("plot [] [{}:{}] {}\n", -0.03 * top, 1.05 * top, fmt::join(curves, ", "));
}

// Each point has its name beside it: above, or below if an earlier point is in the way.
std::string points_script(const Plot& plot) {
  const Extent extent = extent_of(plot);
  std::string script = "unset key\n";
  std::vector<Point> points;
  for (const Series& series : plot.series) {
    const Point point = series.points.at(0);
    const bool crowded = std::any_of(points.begin(), points.end(), [&](Point other) {
      return std::hypot((other.x - point.x) / extent.right, (other.y - point.y) / extent.top) < 0.1;
    });
    const bool on_left = point.x < extent.right / 2;
    script += fmt::format("set label {} at {}, {} {} offset {}, {}\n", literal(series.name),
                          point.x, point.y, on_left ? "left" : "right", on_left ? 0.6 : -0.6,
                          crowded ? -0.6 : 0.5);
    points.push_back(point);
  }
  return script + data_block(0, points) +
         fmt::format("plot [{}:{}] [{}:{}] $data0 with points linecolor 2 pointtype 7\n",
                     -0.04 * extent.right, 1.08 * extent.right, -0.05 * extent.top,
                     1.15 * extent.top);
}

}  // namespace

std::string gnuplot_script(const Plot& plot, const std::filesystem::path& picture) {
  std::string script =
      fmt::format("set output {}\nset title {}\nset xlabel {}\n", literal(picture.string()),
                  literal(plot.title), literal(axis_label(plot.x)));
  if (plot.shape == Shape::bars) return script + bars_script(plot);
  script += fmt::format("set ylabel {}\n", literal(axis_label(plot.y)));
  return script + (plot.shape == Shape::lines ? lines_script(plot) : points_script(plot));
}

}  // namespace poolbook::lab
