/// @file
/// A small service that uses the tuned pool. It succeeds if two requests share one clean session.
// [service]
#include <chrono>
#include <memory>
#include <poolbook/pool.hpp>
#include <string>

using namespace std::chrono_literals;

struct Session {
  std::string user;
};

int main() {
  poolbook::Pool<Session> pool({.make = [] { return std::make_unique<Session>(); },
                                .reset = [](Session& session) { session.user.clear(); }},
                               8, {.max_lifetime = 25min, .leak_threshold = 30s});
  {
    const auto session = pool.acquire(250ms);
    session->user = "admin";
  }  // reset, and given back

  const auto session = pool.acquire(250ms);
  return session->user.empty() && pool.stats().creations == 1 ? 0 : 1;
}
// [service]
