// A connection comes free while callers wait. Who gets it?
#include <stdexcept>

#include "lab/labs/common.hpp"

namespace poolbook::lab {
namespace fairness {
namespace {

constexpr Flag kCap = cap_flag(4);
constexpr Flag kWorkers{"workers", "Threads that borrow in a loop", 16, 1, 1000};
constexpr Flag kLoans{"loans", "Loans in each run", 8000, 100, 100'000};
constexpr Flag kHold{"hold-us", "Mean time that a worker holds on", 100, 1, 100'000, 1us};
constexpr Flag kThink{"think-us", "Mean time until it asks again", 2, 0, 100'000, 1us};
constexpr Flag kWakeup{"wakeup-us", "Time that a woken thread needs to run", 50, 1, 100'000, 1us};
constexpr Flag kLoad{"load-percent", "The overload, as a share of capacity", 150, 10, 400};
constexpr Flag kReserve{"reserve", "Slots kept for health checks", 1, 1, 99};

// ---- Hand-off against barging ----

Row contending(const Settings& settings, const char* name, WaiterPolicy policy, double wakeup_us) {
  Backend backend({});
  Log log;
  sim::Duration length{};
  const auto main = [&] {
    Replica replica(backend, settings.count(kCap),
                    {.waiter_policy = policy, .validate_on_borrow = Validation::none});
    std::size_t begun = 0;
    run_fleet(settings.count(kWorkers), dice_for(settings), [&](std::uint64_t seed) {
      for (Dice dice(seed); begun++ < settings.count(kLoans);) {
        replica.serve(dice.around(settings.time(kHold)), log);
        sim::sleep_for(dice.around(settings.time(kThink)));
      }
    });
    length = sim::now();
  };
  simulate(main, std::chrono::round<sim::Duration>(wakeup_us * 1us));
  const Times waits = log.delays();
  return {fmt::format("{}, {:g} us", name, wakeup_us),
          {{"loans_per_ms", {"throughput", "loans/ms"}, settings[kLoans] / in_ms(length)},
           time_cell("mean_wait_ms", "mean wait", waits.mean()),
           time_cell("p99_wait_ms", "p99 wait", waits.p99()),
           time_cell("worst_wait_ms", "worst wait", waits.worst())}};
}

Experiment waiters(const Settings& settings) {
  const double wakeup = settings[kWakeup];
  const Row fair = contending(settings, "hand-off", WaiterPolicy::fifo, wakeup);
  const Row fast = contending(settings, "barging", WaiterPolicy::barging, wakeup);
  const std::vector<Row> rows{contending(settings, "hand-off", WaiterPolicy::fifo, 0),
                              contending(settings, "barging", WaiterPolicy::barging, 0), fair,
                              fast};
  return {
      "waiters",
      fmt::format("{} workers share {} connections. Each holds one for {} us on average, and "
                  "asks again {} us later. A wakeup is free in the first two rows, and takes "
                  "{} us in the others.",
                  settings[kWorkers], settings[kCap], settings[kHold], settings[kThink], wakeup),
      rows,
      {{"waiters",
        fmt::format("Speed against fairness, at {} us a wakeup", wakeup),
        Shape::points,
        {"throughput", "loans per ms"},
        {"worst wait", "ms"},
        {point_of("hand-off", fair, "loans_per_ms", "worst_wait_ms"),
         point_of("barging", fast, "loans_per_ms", "worst_wait_ms")}}},
      fmt::format("Hand-off keeps a connection unused while its next holder wakes up: {:.1f} "
                  "loans a ms, and a worst wait of {:.1f} ms. Barging lets a running thread "
                  "take it meanwhile: {:.1f} loans a ms, and {:.1f} ms.",
                  figure(fair, "loans_per_ms"), figure(fair, "worst_wait_ms"),
                  figure(fast, "loans_per_ms"), figure(fast, "worst_wait_ms"))};
}

// ---- The reserve ----

constexpr sim::Duration kQuery = 100ms;
constexpr sim::Duration kTimeout = 500ms;
constexpr sim::Duration kLength = 30s;
constexpr sim::Duration kCheckEvery = 100ms;
constexpr sim::Duration kCheck = 1ms;

Row overloaded(const Settings& settings, const char* name, Priority priority, std::size_t reserve) {
  const double capacity = settings[kCap] / in_seconds(kQuery);
  Backend backend({});
  Log requests;
  Log checks;
  simulate([&] {
    Replica replica(backend, settings.count(kCap), {.reserve = reserve});
    Crowd monitor;
    for (sim::Duration due = kCheckEvery; due < kLength; due += kCheckEvery) {
      monitor.start([&] { replica.serve(kCheck, checks, kTimeout, priority); }, due);
    }
    send(Stream{capacity * settings[kLoad] / 100, kQuery, kLength}, dice_for(settings),
         replica.handler(requests, kTimeout));
  });
  const double served = static_cast<double>(requests.count(Fate::served)) / in_seconds(kLength);
  return {name,
          {share_cell("checks_timed_out_percent", "checks lost", checks.count(Fate::timed_out),
                      checks.size()),
           time_cell("check_p99_wait_ms", "checks' p99 wait", checks.delays().p99()),
           {"served_per_s", {"others served", "per s"}, served}}};
}

Experiment reserve(const Settings& settings) {
  const std::vector<Row> rows{
      overloaded(settings, "one queue", Priority::normal, 0),
      overloaded(settings, "priority", Priority::high, 0),
      overloaded(settings, "reserve", Priority::high, settings.count(kReserve))};
  return {
      "reserve",
      fmt::format("Requests of {} ms arrive at {}% of what {} connections can serve, and give "
                  "up after {} ms. A health check comes every {} ms. It queues with them, or "
                  "ahead of them, or also has a reserve of {}.",
                  in_ms(kQuery), settings[kLoad], settings[kCap], in_ms(kTimeout),
                  in_ms(kCheckEvery), settings[kReserve]),
      rows,
      {bars_of("reserve", "A health check's p99 wait under overload", rows, "check_p99_wait_ms")},
      fmt::format("In one queue, {:.0f}% of the checks time out. With priority a check still "
                  "needs a loan to end: {:.0f} ms at p99. The reserve makes that {:.0f} ms, "
                  "and the others get {:.1f} loans a second instead of {:.1f}.",
                  figure(rows[0], "checks_timed_out_percent"), figure(rows[1], "check_p99_wait_ms"),
                  figure(rows[2], "check_p99_wait_ms"), figure(rows[2], "served_per_s"),
                  figure(rows[1], "served_per_s"))};
}

std::vector<Experiment> run(const Settings& settings) {
  if (settings[kReserve] >= settings[kCap]) {
    throw std::invalid_argument("--reserve must be below --cap, or no request is ever served");
  }
  return {waiters(settings), reserve(settings)};
}

}  // namespace
}  // namespace fairness

Lab fairness_lab() {
  using namespace fairness;
  return {"fairness",
          "Hand-off or barging, and the priority reserve",
          "A connection comes free while threads wait. What is gained by letting a newcomer take "
          "it first, and who pays?",
          {kCap, kWorkers, kLoans, kHold, kThink, kWakeup, kLoad, kReserve, kSeed},
          run};
}

}  // namespace poolbook::lab
