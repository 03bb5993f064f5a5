#include "lab/model/traffic.hpp"

#include <chrono>

#include "lab/model/crowd.hpp"

namespace poolbook::lab {

void send(const Stream& stream, Dice dice, const Handler& handle) {
  const auto gap = std::chrono::round<sim::Duration>(std::chrono::seconds(1) / stream.rate);
  const sim::Duration end = sim::now() + stream.length;
  Crowd requests;
  for (auto next = sim::now() + dice.around(gap); next < end; next += dice.around(gap)) {
    sim::sleep_until(next);
    requests.start([&handle, query = dice.around(stream.query)] { handle(query); });
  }
  sim::sleep_until(end);
}

void send(const Bursts& bursts, Dice dice, const Handler& handle) {
  Crowd requests;
  for (std::size_t burst = 0; burst < bursts.count; ++burst) {
    if (burst > 0) sim::sleep_for(dice.around(bursts.lull));
    for (std::size_t i = 0; i < bursts.size; ++i) {
      requests.start([&] { handle(bursts.query); }, dice.up_to(bursts.spread));
    }
  }
}

}  // namespace poolbook::lab
