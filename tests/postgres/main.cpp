/// @file
/// The workbook's lessons on a real PostgreSQL. Exits with 1 if one does not hold, and with 2 if
/// it cannot tell.
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "incidents.hpp"
#include "lenders.hpp"
#include "portal.hpp"
#include "server.hpp"
#include "steps/2_bound/pool.hpp"
#include "steps/3_track/pool.hpp"

namespace poolbook::postgres {
namespace {

using Step1 = ByHand<LockedStep1>;
using Step2 = ByHand<step2::Pool<Connection>>;
using Step3 = ByHand<step3::Pool<Connection>>;

constexpr std::size_t safe_cap = 40;

/// An error of libpq, without the address that it puts before what the server said.
std::string servers_words(const std::string& error) {
  const std::size_t start = error.find("FATAL");
  return start == std::string::npos ? error : error.substr(start);
}

struct Row {
  Burst burst;
  Trickle trickle;
};

class Demonstration {
 public:
  explicit Demonstration(const std::string& socket_folder) : server_(socket_folder) {}

  /// Returns whether every lesson holds.
  bool run() {
    show_portal();
    show_incidents();
    std::printf("\n%s", lessons_.c_str());
    return all_hold_;
  }

 private:
  void show_portal() {
    const std::size_t limit = server_.max_connections();
    const std::size_t room = server_.room();
    std::printf("PostgreSQL %s allows %zu connections, of which %zu are left for the portal.\n\n",
                server_.version().c_str(), limit, room);
    std::printf("%-16s %7zu pages at once %13zu pages in turn\n", "", pages, pages);
    std::printf("%-16s %12s %8s %15s %11s\n", "", "connections", "refused", "connections",
                "ms a page");
    const Row none = measure<NoPool>("no pool");
    const Row uncapped = measure<Step1>("step 1");
    const std::vector<Row> capped{
        measure<Step2>("step 2", safe_cap), measure<Step3>("step 3", safe_cap),
        measure<Step4>("step 4", safe_cap), measure<Tuned>("tuned", safe_cap)};
    const Row too_large = measure<Tuned>("tuned", limit);
    std::printf("\nA refused page is told:\n%s", servers_words(none.burst.reason).c_str());

    lesson(none.burst.refused >= pages - room && none.trickle.connections.size() == pages,
           "With no pool, every page connects, and a burst is mostly refused.");
    lesson(uncapped.trickle.connections.size() == 1 && uncapped.burst.refused >= pages - room,
           "Step 1 reuses a connection, but a burst is still refused.");
    lesson(std::ranges::all_of(capped, serves_everybody),
           "From step 2 on, the cap holds and no page is refused.");
    lesson(too_large.burst.refused > 0, "A cap equal to the server's limit is too large.");
  }

  static bool serves_everybody(const Row& row) {
    return row.burst.refused == 0 && row.burst.connections.size() <= safe_cap &&
           row.trickle.connections.size() == 1;
  }

  /// A pool with a cap can make only that many pages overlap.
  template <class Way>
  Row measure(const char* way, auto... cap) {
    std::string name = way;
    ((name += ", cap " + std::to_string(cap)), ...);
    Row row;
    row.burst = load_at_once(*fresh<Way>(cap...), std::min({pages, cap...}));
    row.trickle = load_in_turn(*fresh<Way>(cap...));
    std::printf("%-16s %12zu %8zu %15zu %11.2f\n", name.c_str(), row.burst.connections.size(),
                row.burst.refused, row.trickle.connections.size(), row.trickle.median.count());
    return row;
  }

  void show_incidents() {
    std::printf("\n%-16s %-20s %s\n", "Next borrower", "killed backend", "abandoned transaction");
    lesson(harms<Step3>("step 3") == 2, "Step 3 passes both incidents on to the next borrower.");
    lesson(harms<Step4>("step 4") == 0, "Step 4 passes on neither.");
    lesson(harms<Tuned>("tuned") == 0, "The tuned pool passes on neither.");
  }

  /// How many of the two incidents reach the next borrower.
  template <class Way>
  int harms(const char* name) {
    const bool dead = killed_backend(*fresh<Way>(safe_cap), server_);
    const bool dirty = abandoned_transaction(*fresh<Way>(safe_cap));
    std::printf("%-16s %-20s %s\n", name, dead ? "its query fails" : "ok",
                dirty ? "sees no students" : "ok");
    return (dead ? 1 : 0) + (dirty ? 1 : 0);
  }

  /// A lender that has the server to itself. The one before it must be gone.
  template <class Way>
  std::unique_ptr<Lender> fresh(auto... cap) {
    server_.wait_until_portal_has_left();
    return std::make_unique<Way>(server_.portal(), cap...);
  }

  void lesson(bool holds, const std::string& text) {
    lessons_ += (holds ? "holds   " : "BREAKS  ") + text + "\n";
    all_hold_ = all_hold_ && holds;
  }

  Server server_;
  std::string lessons_;
  bool all_hold_ = true;
};

}  // namespace
}  // namespace poolbook::postgres

int main(int argc, char** argv) {
  try {
    if (argc != 2 || !std::filesystem::is_directory(argv[1])) {
      std::fputs("usage: poolbook-postgres SOCKET_FOLDER\nStart it with tests/postgres/run.sh.\n",
                 stderr);
      return 2;
    }
    return poolbook::postgres::Demonstration(std::filesystem::absolute(argv[1])).run() ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "poolbook-postgres: %s\n", error.what());
    return 2;
  }
}
