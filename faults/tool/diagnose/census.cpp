#include "diagnose/census.hpp"

namespace poolbook::diagnose {
namespace {

const Location* same_line(const Record& record, const Location* wanted) {
  for (const auto& [place, own] : record.lines) {
    if (wanted != nullptr && own.file == wanted->file && own.line == wanted->line) return &own;
  }
  return nullptr;
}

}  // namespace

long long net_change(const History& run, const Call& call, const std::string& name) {
  long long sum = 0;
  for (const Moment* moment : call.moments) sum += moment->text == name ? run.growth(*moment) : 0;
  return sum;
}

long long drift(const History& run, const Call& call, const std::string& name, Meaning meaning) {
  long long alive = 0;
  long long held = call.gives_back() ? -1 : 0;
  for (const Moment* moment : call.moments) {
    if (ends(Hook::make)(*moment) && !fails(*moment)) ++alive;
    if (ends(Hook::destroy)(*moment)) --alive;
    if (moment->kind == Kind::is_lent) ++held;
  }
  return net_change(run, call, name) - meaning.sign * (meaning.quantity == Quantity::alive ? alive
                                                       : meaning.quantity == Quantity::held
                                                           ? held
                                                           : alive - held);
}

std::map<std::string, Counter> counters_of(const History& run, const Record& broken) {
  std::map<std::string, Counter> counters;
  for (const Moment* change : run.moments) {
    if (change->kind != Kind::changes || change->sort() > Sort::list) continue;
    counters[change->text].sort = change->sort();
  }
  std::vector<Call> calls = run.calls;
  std::erase_if(calls, [](const Call& call) {
    return !call.finished || (!call.gives_back() && call.start().kind != Kind::acquires);
  });
  for (auto& entry : counters) {
    const std::string& name = entry.first;
    Counter& counter = entry.second;
    counter.moves = std::ranges::any_of(
        calls, [&](const Call& call) { return net_change(run, call, name) != 0; });
    std::ptrdiff_t fewest = std::ssize(calls) + 1;
    for (const Quantity quantity : {Quantity::held, Quantity::alive, Quantity::idle}) {
      for (const int sign : {1, -1}) {
        const auto strays = [&](const Call& call) {
          return drift(run, call, name, {quantity, sign}) != 0;
        };
        const std::ptrdiff_t errors = std::ranges::count_if(calls, strays);
        if (errors == 0 && counter.moves) counter.meanings.push_back({quantity, sign});
        if (errors == 0 || errors >= fewest) continue;
        fewest = errors;
        const Call& first = *std::ranges::find_if(calls, strays);
        const Moment* const change = first.last(changes(name));
        counter.suspect = same_line(broken, change != nullptr ? line(change) : first.last_effect());
      }
    }
  }
  return counters;
}

}  // namespace poolbook::diagnose
