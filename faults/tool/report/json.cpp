#include "report/json.hpp"

#include <nlohmann/json.hpp>

#include "protocol/steps.hpp"
#include "report/check_text.hpp"
#include "report/recognised_text.hpp"

namespace poolbook::report {
namespace {

using Json = nlohmann::ordered_json;

const char* name_of(Verdict verdict) {
  return verdict == Verdict::holds    ? "holds"
         : verdict == Verdict::breaks ? "breaks"
                                      : "cannot-happen";
}

Json json_of(const Event& event) {
  Json objects = Json::array();
  for (const ObjectState& object : event.objects) {
    objects.push_back({{"number", object.number},
                       {"place", object.place},
                       {"holder", object.holder},
                       {"dirty", object.dirty},
                       {"dead", object.dead},
                       {"foreign", object.foreign}});
  }
  Json variables = Json::object();
  for (const Variable& variable : event.variables) variables[variable.name] = variable.value;
  return {{"thread", event.thread},
          {"event", event.text},
          {"file", event.where.file},
          {"line", event.where.line},
          {"source", event.where.source},
          {"ms", std::chrono::duration<double, std::milli>(event.time).count()},
          {"objects", objects},
          {"variables", variables}};
}

Json json_of(const Diagnosis& diagnosis, const std::string& fault) {
  Json lines = Json::array();
  for (const Location& line : diagnosis.lines) lines.push_back(line.line);
  return {{"fault", fault},
          {"cause", diagnosis.cause},
          {"file", diagnosis.lines.empty() ? "" : diagnosis.lines[0].file},
          {"lines", lines},
          {"message", diagnosis.sentence}};
}

void add_break(Json& json, const Break& failure) {
  json["invariant"] = about(failure.invariant).name;
  json["message"] = failure.sentence;
  json["diagnosis"] = json_of(failure.diagnosis, fault_of(failure));
  json["story"] = failure.story;
  json["cap"] = failure.cap;
  json["replay"] = failure.replay;
  Json& trace = json["trace"] = Json::array();
  for (const Event& event : failure.trace) trace.push_back(json_of(event));
}

Json json_of(const Check& check) {
  Json json{{"fault", check.fault},
            {"required", check.required},
            {"verdict", name_of(check.verdict)},
            {"schedules", check.schedules},
            {"search", std::array{"complete", "bounded", "cut-short"}.at(
                           static_cast<std::size_t>(check.search))}};
  if (check.verdict == Verdict::holds)
    json.update({{"bound", check.bound}, {"cut_short", check.cut_short}});
  if (check.verdict == Verdict::breaks) add_break(json, check.failure);
  return json;
}

Json json_of(const Property& property) {
  Json json{{"name", property.name},
            {"verdict", name_of(property.verdict)},
            {"cases", property.cases},
            {"seed", property.seed}};
  if (property.verdict != Verdict::breaks) return json;
  json["counterexample"] = property.counterexample;
  add_break(json, property.failure);
  return json;
}

Json json_of(const Recognised& pool) {
  const auto or_null = [](const std::string& call) { return call.empty() ? Json() : Json(call); };
  return {{"class", pool.class_name},
          {"built", pool.built},
          {"acquire", or_null(pool.acquire)},
          {"try_acquire", or_null(pool.try_acquire)},
          {"release", or_null(pool.release)},
          {"close", or_null(pool.close)},
          {"when_full", report::name_of(pool.when_full)},
          {"watched", covers(pool.habits.capabilities, kWatched)},
          {"adapter", or_null(pool.adapter)}};
}

Json json_of(const Report& report) {
  Json json{{"step", report.step},
            {"passed", report.passed()},
            {"checks", Json::array()},
            {"properties", Json::array()}};
  for (const Check& check : report.checks) json["checks"].push_back(json_of(check));
  for (const Property& property : report.properties)
    json["properties"].push_back(json_of(property));
  if (const Break* failure = first_failure(report))
    json["diagnosis"] = json_of(failure->diagnosis, fault_of(*failure));
  json["advice"] = Json::array();
  for (const Advice& advice : report.advice) {
    json["advice"].push_back({{"name", advice.name},
                              {"file", advice.where.file},
                              {"line", advice.where.line},
                              {"message", advice.message},
                              {"replay", advice.run.replay}});
  }
  if (report.recognised) json["recognised"] = json_of(*report.recognised);
  json["warnings"] = report.warnings;
  return json;
}

// A source line need not be UTF-8.
std::string dumped(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string json_text(const Report& report) { return dumped(json_of(report)); }

std::string json_text(const Matrix& matrix) {
  Json json{{"pools", Json::array()}, {"pitfalls", Json::array()}};
  for (const Report& report : matrix.pools) json["pools"].push_back(json_of(report));
  for (const NearMiss& miss : matrix.near_misses) {
    json["pitfalls"].push_back({{"name", miss.name},
                                {"mistake", miss.mistake},
                                {"step", miss.step},
                                {"check", json_of(miss.check)}});
  }
  return dumped(json);
}

}  // namespace poolbook::report
