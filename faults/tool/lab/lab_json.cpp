#include "lab/lab_json.hpp"

#include <cmath>
#include <cstdint>
#include <nlohmann/json.hpp>

namespace poolbook::lab {
namespace {

using Json = nlohmann::ordered_json;

// Six decimals are a nanosecond in milliseconds, and a whole number is written as one.
Json number_json(double value) {
  const double rounded = std::round(value * 1e6) / 1e6;
  return rounded == std::floor(rounded) ? Json(static_cast<std::int64_t>(rounded)) : Json(rounded);
}

Json quantity_json(const Quantity& quantity) {
  return {{"label", quantity.label}, {"unit", quantity.unit}};
}

Json series_json(const Series& series, Shape shape) {
  Json json{{"name", series.name}};
  if (shape == Shape::bars) {
    json["value"] = number_json(series.points.at(0).x);
    return json;
  }
  for (const auto& [x, y] : series.points) {
    json["points"].push_back({number_json(x), number_json(y)});
  }
  return json;
}

Json plot_json(const Plot& plot) {
  const char* shape = plot.shape == Shape::bars    ? "bars"
                      : plot.shape == Shape::lines ? "lines"
                                                   : "points";
  Json json{
      {"name", plot.name}, {"title", plot.title}, {"shape", shape}, {"x", quantity_json(plot.x)}};
  if (plot.shape != Shape::bars) json["y"] = quantity_json(plot.y);
  for (const Series& series : plot.series) {
    json["series"].push_back(series_json(series, plot.shape));
  }
  if (plot.landmark) {
    json["landmark"] = {{"name", plot.landmark->name}, {"x", number_json(plot.landmark->x)}};
  }
  return json;
}

Json experiment_json(const Experiment& experiment) {
  Json json{{"name", experiment.name}, {"setup", experiment.setup}};
  for (const Cell& cell : experiment.rows.front().cells) {
    json["columns"][cell.key] = quantity_json(cell.quantity);
  }
  for (const Row& row : experiment.rows) {
    Json figures{{"name", row.name}};
    for (const Cell& cell : row.cells) figures[cell.key] = number_json(cell.value);
    json["rows"].push_back(figures);
  }
  for (const Plot& plot : experiment.plots) json["plots"].push_back(plot_json(plot));
  json["reading"] = experiment.reading;
  return json;
}

}  // namespace

std::string labs_json(const std::vector<Lab>& labs) {
  Json json;
  for (const Lab& lab : labs) {
    Json entry{{"name", lab.name}, {"summary", lab.summary}, {"question", lab.question}};
    for (const Flag& flag : lab.flags) {
      entry["flags"].push_back({{"name", flag.name},
                                {"help", flag.help},
                                {"default", number_json(flag.initial)},
                                {"min", number_json(flag.least)},
                                {"max", number_json(flag.most)}});
    }
    json["labs"].push_back(entry);
  }
  return json.dump(2) + '\n';
}

std::string lab_json(const Lab& lab, const Settings& settings,
                     const std::vector<Experiment>& experiments) {
  Json json{{"lab", lab.name}, {"question", lab.question}};
  for (const Flag& flag : lab.flags) {
    json["settings"][std::string(flag.name)] = number_json(settings[flag]);
  }
  for (const Experiment& experiment : experiments) {
    json["experiments"].push_back(experiment_json(experiment));
  }
  return json.dump(2) + '\n';
}

}  // namespace poolbook::lab
