/// @file
/// Two things that go wrong with a connection. Each returns whether the next borrower suffers.
#pragma once

#include <string>

#include "lenders.hpp"
#include "portal.hpp"
#include "server.hpp"

namespace poolbook::postgres {

// [killed_backend]
/// The server ends a session while its connection is idle in the pool.
inline bool killed_backend(Lender& lender, Server& server) {
  std::string process;
  lender.lend([&](Connection& connection) { process = load_page(connection); });
  server.kill(process);
  try {
    lender.lend(load_page);
    return false;
  } catch (const Disconnected&) {
    return true;
  }
}
// [killed_backend]

// [abandoned_transaction]
/// A borrower deletes every student, and leaves with neither a commit nor a rollback.
inline bool abandoned_transaction(Lender& lender) {
  lender.lend([](Connection& connection) { connection.query("BEGIN; DELETE FROM students"); });
  std::string seen;
  lender.lend(
      [&](Connection& connection) { seen = connection.query("SELECT count(*) FROM students"); });
  return seen == "0";
}
// [abandoned_transaction]

}  // namespace poolbook::postgres
