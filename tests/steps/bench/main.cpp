/// @file
/// Times borrow plus return. It takes Google Benchmark's flags, such as `--benchmark_filter`.
#include <benchmark/benchmark.h>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <latch>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "contenders.hpp"
#include "plan.hpp"
#include "steps/2_bound/pool.hpp"
#include "steps/3_track/pool.hpp"
#include "summary.hpp"

namespace poolbook::bench {
namespace {

// Many short windows give a steadier median than a few long ones, when the machine's speed drifts.
constexpr auto window = 20ms;

/// Lets `threads` threads borrow for one window, and returns the wall time per loan.
///
/// Google Benchmark's own threads each do a fixed share and are timed one by one, which flatters a
/// pool that starves some of them. Even one borrower gets a thread of its own, because glibc skips
/// a mutex's atomics in a process that has only ever had one.
template <class Contender>
std::chrono::duration<double> time_per_loan(Contender& contender, int threads) {
  std::latch start(threads + 1);
  alignas(64) std::atomic<bool> stop = false;
  alignas(64) std::atomic<std::uint64_t> loans = 0;
  std::vector<std::thread> borrowers(static_cast<std::size_t>(threads));
  for (std::thread& borrower : borrowers) {
    borrower = std::thread([&] {
      start.arrive_and_wait();
      std::uint64_t mine = 0;
      do {
        contender.loan();
        ++mine;
      } while (!stop.load(std::memory_order_relaxed));
      loans += mine;
    });
  }
  const auto began = std::chrono::steady_clock::now();
  start.count_down();
  std::this_thread::sleep_for(window);
  stop = true;
  for (std::thread& borrower : borrowers) borrower.join();
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - began;
  return elapsed / static_cast<double>(loans);
}

int threads_of(Shape shape) { return shape.threads; }
int threads_of(BufferSize) { return 1; }

template <class Contender, class Column, class... Arguments>
void add(const std::string& name, Column column, const Arguments&... arguments) {
  const auto measure = [=](benchmark::State& state) {
    // On the heap, as in a service, and away from the cache lines of this stack.
    const auto contender = std::make_unique<Contender>(arguments...);
    while (state.KeepRunning()) {
      state.SetIterationTime(time_per_loan(*contender, threads_of(column)).count());
    }
  };
  benchmark::RegisterBenchmark(label(name, column).c_str(), measure)
      ->UseManualTime()
      ->Iterations(1);
}

void add_all() {
  for (const Shape shape : shapes) {
    add<PlainNew>(names::plain_new, shape, 0);
    add<EarlyStep<step2::Pool>>(names::step2, shape, shape.cap);
    add<EarlyStep<step3::Pool>>(names::step3, shape, shape.cap);
    add<Step4>(names::step4, shape, shape.cap);
    add<PocoPool>(names::poco, shape, shape.cap);
    add<SociPool>(names::soci, shape, shape.cap);
    add<Tuned>(names::tuned, shape, shape.cap, Options{});
    add<Tuned>(names::barging, shape, shape.cap, Options{.waiter_policy = WaiterPolicy::barging});
    add<Tuned>(names::fifo, shape, shape.cap, Options{.idle_order = IdleOrder::fifo});
    add<Tuned>(names::no_hooks, shape, shape.cap, Options{}, Lifecycle<Widget>{make_widget});
    add<TunedAllOn>(names::all_on, shape, shape.cap);
  }
  for (const std::size_t cap : caps) {
    add<TunedFull>(names::full_lifo, Shape{1, cap}, cap, IdleOrder::lifo);
    add<TunedFull>(names::full_fifo, Shape{1, cap}, cap, IdleOrder::fifo);
  }
  for (const Shape shape : break_even_shapes) {
    for (const int steps : work_steps) add<PlainNew>(names::costly_new(steps), shape, steps);
  }
  for (const BufferSize size : buffer_sizes) {
    add<FreshBuffer>(names::fresh_buffer, size, size.bytes);
    add<PooledBuffer>(names::pooled_buffer, size, size.bytes);
  }
}

}  // namespace
}  // namespace poolbook::bench

int main(int argc, char** argv) {
  // Repetitions run in random order, so that a busy moment does not land on one contender. The
  // user's flags come later, and win.
  std::string repetitions = "--benchmark_repetitions=45";
  std::string interleaving = "--benchmark_enable_random_interleaving=true";
  std::vector<char*> arguments(argv, argv + argc);
  arguments.insert(arguments.begin() + 1, {repetitions.data(), interleaving.data()});
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;

  poolbook::bench::add_all();
  poolbook::bench::Summary summary;
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks(&summary);
  benchmark::Shutdown();
  return matched > 0 ? 0 : 2;
}
