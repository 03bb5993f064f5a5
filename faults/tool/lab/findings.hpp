/// @file
/// What a lab finds out, as plain data.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace poolbook::lab {

/// What is measured, and in what.
struct Quantity {
  std::string label;  ///< In a word or two: "p99 wait".
  std::string unit;   ///< Never empty: "ms", "pages".
};

/// One measured figure.
struct Cell {
  std::string key;    ///< Its name in JSON, which never changes.
  Quantity quantity;  ///< Its column's heading.
  double value;       ///< The figure.
};

/// The figures of one run.
struct Row {
  std::string name;         ///< What sets the run apart: "step 2", "LIFO".
  std::vector<Cell> cells;  ///< The same keys in every row of a table.
};

/// A place on a plot.
struct Point {
  double x;  ///< Across.
  double y;  ///< Up.
};

/// One line, or one lone point, or one bar whose length is the `x` of its only point.
struct Series {
  std::string name;           ///< For the legend.
  std::vector<Point> points;  ///< In the order that they are joined.
};

/// An upright line that marks one place on the x axis.
struct Landmark {
  std::string name;  ///< What is there.
  double x;          ///< Where.
};

/// How a plot draws each Series.
enum class Shape { bars, lines, points };

/// A picture of an experiment. No value in it is negative.
struct Plot {
  std::string name;                                 ///< One word, unique within its lab.
  std::string title;                                ///< What it shows.
  Shape shape;                                      ///< How.
  Quantity x;                                       ///< Across.
  Quantity y;                                       ///< Up. Bars have none.
  std::vector<Series> series;                       ///< At least one.
  std::optional<Landmark> landmark = std::nullopt;  ///< Only with lines.
};

/// A few runs that differ in one thing.
struct Experiment {
  std::string name;         ///< Unique within its lab.
  std::string setup;        ///< What was run.
  std::vector<Row> rows;    ///< At least one.
  std::vector<Plot> plots;  ///< At least one.
  std::string reading;      ///< What to look at, with the measured figures filled in.
};

}  // namespace poolbook::lab
