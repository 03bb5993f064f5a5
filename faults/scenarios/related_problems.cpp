// What an interview does to a bounded queue and to a singleton. These run only by name.
#include "check/other_calls.hpp"
#include "check/scenario.hpp"

namespace poolbook::scenarios {
namespace {

Caller::Script pushes(int first, int last) {
  return [=](Caller& /*caller*/) {
    for (int task = first; task <= last; ++task) push(task);
  };
}

Caller::Script pops(int times) {
  return [=](Caller& /*caller*/) {
    for (int i = 0; i < times; ++i) pop();
  };
}

void gets_instance(Caller& /*caller*/) { get_instance(); }

constexpr Setting kRoomForOne{.audit = false};
constexpr Setting kRoomForTwo{.cap = 2, .audit = false};
constexpr Setting kRestless{.spurious = true, .audit = false};

}  // namespace

const Fault kBoundedQueue(
    {.name = "bounded-queue",
     .order = 3110,
     .from = kByName,
     .story = "Producers and consumers meet at a queue that is full, or empty.",
     .fix = "wait for room, and for a task"},
    {{.text = "A pushes five tasks, and B comes later to pop them.",
      .setting = kRoomForTwo,
      .callers = {pushes(1, 5), {1ms, pops(5)}}},
     {.text = "A waits ten minutes for a task, and then B pushes one.",
      .setting = kRoomForOne,
      .callers = {pops(1), {10min, pushes(1, 1)}}},
     {.text = "A and B wait for a task; C pushes two in a row.",
      .setting = kRoomForTwo,
      .callers = {pops(1), {1ms, pops(1)}, {2ms, pushes(1, 2)}}},
     {.text = "The queue is full. A and B wait to push; C pops two in a row, and the rest later.",
      .setting = kRoomForTwo,
      .callers = {pushes(1, 3),
                  {1ms, pushes(4, 4)},
                  {2ms,
                   [](Caller& c) {
                     pops(2)(c);
                     c.pause(1ms);
                     pops(2)(c);
                   }}}},
     {.text = "A waits for a task; B pushes two, and C pops one.",
      .setting = kRestless,
      .callers = {pops(1), {1ms, pushes(1, 2)}, {1ms, pops(1)}}},
     {.text = "The queue is full, and A waits to push. B pushes too, as C pops.",
      .setting = kRestless,
      .callers = {pushes(1, 2),
                  {1ms, pushes(3, 3)},
                  {1ms,
                   [](Caller& c) {
                     pop();
                     c.pause(1ms);
                     pops(2)(c);
                   }}}},
     {.text = "A and B wait for a task; C and D push one each.",
      .setting = kRoomForOne,
      .callers = {pops(1), pops(1), {1ms, pushes(1, 1)}, {1ms, pushes(2, 2)}}}},
    kTasks);

const Fault kOneInstance(
    {.name = "one-instance",
     .order = 3120,
     .from = kByName,
     .story = "Callers ask for an instance that has yet to be built.",
     .fix = "a static local variable"},
    {{.text = "A asks for the instance twice.",
      .needs = kAnyPool,
      .setting = kRoomForOne,
      .callers = {[](Caller& /*a*/) {
        get_instance();
        get_instance();
      }}},
     {.text = "Nobody has asked yet. A and B ask at the same moment.",
      .needs = kAnyPool,
      .setting = kRoomForOne,
      .callers = {gets_instance, gets_instance}},
     {.text = "A asks first, and building is slow. B asks meanwhile, and C afterwards.",
      .needs = kAnyPool,
      .setting = kRoomForOne,
      .callers = {[](Caller& a) {
                    a.backend().stall(Hook::make, 10ms);
                    get_instance();
                  },
                  {1ms, gets_instance},
                  {1s, gets_instance}}},
     {.text = "A asks first, and the constructor throws. B asks meanwhile, and C afterwards.",
      .needs = kAnyPool,
      .setting = kRoomForOne,
      .callers = {[](Caller& a) {
                    a.backend().stall(Hook::make, 10ms);
                    a.backend().fail_make(1, Failure::by_exception);
                    get_instance();
                  },
                  {1ms, gets_instance},
                  {1s, gets_instance}}}},
    kInstance);

}  // namespace poolbook::scenarios
