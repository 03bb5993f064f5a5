#include "sim/engine.hpp"

#include <cstdlib>
#include <deque>
#include <utility>

#include "sim/fiber.hpp"
#include "sim/races.hpp"
#include "sim/scheduler.hpp"

namespace poolbook::sim {
namespace {

// A thread yields when its spin reaches the limit. Every point adds 1; a look that changed nothing
// adds more, and a second look in a row at one address adds most.
constexpr int kSpinLimit = 256;
constexpr int kSpinPerLook = 16;
constexpr int kSpinPerRepeatedLook = 100;

constexpr int kFreeClockReads = 16;
constexpr Duration kCreep = std::chrono::microseconds(10);

struct World {
  explicit World(const Settings& how) : settings(how), scheduler(how) {}

  const Settings& settings;
  Scheduler scheduler;
  std::deque<Thread> threads;
  Thread* running = nullptr;
  Thread* settling = nullptr;
  std::size_t alive = 0;
  WaitList joining;
  std::uint64_t fruitless = 0;  // operations since made_progress()
  std::uint32_t entropy = 0;
  std::optional<Failure> failure;
};

World* world = nullptr;
std::uint64_t total_operations = 0;
char finish_line;  // orders the end of each thread before join_others(), and before the next run

// Static objects are made and destroyed outside any run, where there is nobody to switch to.
bool inside() { return world != nullptr && world->running != nullptr; }

void count_operation() {
  ++total_operations;
  if (++world->fruitless == world->settings.patience) {
    stop(Trouble::spinning, "spins instead of sleeping");
  }
}

// Who runs next, if need be after time has passed. Null when all have finished.
Thread* successor(Thread* running, bool yielding) {
  for (;;) {
    if (Thread* thread = world->scheduler.next(running, yielding)) return thread;
    if (world->settling != nullptr) return std::exchange(world->settling, nullptr);
    if (world->alive == 0) return nullptr;
    if (!world->scheduler.pass_time()) stop(Trouble::deadlock, "waits for ever");
  }
}

void switch_to(Thread* next) {
  Thread* me = std::exchange(world->running, next);
  if (next != me) me->fiber->suspend();
}

void take_turns(const Wait* wait, const char* action, bool yielding) {
  const races::Watch watch(false);
  count_operation();
  Scheduler& scheduler = world->scheduler;
  Thread& me = *world->running;
  me.wait = wait;
  me.action = action;
  const Since since = std::exchange(me.since, Since::more);
  yielding = yielding || ++me.spin >= kSpinLimit;
  if (!scheduler.can_run(me)) {
    me.spin = me.clock_reads = 0;
    scheduler.block(me);
    switch_to(successor(nullptr, false));
  } else if (yielding) {
    me.spin = 0;
    switch_to(successor(&me, true));
  } else if (scheduler.choosing() && since != Since::nothing) {
    Thread* next = successor(&me, false);
    if (next != &me) note({Kind::is_paused}, action);
    switch_to(next);
  }
  me.wait = nullptr;
}

void thread_main() {
  Thread& me = *world->running;
  me.wait = nullptr;
  races::acquire(me.fiber);
  std::exchange(me.body, nullptr)();
  races::release(&finish_line);
  me.finished = true;
  --world->alive;
  changed(world->joining);
  world->running = successor(nullptr, false);
}

}  // namespace

std::optional<Failure> run(const Settings& settings, std::function<void()> main) {
  const races::Watch watch(false);
  World here(settings);
  world = &here;
  spawn(std::move(main));
  here.running = successor(nullptr, false);
  while (Thread* thread = here.running) {
    thread->fiber->resume();
    // To ThreadSanitizer a reused fiber is one thread, so under it none is reused within a run.
    if (thread->finished && !races::active()) std::exchange(thread->fiber, nullptr)->recycle();
  }
  for (auto it = here.threads.rbegin(); it != here.threads.rend(); ++it) {
    if (it->finished && it->fiber != nullptr) it->fiber->recycle();
    if (it->blocked) here.scheduler.unblock(*it);
  }
  races::acquire(&finish_line);
  world = nullptr;
  return std::move(here.failure);
}

void stop(Trouble trouble, std::string_view what) {
  if (!inside()) std::abort();
  const races::Watch watch(false);
  world->failure = Failure{trouble, std::string(what)};
  if (world->settings.on_failure) world->settings.on_failure(*world->failure);
  world->running->finished = false;  // its fiber stops here, so it must not be reused
  switch_to(nullptr);
  std::abort();
}

ThreadId spawn(std::function<void()> body, Duration delay) {
  const races::Watch watch(false);
  const auto id = static_cast<ThreadId>(world->threads.size());
  Fiber& fiber = Fiber::take(thread_main);
  world->threads.push_back({id, std::move(body), &fiber});
  Thread& thread = world->threads.back();
  if (delay > Duration(0)) {
    thread.delay.deadline = now() + delay;
    thread.wait = &thread.delay;
    world->scheduler.block(thread);
  } else {
    world->scheduler.add(thread);
  }
  ++world->alive;
  races::release(&fiber);
  return id;
}

void join_others() {
  await({.action = "join", .list = &world->joining, .ready = [] { return world->alive == 1; }});
  races::acquire(&finish_line);
}

ThreadId self() { return inside() ? world->running->id : kNobody; }

bool near_stack_end(const void* address) {
  return inside() && world->running->fiber->near_stack_end(address);
}

bool await(const Wait& wait) {
  if (inside()) take_turns(&wait, wait.action, false);
  return wait.ready && wait.ready();
}

void changed(WaitList& list) {
  if (list.first == nullptr) return;
  const races::Watch watch(false);
  while (list.first != nullptr) world->scheduler.unblock(*list.first);
}

void point(const char* action) {
  if (inside()) take_turns(nullptr, action, false);
}

void yield() {
  if (!inside()) return;
  note({Kind::yields});
  take_turns(nullptr, "run again", true);
}

void sleep_until(Duration moment) {
  if (moment <= now()) return yield();
  await({.action = "wake up", .deadline = moment});
  set_since(Since::nothing);
}

void sleep_for(Duration time) { sleep_until(time < kNever - now() ? now() + time : kNever); }

void set_since(Since since) {
  if (inside()) world->running->since = since;
}

void point_unless_just_locked(const char* action) {
  if (inside() && world->running->since == Since::only_locked) set_since(Since::nothing);
  point(action);
}

void looked_at(const void* address) {
  if (!inside()) return;
  Thread& me = *world->running;
  me.spin += std::exchange(me.looked_at, address) == address ? kSpinPerRepeatedLook : kSpinPerLook;
}

void made_progress() {
  Thread& me = *world->running;
  world->fruitless = 0;
  me.spin = me.clock_reads = 0;
  me.looked_at = nullptr;
}

Duration now() { return inside() ? world->scheduler.now() : Duration(0); }

Duration read_clock() {
  if (inside() && ++world->running->clock_reads > kFreeClockReads) {
    count_operation();
    world->scheduler.creep(kCreep);
  }
  return now();
}

void settle() {
  const races::Watch watch(false);
  world->settling = world->running;
  switch_to(successor(nullptr, false));
}

std::optional<Duration> pass_time() {
  const races::Watch watch(false);
  return world->scheduler.pass_time();
}

std::size_t pick(std::size_t options, const Describe& describe) {
  const races::Watch watch(false);
  return world->scheduler.choose(options, options, describe);
}

bool fails_spuriously() {
  if (!inside() || !world->settings.spurious) return false;
  const races::Watch watch(false);
  return 1 == world->scheduler.choose(2, 1, [](std::size_t option) {
    return Option{
        protocol::Move::pick, kNobody,
        option == 0 ? "the compare-exchange works" : "the compare-exchange fails spuriously"};
  });
}

bool set_choosing(bool choosing) { return world->scheduler.set_choosing(choosing); }

void note(const Event& event, std::string_view action) {
  if (world == nullptr || !world->settings.on_event) return;
  const races::Watch watch(false);
  world->settings.on_event(event, action);
}

std::uint64_t operations() { return total_operations; }

std::uint32_t entropy() { return (inside() ? ++world->entropy : 1) * 2654435769U; }

}  // namespace poolbook::sim
