// A firewall forgets idle connections, so the pool retires them first: but not all at once.
#include <algorithm>
#include <set>

#include "lab/labs/common.hpp"

namespace poolbook::lab {
namespace lifetime {
namespace {

constexpr Flag kCap = cap_flag(10);
constexpr Flag kFirewall{"firewall-min", "Idle time that the firewall allows", 30, 1, 600, 1min};
constexpr Flag kLifetime{"lifetime-min", "The pool's maximum lifetime", 25, 1, 600, 1min};
constexpr Flag kJitter{"jitter-percent", "Most that jitter cuts off a lifetime", 15, 1, 90};

constexpr std::size_t kBursts = 200;
constexpr int kWaves = 3;
constexpr double kMostUpkeep = 10'000'000;

// ---- The firewall ----

// A lifetime of zero minutes is none.
Row behind_firewall(const Settings& settings, double minutes) {
  const sim::Duration firewall = settings.time(kFirewall);
  Backend backend({.connect = settings.time(kConnect), .firewall = firewall});
  Log log;
  simulate([&] {
    Replica replica(backend, settings.count(kCap),
                    {.max_lifetime = std::chrono::round<sim::Duration>(minutes * 1min),
                     .lifetime_jitter = 0,
                     .validate_on_borrow = Validation::passive,
                     .upkeep_interval = firewall / 10});
    const Bursts bursts{.count = kBursts,
                        .lull = firewall,
                        .size = settings.count(kCap),
                        .spread = 10ms,
                        .query = 10ms};
    send(bursts, dice_for(settings), replica.handler(log));
  });
  return {minutes == 0 ? "no lifetime" : fmt::format("{:g} min", minutes),
          {share_cell("failed_percent", "failed", log.count(Fate::failed), log.size()),
           count_cell("opened", "opened", "conns", backend.open().rises()),
           time_cell("mean_wait_ms", "mean wait", log.delays().mean())}};
}

Experiment firewall(const Settings& settings) {
  const double drops_after = settings[kFirewall];
  std::set<double> lifetimes{settings[kLifetime]};
  for (const double times : {0.25, 1.0, 1.5, 2.0, 3.0, 4.0}) lifetimes.insert(times * drops_after);
  std::vector<Row> rows;
  double failed_at_chosen = 0;
  for (const double minutes : lifetimes) {
    rows.push_back(behind_firewall(settings, minutes));
    if (minutes == settings[kLifetime]) failed_at_chosen = figure(rows.back(), "failed_percent");
  }
  rows.push_back(behind_firewall(settings, 0));
  return {
      "firewall",
      fmt::format("A firewall silently drops a connection that idles for {} min. {} bursts of "
                  "{} requests come at random, that far apart on average. The pool checks only "
                  "that the socket is open.",
                  drops_after, kBursts, settings[kCap]),
      rows,
      {{"firewall",
        "Requests that get a dropped connection",
        Shape::lines,
        {"maximum lifetime", "min"},
        {"failed", "%"},
        {line_of("failed", {lifetimes.begin(), lifetimes.end()}, rows, "failed_percent")},
        Landmark{"firewall", drops_after}}},
      fmt::format("With no lifetime {:.1f}% of the requests fail, and with one of {} min "
                  "{:.1f}% do. No connection idles for longer than it lives, so a lifetime "
                  "within the firewall's is safe. A much shorter one only adds connects.",
                  figure(rows.back(), "failed_percent"), settings[kLifetime], failed_at_chosen)};
}

// ---- The reconnect wave ----

struct Outcome {
  Row row;
  Series line;
};

// The most connects in any second that begins in `window`.
double busiest_second(const Gauge& open, Window window) {
  const std::vector<sim::Duration> connects = open.rise_times({window.begin, window.end + 1s});
  std::ptrdiff_t most = 0;
  for (auto first = connects.begin(); first != connects.end() && *first < window.end; ++first) {
    most = std::max(most, std::lower_bound(first, connects.end(), *first + 1s) - first);
  }
  return static_cast<double>(most);
}

Outcome aging(const Settings& settings, const std::string& name, double jitter) {
  const std::size_t cap = settings.count(kCap);
  const sim::Duration lifetime = settings.time(kLifetime);
  Backend backend({.connect = settings.time(kConnect)});
  Window running{.end = kWaves * lifetime + lifetime / 2};
  simulate([&] {
    run_fleet(settings.count(kReplicas), dice_for(settings), [&](std::uint64_t seed) {
      const Replica replica(
          backend, cap,
          {.min_idle = cap, .max_lifetime = lifetime, .lifetime_jitter = jitter, .seed = seed});
      running.begin = std::max(running.begin, sim::now());  // the first fill is no reconnect
      sim::sleep_until(running.end);
    });
  });
  running.begin += 1ns;  // with free connects, the whole first fill happens at that very moment
  const Gauge& open = backend.open();
  return {
      {name,
       {count_cell("reconnects", "reopened", "conns", open.rises(running)),
        {"busiest_second", {"busiest second", "connects"}, busiest_second(open, running)},
        count_cell("fewest_open", "fewest open", "conns", open.trough(running))}},
      over_time(name, running, 1min, [&](Window slice) { return busiest_second(open, slice); })};
}

Experiment wave(const Settings& settings) {
  const Outcome together = aging(settings, "no jitter", 0);
  const Outcome apart =
      aging(settings, fmt::format("{}% jitter", settings[kJitter]), settings[kJitter] / 100);
  return {"wave",
          fmt::format("{} replicas start together. Each keeps {} connections open, and replaces "
                      "one when it is {} min old, less its jitter.",
                      settings[kReplicas], settings[kCap], settings[kLifetime]),
          {together.row, apart.row},
          {{"wave",
            "Reconnects as lifetimes end",
            Shape::lines,
            {"time", "min"},
            {"busiest second", "connects"},
            {together.line, apart.line}}},
          fmt::format("Connections that are made together expire together: {} connects in one "
                      "second, and as few as {} open. With jitter it is {} in a second, and never "
                      "fewer than {} open.",
                      figure(together.row, "busiest_second"), figure(together.row, "fewest_open"),
                      figure(apart.row, "busiest_second"), figure(apart.row, "fewest_open"))};
}

std::vector<Experiment> run(const Settings& settings) {
  const double seconds = (kWaves + 0.5) * in_seconds(settings.time(kLifetime));
  require_at_most(settings[kReplicas] * settings[kCap] * seconds, kMostUpkeep,
                  "connection-seconds of upkeep", "--replicas, --cap or --lifetime-min");
  return {firewall(settings), wave(settings)};
}

}  // namespace
}  // namespace lifetime

Lab lifetime_lab() {
  using namespace lifetime;
  return {"lifetime",
          "A silent firewall, and the reconnect wave",
          "A firewall drops idle connections without a word. How short must a connection's life "
          "be for no request to fail, and what then happens to a fleet that started together?",
          {kCap, kFirewall, kLifetime, kJitter, kReplicas, kConnect, kSeed},
          run};
}

}  // namespace poolbook::lab
