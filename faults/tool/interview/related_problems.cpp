// Questions that do not say "pool", and are answered by the same lock, wait and cap.
#include "interview/topic.hpp"

namespace poolbook::interview {
namespace {

// A park() that takes a plate would be given the same one for every car.
bool turns_cars_away(const Recognised& lot) {
  return lot.adapter.find("pool.park()") != std::string::npos &&
         (lot.when_full == WhenFull::refuses || lot.when_full == WhenFull::breaks);
}

}  // namespace

std::span<const Topic> related_problems() {
  static const std::vector<Topic> kProblems{
      {.name = "parking-lot",
       .title = "A parking lot",
       .question = "A parking lot has many gates, and its constructor takes the number of spots. "
                   "`std::optional<int> park()` gives a free spot, or nothing at once if the lot "
                   "is full. `void leave(int spot)` frees it. An exit may scan a ticket twice.",
       .request = "I need these, with a park() that turns a car away when the lot is full:",
       .calls = "explicit ParkingLot(std::size_t spots);\nstd::optional<int> park();\n"
                "void leave(int spot);",
       .fits = turns_cars_away,
       .faults = {"churn", "overload", "data-race", "double-release"},
       .idea = "Find a spot and take it in one hold of the lock. Free a spot only if it is taken.",
       .aloud = "This is a pool whose objects are spots, and which refuses when it is full. The "
                "race for the last spot is why I test and take under one lock.",
       .clarifications = {{"Are there sizes, floors or fees?", "No: one spot is like another."},
                          {"Which spot should a car get?", "Any that is free."},
                          {"When does the second scan come?", "Before another car has that spot."},
                          {"What do you call things?",
                           "In a schedule a spot is an object, park() acquires and leave() "
                           "releases."}},
       .subject = {.acquire = "park", .release = "leave"}},
      {.name = "bounded-queue",
       .title = "A bounded queue",
       .question = "A scheduler's workers take their tasks from a queue. Write `BoundedQueue`, "
                   "whose constructor takes its capacity. `void push(int task)` waits while it is "
                   "full. `int pop()` waits while it is empty, and gives the oldest task.",
       .request = "I need this class, outside any namespace:",
       .calls = "explicit BoundedQueue(std::size_t capacity);\nvoid push(int task);\nint pop();",
       .faults = {"bounded-queue"},
       .idea = "There are two things to wait for, room and a task, so have a condition for each. "
               "Wait in a loop, and notify the other side every time.",
       .aloud = "The bound pushes back on producers. It is a pool's wait and notify twice over, "
                "and a heap in place of the deque would add priorities.",
       .clarifications = {{"How many threads?", "Any number on each side. None may poll."},
                          {"May it be a template?", "Yes. I will use BoundedQueue<int>."},
                          {"Priorities, timeouts, shutdown?", "Leave them out."}},
       .subject = {.step = kQueue, .class_name = "poolbook::check::Queue"}},
      {.name = "singleton",
       .title = "A thread-safe singleton",
       .question = "A program needs one `Config`, which is slow to build. Write `static Config& "
                   "instance()`, which builds it on first use, once, whichever threads call. If "
                   "that throws, the next call tries again. So that I can watch, include "
                   "<poolbook/object.hpp> and write `class Config : public poolbook::Object`.",
       .request = "I need this class, outside any namespace:",
       .calls =
           "#include <poolbook/object.hpp>\nclass Config : public poolbook::Object {\n public:\n"
           "  static Config& instance();\n};",
       .faults = {"one-instance"},
       .idea = "The test and the building must be one step, and a reader needs the same lock or "
               "an acquiring load. A static local variable does all of that.",
       .aloud = "A static local is built once, and the language does the locking. If the object "
                "has state, I would rather pass in a small pool of them.",
       .clarifications = {{"What is in it?", "Nothing that matters here."},
                          {"May I return a pointer?", "Yes, or a smart pointer."},
                          {"Must it be destroyed?", "No."}},
       .subject = {.step = kSingleton, .class_name = "poolbook::check::Singleton"}}};
  return kProblems;
}

}  // namespace poolbook::interview
