// A pool with a flag for each object changes no member as it lends, so only its writes tell.
#include <gmock/gmock.h>

#include "driver/run.hpp"
#include "support/edit.hpp"
#include "support/program.hpp"

namespace poolbook::test {
namespace {

using testing::Contains, testing::Field, testing::HasSubstr, testing::Not;

constexpr const char* kFlags = R"(#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>
template <class T>
class Pool {
 public:
  Pool(std::function<std::unique_ptr<T>()> make, std::size_t cap) : make_(make), cap_(cap) {}
  ~Pool() { for (auto& slot : slots_) delete slot.object; }
  T* acquire() {
    for (std::unique_lock lock(mutex_);; freed_.wait(lock)) {
      for (auto& slot : slots_) {
        if (!slot.busy) {
          slot.busy = true;
          return slot.object;
        }
      }
      if (slots_.size() < cap_) return slots_.emplace_back(Slot{make_().release(), true}).object;
    }
  }
  void release(T* object) {
    std::lock_guard lock(mutex_);
    for (auto& lent : slots_) {
      if (lent.object == object) lent.busy = false;
    }
    freed_.notify_one();
  }
 private:
  struct Slot { T* object; bool busy; };
  std::function<std::unique_ptr<T>()> make_;
  std::size_t cap_;
  std::mutex mutex_;
  std::condition_variable freed_;
  std::vector<Slot> slots_;
};
)";

Diagnosis of_flags_with(const char* right, const char* wrong, const std::string& fault) {
  const Scratch folder;
  const std::string text = replaced(kFlags, right, wrong);
  return run({folder.write("pool.hpp", text), 2}, {.only = {fault}}).checks.at(0).failure.diagnosis;
}

auto blames(const char* text) { return Contains(Field(&Location::source, HasSubstr(text))); }

TEST(FlagCauses, AReleaseThatMarksOnlyACopyKeepsNothing) {
  const Diagnosis found = of_flags_with("auto& lent", "auto lent", "churn");
  EXPECT_EQ(found.cause, "not-kept") << found.sentence;
  EXPECT_THAT(found.lines, blames("auto lent"));
  EXPECT_THAT(found.lines, Not(blames("notify_one")));
}

TEST(FlagCauses, ALoanThatLeavesNoMarkIsStillIdle) {
  const Diagnosis found = of_flags_with("slot.busy = true;", "slot.busy == true;", "churn");
  EXPECT_EQ(found.cause, "still-idle") << found.sentence;
  EXPECT_THAT(found.lines, blames("if (!slot.busy)"));
}

TEST(FlagCauses, AReleaseThatWritesTheWrongValueProvesNothing) {
  EXPECT_EQ(of_flags_with("busy = false", "busy = true", "churn").cause, "unknown");
}

TEST(FlagCauses, AMissingNotifyIsBlamedOnTheWriteThatNeedsIt) {
  EXPECT_THAT(of_flags_with("freed_.notify_one();", "", "overload").lines, blames("busy = false"));
}

TEST(FlagCauses, AMakeInsideBracesKeepsItsLine) {
  const Scratch folder;
  std::string text = replaced(kFlags, "< cap_", "<= cap_");
  text = replaced(text, "T* object; bool busy;", "T* object; bool busy; std::unique_ptr<T> owner;");
  text = replaced(text, "return slots_.emplace_back(Slot{make_().release(), true}).object;",
                  "{\n slots_.push_back({nullptr, true, make_()});\n"
                  "return slots_.back().object = slots_.back().owner.release();\n }");
  const Report report = run({folder.write("pool.hpp", text), 2}, {.only = {"overload"}});
  EXPECT_THAT(report.checks.at(0).failure.trace.back().where.source, HasSubstr("make_()"));
}

}  // namespace
}  // namespace poolbook::test
