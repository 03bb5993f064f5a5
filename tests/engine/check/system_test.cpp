// Whatever a pool calls is simulated, harmless or refused. Each row is put into step 2's acquire().
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "driver/run.hpp"
#include "support/edit.hpp"
#include "support/program.hpp"

namespace poolbook::test {
namespace {

struct Use {
  std::string name;
  std::string outcome;  // "holds", or words from the break's sentence or from the refusal
  std::string top;
  std::string statement;
  std::string fault = "stolen-wakeup";
};

const std::vector<Use> kUses{
    {"threads_and_futures", "holds",
     "#include <barrier>\n#include <future>\n#include <latch>\n#include <thread>\n#include "
     "<cassert>",
     "if (static std::once_flag once; true) std::call_once(once, [] {"
     "  std::latch gate(1); std::barrier both(2); int seen = 0;"
     "  std::jthread other([&](std::stop_token stop) {"
     "    gate.wait(); ++seen; both.arrive_and_wait();"
     "    std::mutex m; std::unique_lock l(m); std::condition_variable_any().wait(l, stop, [] { "
     "return false; }); });"
     "  gate.count_down(); both.arrive_and_wait(); assert(seen == 1);"
     "  assert(std::async(std::launch::async, [] { return 7; }).get() == 7);"
     "  assert(std::promise<int>().get_future().wait_for(std::chrono::seconds(0)) == "
     "std::future_status::timeout); });"},
    {"posix", "holds",
     "#include <pthread.h>\n#include <semaphore.h>\n#include <unistd.h>\n#include "
     "<cassert>\n#include <cerrno>",
     "sem_t done; sem_init(&done, 0, 0); pthread_t other;"
     "pthread_create(&other, nullptr, [](void* s) -> void* { usleep(0); sem_post((sem_t*)s); "
     "return s; }, &done);"
     "sem_wait(&done); pthread_join(other, nullptr); assert(sem_trywait(&done) == -1); "
     "sem_destroy(&done);"
     "pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; pthread_mutex_lock(&m);"
     "assert(pthread_mutex_trylock(&m) == EBUSY); pthread_mutex_unlock(&m);"},
    {"atomics_of_every_form", "holds",
     "#include <atomic>\n#include <memory>\n#include <cassert>\nstruct alignas(16) Two { long a, "
     "b; };\nstruct Odd { char c[3]; };",
     "static int raw; __sync_fetch_and_add(&raw, 1); std::atomic_ref(raw).fetch_sub(1);"
     "volatile std::atomic<int> v{0}; std::atomic_fetch_or(&v, 2); assert(v == 2);"
     "std::atomic<Two> two{}; two = {1, 2}; assert(two.load().b == 2); std::atomic<Odd> odd{}; "
     "odd.exchange({});"
     "\n#ifdef __cpp_lib_atomic_shared_ptr\n"  // GCC 11 has none
     "static std::atomic<std::shared_ptr<int>> shared; shared = std::make_shared<int>(1); "
     "assert(*shared.load() == 1);\n#endif\n"},
    {"statics_and_thread_locals_start_afresh", "holds",
     "#include <cassert>\n#include <string>\ninline std::string name(40, 'x');\ninline "
     "std::atomic<int> calls;\ninline thread_local std::string mine;",
     "assert(name.size() == 40 && ++calls < 10); mine += 'x'; assert(mine.size() < 3);"},
    {"clocks_and_formatting", "holds",
     "#include <chrono>\n#include <ctime>\n#include <iomanip>\n#include <sstream>\n#include "
     "<random>",
     "const std::time_t now = "
     "std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());"
     "std::tm parts; std::ostringstream() << std::put_time(gmtime_r(&now, &parts), \"%T\") << "
     "std::random_device()();"},
    {"a_fence_publishes", "holds",
     "#include <atomic>\ninline int data;\ninline std::atomic<int> turn;",
     "if (int zero = 0; turn.compare_exchange_strong(zero, 1, std::memory_order_relaxed)) {"
     "  data = 1; std::atomic_thread_fence(std::memory_order_release); turn.store(2, "
     "std::memory_order_relaxed);"
     "} else if (zero == 2) { std::atomic_thread_fence(std::memory_order_acquire); if (data != 1) "
     "throw 0; }"},
    {"a_relaxed_store_does_not", "Data race",
     "#include <atomic>\ninline int data;\ninline std::atomic<int> turn;",
     "if (turn.load(std::memory_order_relaxed) == 0) { data = 1; turn.store(1, "
     "std::memory_order_relaxed); } else if (data != 1) { throw 0; }"},
    {"try_lock_may_fail", "aborts", "#include <cstdlib>",
     "std::mutex free; if (!free.try_lock()) std::abort(); free.unlock();", "spurious-wakeup"},
    {"reading_twice", "already holds", "#include <shared_mutex>",
     "std::shared_mutex m; std::shared_lock one(m), two(m);"},
    {"destroying_a_locked_mutex", "that is locked", "", "std::make_unique<std::mutex>()->lock();"},
    {"a_mutex_never_initialised", "not initialised", "#include <pthread.h>",
     "pthread_mutex_lock(new pthread_mutex_t);"},
    {"freed_memory", "has been freed", "", "int* gone = new int; delete gone; *gone = 1;"},
    {"past_an_inline_array", "past the end", "",
     "struct { int two[2], more[4]; } s{}; volatile int at = 2; s.two[at] = 1;"},
    {"a_thread_that_outlives_its_pool", "has been freed", "#include <thread>",
     "std::thread([this] { std::this_thread::sleep_for(std::chrono::hours(9)); std::lock_guard "
     "late(mutex_); }).detach();"},
    {"what_no_run_reaches", "holds", "#include <unistd.h>\nint undefined();",
     "if (max_size_ == 12345) { fork(); undefined(); asm(\"cpuid\"); } asm volatile(\"pause\" ::: "
     "\"memory\");"},
    {"a_process", "fork()", "#include <unistd.h>", "fork();"},
    {"a_socket", "socketpair()", "#include <sys/socket.h>",
     "int ends[2]; socketpair(AF_UNIX, SOCK_STREAM, 0, ends);"},
    {"an_unknown_function", "db::connect()", "namespace db { void connect(int); }",
     "db::connect(1);"},
    {"inline_assembly", "inline assembly", "",
     "int n = 0; asm volatile(\"lock incl %0\" : \"+m\"(n));"},
    {"a_missing_return", "without a `return`", "inline int sign(int n) { if (n < 0) return -1; }",
     "sign(1);"},
};

class Uses : public testing::TestWithParam<Use> {};

TEST_P(Uses, GetTheirOutcome) {
  const Use& use = GetParam();
  const Scratch folder;
  // The reference's own includes come first, so that its precompiled header serves.
  const std::string text = replaced(acquire_with(2, use.statement), "\nnamespace poolbook",
                                    use.top + "\nnamespace poolbook");
  std::string outcome;
  try {
    const Check check =
        run({folder.write("pool.hpp", text), 2}, {.only = {use.fault}, .bound = 1}).checks.at(0);
    outcome = check.verdict == Verdict::holds ? "holds." : check.failure.sentence;
  } catch (const NoVerdict& error) {
    outcome = error.what();
  }
  EXPECT_THAT(outcome, testing::HasSubstr(use.outcome));
  EXPECT_EQ(outcome == "holds.", use.outcome == "holds") << outcome;
}

INSTANTIATE_TEST_SUITE_P(, Uses, testing::ValuesIn(kUses),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace poolbook::test
