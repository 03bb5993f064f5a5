// How large a cap must be for its traffic, and how large it may be for its server.
#include <algorithm>
#include <cmath>
#include <set>

#include "lab/labs/common.hpp"

namespace poolbook::lab {
namespace sizing {
namespace {

constexpr Flag kRate = rate_flag(350);
constexpr Flag kQuery = query_flag(10);
constexpr Flag kLength = length_flag(20);
constexpr Flag kTimeout{"timeout-ms", "Longest wait for a connection", 500, 1, 10'000, 1ms};
constexpr Flag kSlow{"slow-s", "Time that the slow borrower holds on", 3, 0.1, 600, 1s};
constexpr Flag kCap = cap_flag(20);
constexpr Flag kAllowed = allowed_flag(100);

constexpr std::size_t kCapsTried = 6;
constexpr std::size_t kFleetsTried = 4;
constexpr sim::Duration kFleetLength = 1s;
constexpr double kMostBusy = 1000;

Stream stream(const Settings& settings, sim::Duration length) {
  return {settings[kRate], settings.time(kQuery), length};
}

// Little's law: the mean number in use is the rate of loans times the mean length of one.
double little(const Settings& settings, double rate) { return rate * settings[kQuery] / 1000; }

// The smallest cap that keeps up.
std::size_t tight_cap(const Settings& settings) {
  return static_cast<std::size_t>(little(settings, settings[kRate])) + 1;
}

// ---- Wait against cap ----

Row with_cap(const Settings& settings, std::size_t cap) {
  Backend backend({});
  Log log;
  Window window;
  simulate([&] {
    Replica replica(backend, cap);
    send(stream(settings, settings.time(kLength)), dice_for(settings),
         replica.handler(log, settings.time(kTimeout)));
    window.end = sim::now();
  });
  const double rate = static_cast<double>(log.count(Fate::served)) / in_seconds(window.end);
  const Times waits = log.delays();
  return {fmt::format("cap {}", cap),
          {{"in_use", {"in use", "conns"}, backend.busy().mean(window)},
           {"littles_law", {"Little's law", "conns"}, little(settings, rate)},
           time_cell("mean_wait_ms", "mean wait", waits.mean()),
           time_cell("p99_wait_ms", "p99 wait", waits.p99()),
           share_cell("timed_out_percent", "timed out", log.count(Fate::timed_out), log.size())}};
}

Experiment caps(const Settings& settings) {
  const double needed = little(settings, settings[kRate]);
  const std::size_t tight = tight_cap(settings);
  // The room that a queue needs grows with the root of its load.
  const auto step = static_cast<std::size_t>(std::ceil(std::sqrt(needed) / 2));
  const std::size_t first = tight > step ? tight - step : tight;
  std::vector<Row> rows;
  std::vector<double> tried;
  for (std::size_t cap = first; rows.size() < kCapsTried; cap += step) {
    rows.push_back(with_cap(settings, cap));
    tried.push_back(static_cast<double>(cap));
  }
  const Row& just_enough = rows[first == tight ? 0 : 1];
  return {
      "cap",
      fmt::format("{} requests a second arrive at random for {} s. Each holds a connection for "
                  "{} ms on average, and waits at most {} ms for one. Connecting is free.",
                  settings[kRate], settings[kLength], settings[kQuery], settings[kTimeout]),
      rows,
      {{"cap",
        "Wait against cap",
        Shape::lines,
        {"cap", "connections"},
        {"wait", "ms"},
        {line_of("p99", tried, rows, "p99_wait_ms"), line_of("mean", tried, rows, "mean_wait_ms")},
        Landmark{"Little's law", needed}}},
      fmt::format("Little's law, rate times holding time, asks for {:.4g} connections. That is "
                  "a mean, and requests come in clumps: the p99 wait is {:.1f} ms at {}, and "
                  "{:.1f} ms at {}.",
                  needed, figure(just_enough, "p99_wait_ms"), just_enough.name,
                  figure(rows.back(), "p99_wait_ms"), rows.back().name)};
}

// ---- One slow borrower ----

// The slow borrower holds on through the middle third of the run.
Log beside_borrower(const Settings& settings, std::size_t cap, bool slow) {
  const sim::Duration third = settings.time(kSlow);
  Backend backend({});
  Log log;
  Log report;
  simulate([&] {
    Replica replica(backend, cap);
    Crowd borrower;
    if (slow) borrower.start([&] { replica.serve(third, report); }, third);
    send(stream(settings, 3 * third), dice_for(settings),
         replica.handler(log, settings.time(kTimeout)));
  });
  return log;
}

Experiment slow_borrower(const Settings& settings) {
  const sim::Duration third = settings.time(kSlow);
  const Window held{third, 2 * third};
  std::vector<Row> rows;
  std::vector<Series> lines;
  for (const std::size_t cap : {tight_cap(settings), 2 * tight_cap(settings)}) {
    const Log without = beside_borrower(settings, cap, false);
    const Log with = beside_borrower(settings, cap, true);
    rows.push_back(
        {fmt::format("cap {}", cap),
         {time_cell("wait_without_ms", "wait without", without.delays(held).mean()),
          time_cell("wait_with_ms", "wait with", with.delays(held).mean()),
          count_cell("timed_out", "timed out", "requests", with.count(Fate::timed_out))}});
    lines.push_back(over_time(rows.back().name, {0s, 3 * third}, 1s,
                              [&](Window slice) { return in_ms(with.delays(slice).mean()); }));
  }
  return {"slow-borrower",
          fmt::format("The same traffic, without and with one borrower that keeps a connection for "
                      "{} s. The waits are the others' mean during that time.",
                      settings[kSlow]),
          rows,
          {{"slow-borrower",
            "Others' wait beside one slow borrower",
            Shape::lines,
            {"time", "s"},
            {"mean wait", "ms"},
            lines,
            Landmark{"slow loan begins", settings[kSlow]}}},
          fmt::format("A slow borrower lowers the cap by one. At {} that takes the wait from "
                      "{:.1f} to {:.1f} ms; at {}, from {:.1f} to {:.1f} ms.",
                      rows[0].name, figure(rows[0], "wait_without_ms"),
                      figure(rows[0], "wait_with_ms"), rows[1].name,
                      figure(rows[1], "wait_without_ms"), figure(rows[1], "wait_with_ms"))};
}

// ---- Replicas times cap ----

Row fleet_of(const Settings& settings, std::size_t replicas, std::size_t cap) {
  Backend backend({.allowed = settings.count(kAllowed), .connect = settings.time(kConnect)});
  Log log;
  simulate([&] {
    run_fleet(replicas, dice_for(settings), [&](std::uint64_t seed) {
      Replica replica(backend, cap);
      send(stream(settings, kFleetLength), Dice(seed),
           replica.handler(log, settings.time(kTimeout)));
    });
  });
  return {fmt::format("{} x {}", replicas, cap),
          {count_cell("caps", "all caps", "conns", replicas * cap),
           count_cell("most_open", "most open", "conns", backend.open().peak()),
           share_cell("refused_percent", "refused", log.count(Fate::refused), log.size()),
           share_cell("timed_out_percent", "timed out", log.count(Fate::timed_out), log.size()),
           time_cell("p99_wait_ms", "p99 wait", log.delays().p99())}};
}

Experiment replicas(const Settings& settings) {
  const std::size_t most = settings.count(kReplicas);
  const std::size_t cap = settings.count(kCap);
  const std::size_t share = std::clamp<std::size_t>(settings.count(kAllowed) / most, 1, cap);
  std::set<std::size_t> sizes;
  for (std::size_t i = 1; i <= kFleetsTried; ++i) {
    sizes.insert((most * i + kFleetsTried - 1) / kFleetsTried);
  }
  std::vector<Row> rows;
  rows.reserve(sizes.size() + 1);
  for (const std::size_t size : sizes) rows.push_back(fleet_of(settings, size, cap));
  const Row greedy = rows.back();
  if (share != cap) rows.push_back(fleet_of(settings, most, share));
  return {"replicas",
          fmt::format("Each replica starts cold and takes that traffic for {} s. They share a "
                      "server that allows {} connections. A row is replicas x cap.",
                      in_seconds(kFleetLength), settings[kAllowed]),
          rows,
          {bars_of("replicas",
                   fmt::format("Refusals by replicas x cap, with {} allowed", settings[kAllowed]),
                   rows, "refused_percent")},
          fmt::format("The server counts the sum of all caps. At {} it refuses {:.1f}% of the "
                      "requests. With each cap cut to its share, {}, it refuses {:.1f}%.",
                      greedy.name, figure(greedy, "refused_percent"), share,
                      figure(rows.back(), "refused_percent"))};
}

std::vector<Experiment> run(const Settings& settings) {
  const double seconds = kCapsTried * settings[kLength] + 4 * 3 * settings[kSlow] +
                         kFleetsTried * settings[kReplicas] * in_seconds(kFleetLength);
  require_at_most(settings[kRate] * seconds, kMostRequests, "requests",
                  "--rate, --length-s, --slow-s or --replicas");
  require_at_most(little(settings, settings[kRate]), kMostBusy, "busy connections",
                  "--rate or --query-ms");
  return {caps(settings), slow_borrower(settings), replicas(settings)};
}

}  // namespace
}  // namespace sizing

Lab sizing_lab() {
  using namespace sizing;
  return {"sizing",
          "Little's law, a slow borrower, many replicas",
          "Rate times holding time is the mean number of connections in use. Is a cap just above "
          "that enough?",
          {kRate, kQuery, kLength, kTimeout, kSlow, kReplicas, kCap, kAllowed, kConnect, kSeed},
          run};
}

}  // namespace poolbook::lab
