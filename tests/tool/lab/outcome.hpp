// Runs a lab inside the test, and looks its figures up by name.
#pragma once

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "lab/lab.hpp"
#include "lab/table.hpp"

namespace poolbook::test {

template <class Named>
const Named& named(const std::vector<Named>& all, std::string_view name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  if (found == all.end()) throw std::out_of_range("nothing is called " + std::string(name));
  return *found;
}

// One experiment's table.
struct Table {
  std::vector<lab::Row> rows;

  double operator()(std::string_view row, std::string_view key) const {
    return lab::figure(named(rows, row), key);
  }
};

class Outcome {
 public:
  Outcome(std::string_view name, const std::map<std::string, double>& flags) {
    const lab::Lab& chosen = named(lab::labs(), name);
    lab::Settings settings;
    for (const auto& [flag, value] : flags) {
      settings.set(named(chosen.flags, flag), std::to_string(value));
    }
    experiments_ = chosen.run(settings);
  }

  Table operator[](std::string_view experiment) const {
    return {named(experiments_, experiment).rows};
  }

 private:
  std::vector<lab::Experiment> experiments_;
};

}  // namespace poolbook::test
