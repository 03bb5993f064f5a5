/// @file
/// The throwaway server, as its administrator sees it.
#pragma once

#include <cstddef>
#include <iomanip>
#include <sstream>
#include <stdexcept>
#include <string>

#include "docs/examples/postgres_pool.hpp"

namespace poolbook::postgres {

using examples::Connection;
using examples::Disconnected;

/// Holds one connection of its own, and gives the portal a role and a table.
class Server {
 public:
  explicit Server(const std::string& socket_folder)
      : portal_(address_of(socket_folder, "portal")), admin_(address_of(socket_folder, "admin")) {
    admin_.query(
        "CREATE ROLE portal LOGIN;"
        "CREATE TABLE students AS SELECT generate_series(1, 30) AS id;"
        "GRANT ALL ON students TO portal");
  }

  /// The connection string of the portal, which is no superuser.
  const std::string& portal() const { return portal_; }

  std::string version() { return admin_.query("SHOW server_version"); }
  std::size_t max_connections() { return std::stoul(admin_.query("SHOW max_connections")); }

  /// What is left for the portal, after the superusers' reserve and our own connection.
  std::size_t room() {
    return max_connections() - std::stoul(admin_.query("SHOW superuser_reserved_connections")) - 1;
  }

  /// Ends a session, and returns once its process is gone.
  void kill(const std::string& process) {
    if (admin_.query("SELECT pg_terminate_backend(" + process + ", 60000)") != "t") {
      throw std::runtime_error("the server could not end process " + process);
    }
  }

  /// The server frees a slot a little after the client hangs up.
  void wait_until_portal_has_left() {
    while (admin_.query("SELECT count(*) FROM pg_stat_activity WHERE usename = 'portal'") != "0") {
      admin_.query("SELECT pg_sleep(0.005)");
    }
  }

 private:
  /// It names every part of the address, so that no `PG...` variable can point elsewhere.
  static std::string address_of(const std::string& socket_folder, const char* user) {
    std::ostringstream address;
    address << "host=" << std::quoted(socket_folder, '\'')
            << " hostaddr='' port=5432 dbname=postgres user=" << user;
    return address.str();
  }

  std::string portal_;
  Connection admin_;
};

}  // namespace poolbook::postgres
