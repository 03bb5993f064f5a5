#include "lab/model/replica.hpp"

#include <utility>

namespace poolbook::lab {
namespace {

// A lab calls maintain() itself, so that it can tell upkeep's pings from the callers'.
Options without_thread(Options options) {
  options.background_upkeep = false;
  return options;
}

}  // namespace

Replica::Replica(Backend& backend, std::size_t cap, Options options)
    : pool_({.make = [&backend] { return backend.connect(); },
             .validate = [this](Connection& connection) { return ping(connection); },
             .looks_alive = &Connection::looks_open},
            cap, without_thread(std::move(options))) {
  upkeep_.start([this, pause = pool_.maintain()] { keep_up(pause); });
}

Replica::~Replica() {
  stopping_ = true;
  sim::changed(resting_);
}

void Replica::serve(sim::Duration query, Log& log, sim::Duration timeout, Priority priority) {
  const sim::Duration arrived = sim::now();
  Lease<Connection> connection;
  try {
    connection = pool_.acquire(std::chrono::ceil<std::chrono::milliseconds>(timeout), priority);
  } catch (const TimeoutError&) {
    return log.add({arrived, sim::now() - arrived, Fate::timed_out});
  } catch (const Refused&) {
    return log.add({arrived, sim::now() - arrived, Fate::refused});
  }
  Log::Entry entry{arrived, sim::now() - arrived, Fate::served};
  try {
    connection->query(query);
  } catch (const Broken&) {
    connection.discard();
    entry.fate = Fate::failed;
  }
  log.add(entry);
}

Handler Replica::handler(Log& log, sim::Duration timeout) {
  return [this, &log, timeout](sim::Duration query) { serve(query, log, timeout); };
}

bool Replica::ping(Connection& connection) {
  const sim::Duration began = sim::now();
  const bool alive = connection.ping();
  if (sim::self() != upkeep_id_) callers_pinging_ += sim::now() - began;
  return alive;
}

void Replica::keep_up(sim::Duration pause) {
  upkeep_id_ = sim::self();
  while (!sim::await({.action = "keep up",
                      .list = &resting_,
                      .ready = [this] { return stopping_; },
                      .deadline = sim::now() + pause})) {
    pause = pool_.maintain();
  }
}

}  // namespace poolbook::lab
