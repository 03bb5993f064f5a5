#include "lab/model/backend.hpp"

#include <algorithm>
#include <chrono>

namespace poolbook::lab {

std::unique_ptr<Connection> Backend::connect() {
  if (open_.level() >= server_.allowed) throw Refused();
  return std::make_unique<Connection>(*this);
}

void Backend::fail_over(const Server& standby) {
  server_ = standby;
  ++failovers_;
}

// The work is done in parts, each as slow as the crowd on the cores is at its start.
void Backend::shake_hands() {
  constexpr int kParts = 10;
  const Gauge::Unit counted(handshakes_);
  for (int part = 0; part < kParts; ++part) {
    const double load =
        static_cast<double>(handshakes_.level()) / static_cast<double>(server_.cores);
    sim::sleep_for(
        std::chrono::round<sim::Duration>(server_.connect * std::max(load, 1.0) / kParts));
  }
}

Connection::Connection(Backend& backend)
    : backend_(backend),
      counted_(backend.open_),
      number_(backend.wear_.size()),
      failovers_(backend.failovers_) {
  backend_.wear_.push_back(0);
  backend_.shake_hands();
  last_heard_ = sim::now();
  if (backend_.server_.mean_life == sim::kNever) return;
  dies_at_ = sim::now() + backend_.dice_.around(backend_.server_.mean_life);
  dies_silently_ = backend_.dice_.share() < backend_.server_.silent_share;
}

void Connection::query(sim::Duration time) {
  const Gauge::Unit counted(backend_.busy_);
  ++backend_.wear_[number_];
  if (!round_trip(time)) throw Broken();
}

bool Connection::ping() {
  ++backend_.pings_;
  return round_trip(backend_.server_.ping);
}

bool Connection::looks_open() const {
  return failovers_ == backend_.failovers_ && (dies_silently_ || sim::now() < dies_at_);
}

bool Connection::alive() const {
  const bool dropped = sim::now() - last_heard_ >= backend_.server_.firewall;
  return looks_open() && sim::now() < dies_at_ && !dropped;
}

bool Connection::round_trip(sim::Duration time) {
  if (alive()) last_heard_ = sim::now() + time;
  sim::sleep_for(time);
  return alive();
}

}  // namespace poolbook::lab
