#include "lab/lab.hpp"

namespace poolbook::lab {

const std::vector<Lab>& labs() {
  static const std::vector<Lab> all{portal_lab(),   sizing_lab(),     order_lab(),   warmup_lab(),
                                    lifetime_lab(), validation_lab(), fairness_lab()};
  return all;
}

}  // namespace poolbook::lab
