#include "examples/parking_lot.hpp"

#include <gmock/gmock.h>

#include <future>
#include <thread>
#include <vector>

namespace poolbook::examples {
namespace {

using namespace std::chrono_literals;

TEST(ParkingLot, TurnsACarAwayWhenFull) {
  ParkingLot lot(2);
  const auto first = lot.park("A", 0ms);
  const auto second = lot.park("B", 0ms);
  ASSERT_TRUE(first && second);
  EXPECT_THAT((std::vector{(*first)->number, (*second)->number}), testing::ElementsAre(1, 2));
  EXPECT_FALSE(lot.park("C", 0ms));
  EXPECT_EQ(lot.parked(), 2U);
}

TEST(ParkingLot, GivesAFreedSpotToTheCarAtTheGate) {
  ParkingLot lot(1);
  auto leaving = lot.park("A", 0ms);
  auto arriving = std::async(std::launch::async, [&] { return lot.park("B", 24h); });
  while (lot.queueing() == 0) std::this_thread::yield();
  leaving.reset();
  const auto ticket = arriving.get();
  ASSERT_TRUE(ticket);
  EXPECT_EQ((*ticket)->number, 1U);
  EXPECT_EQ((*ticket)->plate, "B");
}

TEST(ParkingLot, AnOldTicketDoesNotFreeTheNextCarsSpot) {
  ParkingLot lot(1);
  auto old = lot.park("A", 0ms);
  old->release();
  const auto next = lot.park("B", 0ms);
  old->release();
  EXPECT_FALSE(lot.park("C", 0ms));
  EXPECT_EQ((*next)->plate, "B");
}

TEST(ParkingLot, OneOfManyCarsWinsTheLastSpot) {
  ParkingLot lot(1);
  std::vector<std::optional<ParkingLot::Ticket>> tickets(16);
  {
    std::vector<std::jthread> gates;
    gates.reserve(tickets.size());
    for (auto& ticket : tickets) gates.emplace_back([&] { ticket = lot.park("car", 0ms); });
  }
  EXPECT_EQ(std::ranges::count_if(tickets, [](auto& ticket) { return ticket.has_value(); }), 1);
}

TEST(ParkingLot, NeedsASpot) { EXPECT_THROW(ParkingLot(0), std::invalid_argument); }

}  // namespace
}  // namespace poolbook::examples
