// Connections die at random. Each way to find out costs time, and each misses some.
#include "lab/labs/common.hpp"

namespace poolbook::lab {
namespace validation {
namespace {

constexpr Flag kCap = cap_flag(10);
constexpr Flag kBursts{"bursts", "Bursts of requests", 400, 1, 4000};
constexpr Flag kQuery = query_flag(2);
constexpr Flag kPing{"ping-ms", "Time that an active check takes", 1, 0.01, 100, 1ms};
constexpr Flag kLife{"life-s", "Mean time until a connection dies", 10, 0.1, 86'400, 1s};
constexpr Flag kSilent{"silent-percent", "Deaths that leave the socket open", 50, 0, 100};
constexpr Flag kSweep{"sweep-ms", "Time between two sweeps", 250, 50, 60'000, 1ms};
constexpr Flag kIdle{"idle-ms", "Idle time that calls for a ping", 100, 1, 60'000, 1ms};

constexpr std::size_t kBurstSize = 25;
constexpr sim::Duration kBurstSpread = 25ms;
constexpr sim::Duration kLull = 1s;
constexpr double kMostSweepPings = 2'000'000;

struct Strategy {
  const char* name;
  Options options;
  bool retries = false;
};

std::vector<Strategy> strategies(const Settings& settings) {
  constexpr Validation kNone = Validation::none;
  return {{"none", {.validate_on_borrow = kNone}},
          {"on return", {.validate_on_borrow = kNone, .validate_on_return = true}},
          {"passive", {.validate_on_borrow = Validation::passive}},
          {"sweep", {.validate_on_borrow = kNone, .sweep_interval = settings.time(kSweep)}},
          {"active if idle", {.validate_after_idle = settings.time(kIdle)}},
          {"active", {}},
          {"retry", {.validate_on_borrow = kNone}, true}};
}

// Runs `use` on a connection from the pool. Throws Broken.
void borrow_for(Pool<Connection>& pool, bool retries, const std::function<void(Connection&)>& use) {
  if (retries) return retry_once<Broken>(idempotent, pool, kPatient, use);
  Lease<Connection> connection = pool.acquire(kPatient);
  try {
    use(*connection);
  } catch (const Broken&) {
    connection.discard();
    throw;
  }
}

Row under(const Settings& settings, const Strategy& strategy) {
  const Bursts bursts{settings.count(kBursts), kLull, kBurstSize, kBurstSpread,
                      settings.time(kQuery)};
  Backend backend({.ping = settings.time(kPing),
                   .mean_life = settings.time(kLife),
                   .silent_share = settings[kSilent] / 100,
                   .seed = dice_for(settings).seed()});
  std::size_t dead_lent = 0;
  std::size_t failed = 0;
  std::size_t queries = 0;
  sim::Duration pinging{};
  simulate([&] {
    Replica replica(backend, settings.count(kCap), strategy.options);
    send(bursts, dice_for(settings), [&](sim::Duration query) {
      try {
        borrow_for(replica.pool(), strategy.retries, [&](Connection& connection) {
          if (!connection.alive()) ++dead_lent;
          ++queries;
          connection.query(query);
        });
      } catch (const Broken&) {
        ++failed;
      }
    });
    pinging = replica.callers_pinging();
  });
  const std::size_t requests = bursts.count * bursts.size;
  return {
      strategy.name,
      {time_cell("added_ms", "added latency", pinging / static_cast<sim::Duration::rep>(requests)),
       count_cell("pings", "pings sent", "pings", backend.pings()),
       count_cell("extra_trips", "extra trips", "trips", backend.pings() + queries - requests),
       count_cell("dead_lent", "dead lent", "conns", dead_lent),
       count_cell("failed", "failed", "requests", failed)}};
}

std::vector<Experiment> run(const Settings& settings) {
  require_at_most(settings[kBursts] * in_ms(kLull) / settings[kSweep] * settings[kCap],
                  kMostSweepPings, "pings in sweeps", "--bursts or --cap, or raise --sweep-ms");
  std::vector<Row> rows;
  std::vector<Series> points;
  for (const Strategy& strategy : strategies(settings)) {
    rows.push_back(under(settings, strategy));
    points.push_back(point_of(strategy.name, rows.back(), "extra_trips", "failed"));
  }
  const Row& none = rows[0];
  const Row& sweep = rows[3];
  const Row& if_idle = rows[4];
  const Row& active = rows[5];
  const Row& retry = rows[6];
  return {
      {"strategies",
       fmt::format("{} bursts of {} requests come about {} s apart. A query takes {} ms and a "
                   "ping {} ms. A connection lives {} s on average, and {}% die silently. "
                   "Added latency is a request's mean time in pings. Extra trips to the server are "
                   "pings, a sweep's too, and queries that are run again.",
                   settings[kBursts], kBurstSize, in_seconds(kLull), settings[kQuery],
                   settings[kPing], settings[kLife], settings[kSilent]),
       rows,
       {{"strategies",
         "What each check costs, and misses",
         Shape::points,
         {"extra trips to the server", "trips"},
         {"failed", "requests"},
         points}},
       fmt::format("With no check, {} requests fail. A ping on every loan adds {:.2f} ms to "
                   "each, and fails only those whose connection dies after it: {}. Pinging only "
                   "after {} ms of idling lets {} fail, for {:.2f} ms. A sweep delays nobody, "
                   "but sends {} pings. A retry lends {} dead connections, yet {} requests "
                   "fail, because it runs their queries again.",
                   figure(none, "failed"), figure(active, "added_ms"), figure(active, "failed"),
                   settings[kIdle], figure(if_idle, "failed"), figure(if_idle, "added_ms"),
                   figure(sweep, "pings"), figure(retry, "dead_lent"), figure(retry, "failed"))}};
}

}  // namespace
}  // namespace validation

Lab validation_lab() {
  using namespace validation;
  return {"validation",
          "What each health check costs, and what it misses",
          "Connections die at random, some of them silently. Which strategy lets the fewest "
          "requests fail for the least work, and does any keep every request from failing?",
          {kCap, kBursts, kQuery, kPing, kLife, kSilent, kSweep, kIdle, kSeed},
          run};
}

}  // namespace poolbook::lab
