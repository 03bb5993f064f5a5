#include "lab/table.hpp"

#include <stdexcept>
#include <utility>

namespace poolbook::lab {
namespace {

const Cell& cell_under(const Row& row, std::string_view key) {
  for (const Cell& cell : row.cells) {
    if (cell.key == key) return cell;
  }
  throw std::out_of_range("no column is called " + std::string(key));
}

}  // namespace

double in_ms(std::chrono::nanoseconds time) {
  return std::chrono::duration<double, std::milli>(time).count();
}

double in_seconds(std::chrono::nanoseconds time) {
  return std::chrono::duration<double>(time).count();
}

Cell count_cell(const char* key, const char* label, const char* things, std::size_t count) {
  return {key, {label, things}, static_cast<double>(count)};
}

Cell time_cell(const char* key, const char* label, std::chrono::nanoseconds time) {
  return {key, {label, "ms"}, in_ms(time)};
}

Cell share_cell(const char* key, const char* label, std::size_t part, std::size_t whole) {
  const double share = whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
  return {key, {label, "%"}, 100 * share};
}

double figure(const Row& row, std::string_view key) { return cell_under(row, key).value; }

Series line_of(std::string name, const std::vector<double>& x, const std::vector<Row>& rows,
               std::string_view key) {
  Series line{std::move(name), {}};
  for (std::size_t i = 0; i < x.size(); ++i) line.points.push_back({x[i], figure(rows.at(i), key)});
  return line;
}

Series point_of(std::string name, const Row& row, std::string_view x_key, std::string_view y_key) {
  return {std::move(name), {{figure(row, x_key), figure(row, y_key)}}};
}

Plot bars_of(std::string name, std::string title, const std::vector<Row>& rows,
             std::string_view key) {
  const Quantity& length = cell_under(rows.at(0), key).quantity;
  Plot plot{std::move(name), std::move(title), Shape::bars, length, {}, {}};
  for (const Row& row : rows) plot.series.push_back({row.name, {{figure(row, key), 0}}});
  return plot;
}

}  // namespace poolbook::lab
