#include "report/unicode.hpp"

#include <nlohmann/json.hpp>

namespace poolbook::report {

std::string well_formed(const std::string& text) {
  using nlohmann::ordered_json;
  return ordered_json::parse(
             ordered_json(text).dump(-1, ' ', false, ordered_json::error_handler_t::replace))
      .get<std::string>();
}

}  // namespace poolbook::report
