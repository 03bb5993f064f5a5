/// @file
/// Example: a pool of PostgreSQL connections, through libpq.
#pragma once

#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <memory>
#include <poolbook/pool.hpp>
#include <stdexcept>
#include <string>

namespace poolbook::examples {

// [connection]
/// The server refused the connection, or it broke. This is the error to give to retry_once().
struct Disconnected : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// One session with the server.
class Connection {
 public:
  /// Takes a libpq connection string. Throws Disconnected.
  explicit Connection(const std::string& address) : link_(PQconnectdb(address.c_str()), PQfinish) {
    throw_if_disconnected();
  }

  /// Returns the result's first value, if any. Throws Disconnected, or std::runtime_error.
  std::string query(const std::string& sql) {
    const std::unique_ptr<PGresult, void (*)(PGresult*)> result(PQexec(link_.get(), sql.c_str()),
                                                                PQclear);
    throw_if_disconnected();
    const ExecStatusType status = PQresultStatus(result.get());
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) {
      throw std::runtime_error(PQerrorMessage(link_.get()));
    }
    return PQntuples(result.get()) > 0 ? PQgetvalue(result.get(), 0, 0) : "";
  }

  /// The active check: a round trip.
  bool ping() { return query("SELECT 1") == "1"; }

  /// The passive check. PQstatus() says OK until the next query, but a server that has hung up
  /// leaves something to read, and an idle one does not.
  bool quiet() const {
    pollfd socket{.fd = PQsocket(link_.get()), .events = POLLIN, .revents = 0};
    return PQstatus(link_.get()) == CONNECTION_OK && poll(&socket, 1, 0) == 0;
  }

  /// Forgets the last borrower. `DISCARD ALL` fails inside a transaction, so that ends first.
  void reset() {
    if (PQtransactionStatus(link_.get()) != PQTRANS_IDLE) query("ROLLBACK");
    query("DISCARD ALL");
  }

 private:
  void throw_if_disconnected() const {
    if (PQstatus(link_.get()) != CONNECTION_OK) throw Disconnected(PQerrorMessage(link_.get()));
  }

  std::unique_ptr<PGconn, void (*)(PGconn*)> link_;
};
// [connection]

// [postgres_pool]
/// Lends at most `max_size` connections to the server at `address`.
inline Pool<Connection> make_postgres_pool(const std::string& address, std::size_t max_size) {
  using namespace std::chrono_literals;
  return {{.make = [address] { return std::make_unique<Connection>(address); },
           .validate = &Connection::ping,
           .reset = &Connection::reset,
           .looks_alive = &Connection::quiet},
          max_size,
          {.max_making = std::min<std::size_t>(max_size, 4),  // no connect storm
           .max_lifetime = 25min,                             // below the firewall's idle limit
           .validate_after_idle = 30s,                        // a busy connection is not pinged
           .leak_threshold = 1min}};
}
// [postgres_pool]

}  // namespace poolbook::examples
