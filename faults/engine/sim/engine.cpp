#include "sim/engine.hpp"

#include <alloca.h>

#include <cstdlib>
#include <ranges>
#include <utility>

#include "sim/fiber.hpp"
#include "sim/library.hpp"
#include "sim/memory.hpp"
#include "sim/statements.hpp"
#include "sim/world.hpp"

namespace poolbook::sim {
namespace {

// A thread yields when its spin reaches the limit. Every point adds 1; a look that changed nothing
// adds more, and a second look in a row at one address adds most.
constexpr int kSpinLimit = 256;
constexpr int kSpinPerLook = 16;
constexpr int kSpinPerRepeatedLook = 100;
// A call of a reference pool passes about ten points.
constexpr std::uint64_t kPatience = 50'000;
constexpr std::uint64_t kWorkPerPoint = 40;

constexpr int kFreeClockReads = 16;
constexpr Duration kCreep = std::chrono::microseconds(10);

// A lab has thousands of threads. Under test, each call gets another part of a larger stack.
constexpr std::size_t kSmallStack = std::size_t{48} << 10;
constexpr std::size_t kLargeStack = std::size_t{1} << 20;
constexpr std::size_t kStackParts = 8;
constexpr std::size_t kStackPart = std::size_t{17} << 10;
constexpr std::size_t kMostWatchedThreads = 2048;

std::uint64_t total_operations = 0;

void count_operation() {
  ++total_operations;
  if (++world->fruitless == kPatience && world->watched()) stop(Rule::spins);
}

// Who runs next, if need be after time has passed. Null when all have finished.
Thread* successor(Thread* running, bool yielding) {
  while (world->alive > 0) {
    if (Thread* thread = world->scheduler.next(running, yielding)) return thread;
    if (world->settling != nullptr) return std::exchange(world->settling, nullptr);
    if (!pass_time())
      stop(Violation{.rule = Rule::waits_for_ever, .thread = 0}, "it waits for ever");
    world->fruitless = 0;
  }
  return nullptr;
}

void switch_to(Thread* next) {
  Thread* running = std::exchange(world->running, next);
  if (next == running) return;
  running->live_bottom = memory::address_of(__builtin_frame_address(0));
  running->fiber->suspend();
}

void take_turns(const Wait* wait, const char* action, bool yielding) {
  count_operation();
  Scheduler& scheduler = world->scheduler;
  Thread& thread = me();
  learn(static_cast<std::uint64_t>(wait != nullptr ? wait->deadline.count() : 0));
  thread.wait = wait;
  thread.action = action;
  const Since since = std::exchange(thread.since, Since::more);
  yielding = yielding || (++thread.spin >= kSpinLimit && world->watched());
  if (!scheduler.can_run(thread)) {
    thread.spin = thread.clock_reads = 0;
    scheduler.block(thread);
    switch_to(successor(nullptr, false));
  } else if (yielding) {
    thread.spin = 0;
    switch_to(successor(&thread, true));
  } else if (scheduler.choosing() && since != Since::nothing) {
    Thread* next = successor(&thread, false);
    if (next != &thread) note(Event{Kind::is_paused}, action);
    switch_to(next);
  }
  thread.wait = nullptr;
  learn(static_cast<std::uint64_t>(now().count()));
}

void thread_main() {
  Thread& thread = me();
  thread.wait = nullptr;
  learn(1);
  thread.body();
  destroy_thread_locals();
  races::release(thread.own() ? thread.ended : world->finish_line);
  learn(2);
  thread.finished = true;
  --(thread.own() ? world->own_alive : world->alive);
  changed(thread.own() ? thread.joiners : world->joining);
  world->running = successor(nullptr, false);
}

Thread& start(ThreadId id, std::function<void()> body, Duration delay) {
  const bool watched = world->watched();
  if (watched && world->threads.size() == kMostWatchedThreads)
    refuse("over 2,048 threads in one run");
  Fiber& fiber = Fiber::take(watched ? kLargeStack : kSmallStack, thread_main);
  Thread& thread = world->threads.emplace_back();
  thread.id = id;
  thread.index = world->threads.size() - 1;
  thread.body = std::move(body);
  thread.fiber = &fiber;
  thread.live_top = thread.live_bottom = fiber.top();
  if (inside()) {
    learn(thread.index);
    thread.history = mix(me().history, static_cast<std::uint64_t>(id));
    races::release(thread.clock);
  }
  if (watched) thread.clock.tick(thread.index);
  if (delay > Duration(0)) {
    thread.delay.deadline = now() + delay;
    thread.wait = &thread.delay;
    world->scheduler.block(thread);
  } else {
    world->scheduler.add(thread);
  }
  return thread;
}

}  // namespace

std::optional<std::string> run(const Settings& settings, std::function<void()> main) {
  World here(settings);
  world = &here;
  if (here.watched()) {
    memory::begin_run();
    if (settings.library != nullptr) settings.library->begin_run();
    statements::begin_run();
  }
  spawn(std::move(main));
  here.running = successor(nullptr, false);
  while (Thread* thread = here.running) {
    thread->fiber->resume();
    if (!thread->finished || here.watched()) continue;
    thread->body = nullptr;
    std::exchange(thread->fiber, nullptr)->recycle();
  }
  for (const Thread& thread : std::views::reverse(here.threads)) {
    if (thread.fiber != nullptr) thread.fiber->recycle();
  }
  world = nullptr;
  return std::move(here.stopped);
}

void stop(std::optional<Violation> violation, std::string_view text) {
  if (!inside()) std::abort();
  if (violation && violation->thread == kNobody) violation->thread = self();
  if (world->settings.observer != nullptr) world->settings.observer->stopping(violation, text);
  world->stopped = text;
  abandon();
}

void abandon() {
  switch_to(nullptr);
  std::abort();
}

ThreadId spawn(std::function<void()> body, Duration delay) {
  Thread& thread = start(world->spawned++, std::move(body), delay);
  ++world->alive;
  return thread.id;
}

Thread& spawn_own(std::function<void()> body) {
  ++world->own_alive;
  set_since(Since::more);
  return start(-++world->own_started, std::move(body), {});
}

void join_others() {
  await({.action = "join", .list = &world->joining, .ready = [] { return world->alive == 1; }});
  races::acquire(world->finish_line);
}

ThreadId self() { return inside() ? me().id : kNobody; }

bool has_own_threads() { return world->own_alive > 0; }

bool in_stack(std::uintptr_t address) { return inside() && me().fiber->holds(address); }

bool near_stack_end(std::uintptr_t address) {
  return inside() && me().fiber->overflows_to(address);
}

void enter(const std::function<void()>& code) {
  Thread& thread = me();
  struct Frames {
    Thread& thread;
    std::uintptr_t outer;
    ~Frames() { memory::end_frames(std::exchange(thread.live_top, outer)); }
  };
  const void* const part = alloca(1 + ++thread.entries % kStackParts * kStackPart);
  const Frames frames{thread, std::exchange(thread.live_top, memory::address_of(part))};
  code();
}

bool has_thread_locals() { return !me().at_exit.empty(); }

void destroy_thread_locals() {
  for (auto& pending = me().at_exit; !pending.empty();) {
    const std::function<void()> destroy = std::move(pending.back());
    pending.pop_back();
    destroy();
  }
}

bool await(const Wait& wait) {
  take_turns(&wait, wait.action, false);
  return wait.ready && wait.ready();
}

void changed(WaitList& list) {
  while (list.first != nullptr) world->scheduler.unblock(*list.first);
}

void point(const char* action) { take_turns(nullptr, action, false); }

void yield() {
  note({Kind::yields});
  take_turns(nullptr, "run again", true);
}

void sleep_until(Duration moment) {
  if (moment <= now()) return yield();
  await({.action = "wake up", .deadline = moment});
  set_since(Since::nothing);
}

void sleep_for(Duration time) { sleep_until(time < kNever - now() ? now() + time : kNever); }

void set_since(Since since) { me().since = since; }

void point_unless_just_locked(const char* action) {
  if (me().since == Since::only_locked) set_since(Since::nothing);
  point(action);
}

void looked_at(const void* address) {
  me().spin +=
      std::exchange(me().looked_at, address) == address ? kSpinPerRepeatedLook : kSpinPerLook;
}

void made_progress() {
  world->fruitless = 0;
  me().spin = me().clock_reads = 0;
  me().looked_at = nullptr;
  statements::made_progress();
}

void learn(std::uint64_t value) { me().history = mix(me().history, value); }

std::uint64_t state() {
  std::uint64_t hash = mix(static_cast<std::uint64_t>(now().count()),
                           static_cast<std::uint64_t>(world->wall_clock_lag.count()));
  for (const Thread& thread : world->threads) hash = mix(hash, thread.history);
  return world->settings.observer != nullptr ? mix(hash, world->settings.observer->digest()) : hash;
}

std::uint64_t ordered_state() {
  std::uint64_t hash = mix(state(), me().index);
  for (const Thread& thread : world->threads) {
    const auto blocked_before = [&](const Thread& other) {
      return other.blocked && other.ticket < thread.ticket;
    };
    if (thread.blocked)
      hash = mix(hash,
                 static_cast<std::uint64_t>(std::ranges::count_if(world->threads, blocked_before)));
  }
  for (const Thread* thread : world->scheduler.ready()) hash = mix(hash, thread->index);
  return hash;
}

Duration now() { return world != nullptr ? world->scheduler.now() : Duration(0); }

Duration read_clock() {
  if (++me().clock_reads > kFreeClockReads) {
    count_operation();
    world->scheduler.creep(kCreep);
  }
  learn(static_cast<std::uint64_t>(now().count()));
  note({Kind::reads_clock});
  return now();
}

void turn_wall_clock_back(Duration time) { world->wall_clock_lag += time; }

void settle() {
  learn(3);
  world->settling = world->running;
  switch_to(successor(nullptr, false));
}

std::optional<Duration> pass_time(Duration leeway) {
  Duration next_caller = kNever;
  if (has_own_threads()) {
    for (const Thread& thread : world->threads) {
      if (thread.blocked && !thread.own())
        next_caller = std::min(next_caller, thread.wait->deadline);
    }
  }
  return world->scheduler.pass_time(next_caller == kNever ? leeway
                                                          : std::min(leeway, next_caller - now()));
}

void rouse(ThreadId thread) {
  Thread& sleeper = *std::ranges::find(world->threads, thread, &Thread::id);
  if (sleeper.blocked && sleeper.wait->woken != nullptr) world->scheduler.wake_spuriously(sleeper);
}

std::size_t pick(std::size_t options, const Describe& describe) {
  learn(options);
  const std::size_t option = world->scheduler.choose({options, options, options, describe});
  learn(option);
  return option;
}

bool fails_spuriously(const char* what) {
  if (!world->settings.spurious) return false;
  learn(4);
  const Describe describe = [what](std::size_t option) {
    return Option{protocol::Move::pick, self(),
                  std::string(what) + (option == 0 ? " works" : " fails spuriously")};
  };
  const bool fails = world->scheduler.choose({2, 1, 1, describe}) == 1;
  learn(fails ? 1 : 0);
  if (fails) note(Event{Kind::fails_spuriously}, what);
  return fails;
}

bool set_choosing(bool choosing) { return world->scheduler.set_choosing(choosing); }

std::uint64_t operations() { return total_operations; }

std::uint64_t work() { return statements::total() + kWorkPerPoint * total_operations; }

}  // namespace poolbook::sim
