// Checks the step 2 pool in the header that is named on the command line.
#include <iostream>

#include "driver/run.hpp"

int main(int argc, char** argv) try {
  if (argc != 2) throw poolbook::NoVerdict("usage: check-pool FILE");
  const poolbook::Report report = poolbook::run({.path = argv[1], .step = 2});
  for (const poolbook::Check& check : report.checks) {
    if (!check.required || check.verdict != poolbook::Verdict::breaks) continue;
    std::cout << check.fault << " breaks " << about(check.failure.invariant).name << ": "
              << check.failure.sentence << '\n';
  }
  return report.passed() ? 0 : 1;
} catch (const poolbook::NoVerdict& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
