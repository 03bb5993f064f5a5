#include "sim/statements.hpp"

#include "sim/system/stand_in.hpp"
#include "sim/world.hpp"

// The call is planted between two instructions, so it must leave every register and flag as it was.
asm(R"(
  .pushsection .text
poolbook_statement:
  push %rcx
  mov poolbook_fuel(%rip), %rcx
  lea -1(%rcx), %rcx
  mov %rcx, poolbook_fuel(%rip)
  jrcxz 1f
  pop %rcx
  ret
1:pop %rcx
  push %rbp
  mov %rsp, %rbp
  pushfq
  .irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11
  push %\register
  .endr
  and $-16, %rsp
  sub $512, %rsp
  fxsave (%rsp)
  mov $1, %edi
  call poolbook_refuel
  fxrstor (%rsp)
  lea -80(%rbp), %rsp
  .irp register, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rax
  pop %\register
  .endr
  popfq
  pop %rbp
  ret
  .popsection
)");
extern "C" [[gnu::visibility("hidden")]] void poolbook_statement();

std::uint64_t poolbook_fuel = 0;

namespace poolbook::sim::statements {
namespace {

constexpr std::uint64_t kTank = 1 << 16;
// A call of a reference pool counts a few hundred.
constexpr std::uint64_t kEndless = 12'000'000;
// Past this a loop is taken to be endless, and is no longer traced.
constexpr std::uint64_t kMostTraced = 20'000;

std::uint64_t poured = 0;
std::uint64_t total_at_progress = 0;

void pour(std::uint64_t fuel) {
  poured += fuel - poolbook_fuel;
  poolbook_fuel = fuel;
}

const StandIns kStatements{{"poolbook_statement", poolbook_statement}};

}  // namespace

std::uint64_t total() { return poured - poolbook_fuel; }

void made_progress() {
  total_at_progress = total();
  if (world->settings.tracer != nullptr) pour(1);
}

void begin_run() {
  pour(kTank);
  made_progress();
}

}  // namespace poolbook::sim::statements

void poolbook_refuel(bool statement) {
  using namespace poolbook::sim;
  using namespace poolbook::sim::statements;
  const std::uint64_t fruitless = total() - total_at_progress;
  Tracer* const tracer = world->settings.tracer;
  pour(tracer != nullptr && fruitless < kMostTraced ? 1 : kTank);
  if (fruitless > kEndless) stop(Rule::loops);
  if (world->settings.observer != nullptr) world->settings.observer->alive();
  if (tracer != nullptr && statement) tracer->runs();
}
