#include "check/footprints.hpp"

#include <array>

#include "check/recorder.hpp"
#include "sim/races.hpp"

namespace poolbook::check::footprints {
namespace {

// A call of a reference pool runs a few hundred blocks.
constexpr std::uint64_t kSuspect = 10'000;
constexpr std::uint64_t kEndless = 2'000'000;

std::uint64_t blocks = 0;
std::uint64_t blocks_at_progress = 0;
std::array<const void*, 32> recent_blocks{};
journal::Frames* next_blocks = nullptr;

void step(const void* block) {
  recent_blocks[++blocks % recent_blocks.size()] = block;
  if (next_blocks != nullptr) recorder::add_frame(*next_blocks, block);
  const std::uint64_t fruitless = blocks - blocks_at_progress;
  if (fruitless != kSuspect && fruitless != kEndless) return;
  // A loop with costly turns meets the watchdog first. Noting the place early gives both one line.
  const sim::races::Watch watch(false);
  journal::Outcome& outcome = recorder::outcome();
  if (fruitless == kSuspect) return recorder::suspect();
  outcome.runaway = true;
  recorder::fail(Invariant::prompt, journal::kEndlessLoop, std::string(outcome.culprit.str()),
                 outcome.frames);
}

}  // namespace

std::uint64_t total() { return blocks; }

void made_progress() {
  blocks_at_progress = blocks;
  recorder::heartbeat();
}

void record_next(journal::Frames* frames) { next_blocks = frames; }

journal::Frames latest() {
  journal::Frames frames{};
  for (std::uint64_t age = 0; age < recent_blocks.size(); ++age) {
    recorder::add_frame(frames, recent_blocks[(blocks - age) % recent_blocks.size()]);
  }
  return frames;
}

}  // namespace poolbook::check::footprints

// NOLINTNEXTLINE(bugprone-reserved-identifier): what -fsanitize-coverage=trace-pc calls
extern "C" void __sanitizer_cov_trace_pc() {
  poolbook::check::footprints::step(__builtin_return_address(0));
}
