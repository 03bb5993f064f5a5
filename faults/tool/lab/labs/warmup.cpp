// An empty pool meets full traffic: once after a deploy, and in every replica after a failover.
#include <stdexcept>

#include "lab/labs/common.hpp"

namespace poolbook::lab {
namespace warmup {
namespace {

constexpr Flag kCap = cap_flag(20);
constexpr Flag kRate = rate_flag(200);
constexpr Flag kQuery = query_flag(5);
constexpr Flag kMaking{"making", "The creation limit: connects at once", 2, 1, 100};
constexpr Flag kCores{"cores", "Handshakes the server does at full speed", 8, 1, 1000};

constexpr sim::Duration kFirstSecond = 1s;
constexpr sim::Duration kColdLength = 10s;
constexpr sim::Duration kFailoverAt = 500ms;
constexpr sim::Duration kFailoverLength = 4s;
constexpr sim::Duration kTimeout = 1s;

struct Outcome {
  Row row;
  Series line;
};

Stream stream(const Settings& settings, sim::Duration length) {
  return {settings[kRate], settings.time(kQuery), length};
}

// ---- A cold start ----

Outcome starting(const Settings& settings, const char* name, const Options& options) {
  Backend backend({.connect = settings.time(kConnect)});
  Log log;
  sim::Duration ready{};
  simulate([&] {
    Replica replica(backend, settings.count(kCap), options);
    ready = sim::now();
    send(stream(settings, kColdLength), dice_for(settings), replica.handler(log, kTimeout));
  });
  const Window first{ready, ready + kFirstSecond};
  return {
      {name,
       {time_cell("ready_after_ms", "ready after", ready),
        time_cell("first_p99_ms", "first p99", log.delays(first).p99()),
        time_cell("later_p99_ms", "later p99", log.delays({.begin = first.end}).p99()),
        count_cell("opened", "opened", "conns", backend.open().rises())}},
      over_time(name, first, 1ms, [&](Window slice) { return in_ms(log.delays(slice).worst()); })};
}

Experiment cold_start(const Settings& settings) {
  const Outcome cold = starting(settings, "cold", {});
  const Outcome warm = starting(settings, "warmed up", {.min_idle = settings.count(kCap)});
  return {"cold-start",
          fmt::format("A pool of {} starts under {} requests a second, of {} ms each. Connecting "
                      "takes {} ms. The p99 wait of the first second stands beside that of the "
                      "next {}.",
                      settings[kCap], settings[kRate], settings[kQuery], settings[kConnect],
                      in_seconds(kColdLength - kFirstSecond)),
          {cold.row, warm.row},
          {{"cold-start",
            "Waits in the first second",
            Shape::lines,
            {"time since traffic began", "ms"},
            {"worst wait", "ms"},
            {cold.line, warm.line}}},
          fmt::format("From cold, the first requests pay for the connects: a p99 of {:.1f} ms, "
                      "against {:.1f} ms later. Warm-up makes that {:.1f} ms, and delays the start "
                      "by {:.0f} ms.",
                      figure(cold.row, "first_p99_ms"), figure(cold.row, "later_p99_ms"),
                      figure(warm.row, "first_p99_ms"), figure(warm.row, "ready_after_ms"))};
}

// ---- A failover ----

Outcome failing_over(const Settings& settings, const std::string& name, std::size_t max_making) {
  Backend backend({});  // connecting to the first server is free, so the pools start warm
  Log log;
  simulate([&] {
    const Server standby{.connect = settings.time(kConnect), .cores = settings.count(kCores)};
    Crowd outage;
    outage.start([&] { backend.fail_over(standby); }, kFailoverAt);
    run_fleet(settings.count(kReplicas), dice_for(settings), [&](std::uint64_t seed) {
      Replica replica(backend, settings.count(kCap), {.max_making = max_making});
      send(stream(settings, kFailoverLength), Dice(seed), replica.handler(log, kTimeout));
    });
  });
  const Window after{.begin = kFailoverAt};
  const Gauge& handshakes = backend.handshakes();
  return {{name,
           {count_cell("most_handshakes", "most at once", "connects", handshakes.peak(after)),
            count_cell("opened", "opened", "conns", handshakes.rises(after)),
            time_cell("p99_wait_ms", "p99 wait", log.delays(after).p99()),
            count_cell("timed_out", "timed out", "requests", log.count(Fate::timed_out))}},
          over_time(name, {0s, kFailoverLength}, 1s,
                    [&](Window slice) { return static_cast<double>(handshakes.peak(slice)); })};
}

Experiment failover(const Settings& settings) {
  const std::size_t limit = settings.count(kMaking);
  const Outcome storm = failing_over(settings, "no limit", 0);
  const Outcome calm = failing_over(settings, fmt::format("limit {}", limit), limit);
  return {"failover",
          fmt::format("{} such replicas lose every connection at once. The new server shares {} "
                      "cores among its handshakes. A request waits at most {} s for a slot.",
                      settings[kReplicas], settings[kCores], in_seconds(kTimeout)),
          {storm.row, calm.row},
          {{"failover",
            "The connect storm after a failover",
            Shape::lines,
            {"time", "s"},
            {"under way", "connects"},
            {storm.line, calm.line},
            Landmark{"failover", in_seconds(kFailoverAt)}}},
          fmt::format("With no limit, each request that finds nothing idle starts a connect, which "
                      "slows the rest: {} at once, and a p99 wait of {:.0f} ms. With a creation "
                      "limit of {} in each pool: {} at once, and {:.0f} ms.",
                      figure(storm.row, "most_handshakes"), figure(storm.row, "p99_wait_ms"), limit,
                      figure(calm.row, "most_handshakes"), figure(calm.row, "p99_wait_ms"))};
}

std::vector<Experiment> run(const Settings& settings) {
  if (settings[kMaking] > settings[kCap]) {
    throw std::invalid_argument("--making must not be above --cap, or it limits nothing");
  }
  const double seconds =
      in_seconds(kColdLength) + settings[kReplicas] * in_seconds(kFailoverLength);
  require_at_most(2 * settings[kRate] * seconds, kMostRequests, "requests", "--rate or --replicas");
  return {cold_start(settings), failover(settings)};
}

}  // namespace
}  // namespace warmup

Lab warmup_lab() {
  using namespace warmup;
  return {"warmup",
          "A cold start, and the storm after a failover",
          "After a failover every pool is empty. Do requests wait less if each pool connects as "
          "fast as it can, or only a few at a time?",
          {kCap, kRate, kQuery, kConnect, kReplicas, kMaking, kCores, kSeed},
          run};
}

}  // namespace poolbook::lab
