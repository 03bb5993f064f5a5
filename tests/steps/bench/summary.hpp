/// @file
/// The tables that end a benchmark run.
#pragma once

#include <benchmark/benchmark.h>

#include <map>
#include <string>
#include <vector>

#include "plan.hpp"

namespace poolbook::bench {

/// Collects each measurement's median, and prints ratios between medians of this one run.
class Summary : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

 private:
  /// Nanoseconds per loan, or NaN if a filter left the measurement out.
  template <class Column>
  double median(const std::string& contender, Column column) const;
  double against_peers(const std::string& contender, Shape shape) const;
  double break_even(const std::string& pool, Shape shape) const;

  void print_times() const;
  void print_ratios() const;
  void print_flatness() const;
  void print_break_even() const;
  void print_buffers() const;

  std::map<std::string, double> medians_;
};

}  // namespace poolbook::bench
