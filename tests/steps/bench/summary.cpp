#include "summary.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <limits>
#include <ostream>
#include <string>
#include <vector>

namespace poolbook::bench {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

constexpr std::array contenders{names::plain_new, names::step2,    names::step3, names::step4,
                                names::poco,      names::soci,     names::tuned, names::barging,
                                names::fifo,      names::no_hooks, names::all_on};

template <class Columns>
void print_header(const char* title, const Columns& columns, const char* unit = "threads/cap") {
  std::printf("\n%s\n%-16s", title, unit);
  for (const auto column : columns) std::printf("%10s", label(column).c_str());
  std::printf("\n");
}

template <class Columns, class Cell>
void print_row(const char* name, const Columns& columns, int decimals, Cell cell) {
  std::printf("%-16s", name);
  for (const auto column : columns) {
    const double value = cell(column);
    if (std::isnan(value)) {
      std::printf("%10s", "-");
    } else {
      std::printf("%10.*f", decimals, value);
    }
  }
  std::printf("\n");
}

}  // namespace

bool Summary::ReportContext(const Context& context) {
  PrintBasicContext(&GetErrorStream(), context);
  GetErrorStream() << "Measuring. A full run takes about a minute.\n";
  return true;
}

void Summary::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    // A single repetition gets no median, and stands for itself.
    if (run.aggregate_name == "median" || run.repetitions == 1) {
      medians_[run.run_name.function_name] = run.GetAdjustedRealTime();
    }
  }
}

void Summary::Finalize() {
  print_times();
  print_ratios();
  print_flatness();
  print_break_even();
  print_buffers();
}

template <class Column>
double Summary::median(const std::string& contender, Column column) const {
  const auto found = medians_.find(label(contender, column));
  return found == medians_.end() ? missing : found->second;
}

double Summary::against_peers(const std::string& contender, Shape shape) const {
  const double peer = std::fmin(median(names::poco, shape), median(names::soci, shape));
  return peer / median(contender, shape);
}

/// Finds the two amounts of work between which `new` falls behind the pool, and interpolates. The
/// result is what one `new` and `delete` then costs on a thread that runs alone.
double Summary::break_even(const std::string& pool, Shape shape) const {
  const double target = median(pool, shape);
  const auto shared = [&](std::size_t i) {
    return median(names::costly_new(work_steps[i]), shape);
  };
  const auto alone = [&](std::size_t i) {
    return median(names::costly_new(work_steps[i]), shapes[0]);
  };
  if (shared(0) >= target) return alone(0);
  for (std::size_t i = 1; i < work_steps.size(); ++i) {
    if (shared(i) >= target) {
      const double share = (target - shared(i - 1)) / (shared(i) - shared(i - 1));
      return std::lerp(alone(i - 1), alone(i), share);
    }
  }
  return missing;
}

void Summary::print_times() const {
  print_header("Wall time per loan, in ns (medians)", shapes);
  for (const char* name : contenders) {
    print_row(name, shapes, 1, [&](Shape shape) { return median(name, shape); });
  }
}

void Summary::print_ratios() const {
  print_header("Speed, where the faster of poco and soci is 1 (higher is better)", shapes);
  for (const char* name : contenders) {
    print_row(name, shapes, 2, [&](Shape shape) { return against_peers(name, shape); });
  }
  std::printf("Targets: %s at least 3 at 1/8 and 5 at 8/8, %s at least 0.7 at both.\n",
              names::tuned, names::all_on);
}

void Summary::print_flatness() const {
  std::array<Shape, caps.size()> columns{};
  std::ranges::transform(caps, columns.begin(), [](std::size_t cap) { return Shape{1, cap}; });
  print_header("Cost per loan in a full tuned pool, where the smallest cap is 1", columns);
  for (const char* name : {names::full_lifo, names::full_fifo}) {
    print_row(name, columns, 2,
              [&](Shape shape) { return median(name, shape) / median(name, columns[0]); });
  }
}

void Summary::print_break_even() const {
  print_header("Break-even: `new` wins if making and destroying take less than this, in ns",
               break_even_shapes);
  for (const char* name : {names::step4, names::tuned, names::barging, names::all_on}) {
    print_row(name, break_even_shapes, 0, [&](Shape shape) { return break_even(name, shape); });
  }
}

void Summary::print_buffers() const {
  print_header("Filling a buffer: the speed with a pool, where a fresh buffer is 1", buffer_sizes,
               "bytes");
  print_row(names::pooled_buffer, buffer_sizes, 2, [&](BufferSize size) {
    return median(names::fresh_buffer, size) / median(names::pooled_buffer, size);
  });
}

}  // namespace poolbook::bench
