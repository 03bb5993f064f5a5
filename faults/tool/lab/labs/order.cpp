// A rush fills the pool, and then the traffic is light. Which idle connection should go out next?
#include <algorithm>
#include <functional>

#include "lab/labs/common.hpp"

namespace poolbook::lab {
namespace order {
namespace {

constexpr Flag kCap = cap_flag(20);
constexpr Flag kRate = rate_flag(100);
constexpr Flag kQuery = query_flag(10);
constexpr Flag kIdle{"idle-s", "The pool's idle timeout", 10, 0.1, 3600, 1s};
constexpr Flag kLength = length_flag(60);

struct Outcome {
  Row row;
  Series size;
  Series wear;
};

Outcome lending(const Settings& settings, const char* name, IdleOrder idle_order) {
  const std::size_t cap = settings.count(kCap);
  Backend backend({});
  Log log;
  Window light;
  Stats at_end;
  simulate([&] {
    Replica replica(backend, cap, {.idle_order = idle_order, .idle_timeout = settings.time(kIdle)});
    const Bursts rush{.count = 1, .lull = {}, .size = cap, .spread = {}, .query = 1ms};
    send(rush, dice_for(settings), replica.handler(log));
    light = {sim::now(), sim::now() + settings.time(kLength)};
    send(Stream{settings[kRate], settings.time(kQuery), settings.time(kLength)}, dice_for(settings),
         replica.handler(log));
    at_end = replica.pool().stats();
  });

  std::vector<std::size_t> loans = backend.wear();
  std::sort(loans.begin(), loans.end(), std::greater());
  Series wear{name, {}};
  for (std::size_t rank = 0; rank < cap; ++rank) {
    wear.points.push_back({static_cast<double>(rank + 1), static_cast<double>(loans.at(rank))});
  }
  return {{name,
           {count_cell("open_at_end", "open at end", "conns", at_end.idle),
            count_cell("evicted", "evicted", "conns", at_end.idle_evictions),
            count_cell("reopened", "reopened", "conns", at_end.creations - cap),
            count_cell("most_loans", "most used", "loans", loans.front()),
            count_cell("fewest_loans", "least used", "loans", loans.back())}},
          over_time(name, light, 1s,
                    [&](Window slice) { return static_cast<double>(backend.open().peak(slice)); }),
          wear};
}

std::vector<Experiment> run(const Settings& settings) {
  require_at_most(2 * settings[kRate] * settings[kLength], kMostRequests, "requests",
                  "--rate or --length-s");
  const Outcome lifo = lending(settings, "LIFO", IdleOrder::lifo);
  const Outcome fifo = lending(settings, "FIFO", IdleOrder::fifo);
  return {{"idle",
           fmt::format("A rush fills a pool of {}. Then {} requests a second, of {} ms each, "
                       "arrive at random for {} s. A connection that idles for {} s is closed.",
                       settings[kCap], settings[kRate], settings[kQuery], settings[kLength],
                       settings[kIdle]),
           {lifo.row, fifo.row},
           {{"size",
             "The pool's size after the rush",
             Shape::lines,
             {"time", "s"},
             {"open", "connections"},
             {lifo.size, fifo.size}},
            {"wear",
             "How the loans are shared out",
             Shape::lines,
             {"connection, most used first", "rank"},
             {"use", "loans"},
             {lifo.wear, fifo.wear}}},
           fmt::format("LIFO lends the same few again and again, and leaves the rest to time out: "
                       "{} stay open, and one took {} loans. FIFO takes each in turn: {} stay "
                       "open, and none took more than {}.",
                       figure(lifo.row, "open_at_end"), figure(lifo.row, "most_loans"),
                       figure(fifo.row, "open_at_end"), figure(fifo.row, "most_loans"))}};
}

}  // namespace
}  // namespace order

Lab order_lab() {
  using namespace order;
  return {"order",
          "Which idle object goes out next: LIFO or FIFO",
          "A rush fills the pool, and then traffic is light. With the same idle timeout, does a "
          "stack or a queue of idle connections end up smaller?",
          {kCap, kRate, kQuery, kIdle, kLength, kSeed},
          run};
}

}  // namespace poolbook::lab
