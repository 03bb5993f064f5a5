// A portal opens a connection for every page, and then all the pages come at once.
#include <array>
#include <memory>

#include "lab/labs/common.hpp"

namespace poolbook::lab {
namespace portal {
namespace {

constexpr Flag kPages{"pages", "Pages in one rush", 200, 1, 20'000};
constexpr Flag kAllowed = allowed_flag(50);
constexpr Flag kQuery = query_flag(2);
constexpr Flag kSpread{"spread-ms", "Time within which they all arrive", 1, 0, 60'000, 1ms};

using Make = std::function<std::unique_ptr<Connection>()>;

Handler without_pool(const Make& make, std::size_t /*cap*/) {
  return [make](sim::Duration query) { make()->query(query); };
}

template <class RawPool>
Handler by_hand(std::shared_ptr<RawPool> pool) {
  return [pool = std::move(pool)](sim::Duration query) {
    Connection* connection = pool->acquire();
    connection->query(query);
    pool->release(connection);
  };
}

// It has no lock. Here threads switch only where they wait, so that race never shows.
Handler with_step1(const Make& make, std::size_t /*cap*/) {
  return by_hand(std::make_shared<step1::Pool<Connection>>(make));
}

Handler with_step2(const Make& make, std::size_t cap) {
  return by_hand(std::make_shared<step2::Pool<Connection>>(make, cap));
}

Handler with_step3(const Make& make, std::size_t cap) {
  return by_hand(std::make_shared<step3::Pool<Connection>>(make, cap));
}

Handler with_step4(const Make& make, std::size_t cap) {
  using LeasePool = step4::Pool<Connection>;
  const auto pool = std::make_shared<LeasePool>(LeasePool::Lifecycle{make, {}, {}}, cap);
  return [pool](sim::Duration query) { pool->acquire(kPatient)->query(query); };
}

struct Design {
  const char* name;
  Handler (*build)(const Make& make, std::size_t cap);
};

constexpr std::array<Design, 5> kDesigns{{{"no pool", without_pool},
                                          {"step 1", with_step1},
                                          {"step 2", with_step2},
                                          {"step 3", with_step3},
                                          {"step 4", with_step4}}};

Row rush(const Settings& settings, const char* name, const Backend& backend, const Handler& page) {
  const Window window{.begin = sim::now()};
  const Bursts pages{.count = 1,
                     .lull = {},
                     .size = settings.count(kPages),
                     .spread = settings.time(kSpread),
                     .query = settings.time(kQuery)};
  Log log;
  send(pages, dice_for(settings), [&](sim::Duration query) {
    const sim::Duration arrived = sim::now();
    Fate fate = Fate::served;
    try {
      page(query);
    } catch (const Refused&) {
      fate = Fate::refused;
    }
    log.add({arrived, sim::now() - arrived, fate});
  });
  const Times times = log.delays();
  return {name,
          {count_cell("served", "served", "pages", log.count(Fate::served)),
           count_cell("refused", "refused", "pages", log.count(Fate::refused)),
           count_cell("opened", "opened", "conns", backend.open().rises(window)),
           count_cell("most_open", "most open", "conns", backend.open().peak(window)),
           time_cell("mean_page_ms", "mean page", times.mean()),
           time_cell("worst_page_ms", "worst page", times.worst())}};
}

Experiment cold_start(const Settings& settings, const std::vector<Row>& rows) {
  return {"cold",
          fmt::format("{} pages arrive within {} ms. The server allows {} connections, which is "
                      "also each cap. Connecting takes {} ms and a query {} ms. Every pool starts "
                      "empty.",
                      settings[kPages], settings[kSpread], settings[kAllowed], settings[kConnect],
                      settings[kQuery]),
          rows,
          {bars_of("refused", "Pages that the server refuses", rows, "refused"),
           bars_of("cold", "Mean time to serve a page, from cold", rows, "mean_page_ms")},
          fmt::format("Refused: {} pages with no pool, {} with step 1, which has no cap, and {} "
                      "with step 2. Steps 2 and 3 connect under their lock, one at a time, so a "
                      "page takes {:.1f} ms. Step 4 connects outside it: {:.1f} ms.",
                      figure(rows[0], "refused"), figure(rows[1], "refused"),
                      figure(rows[2], "refused"), figure(rows[2], "mean_page_ms"),
                      figure(rows[4], "mean_page_ms"))};
}

Experiment warm_start(const std::vector<Row>& rows) {
  return {"warm",
          "A second later the same rush comes again, to the same pools.",
          rows,
          {bars_of("warm", "Mean time to serve a page, once warm", rows, "mean_page_ms")},
          fmt::format("With no pool a page still takes {:.1f} ms. Step 1 takes {:.1f} ms, but {} "
                      "pages are refused. With a cap they wait instead: {:.1f} ms in step 2.",
                      figure(rows[0], "mean_page_ms"), figure(rows[1], "mean_page_ms"),
                      figure(rows[1], "refused"), figure(rows[2], "mean_page_ms"))};
}

std::vector<Experiment> run(const Settings& settings) {
  const std::size_t allowed = settings.count(kAllowed);
  std::vector<Row> cold;
  std::vector<Row> warm;
  for (const Design& design : kDesigns) {
    simulate([&] {
      Backend backend({.allowed = allowed, .connect = settings.time(kConnect)});
      const Handler page = design.build([&] { return backend.connect(); }, allowed);
      cold.push_back(rush(settings, design.name, backend, page));
      sim::sleep_for(1s);
      warm.push_back(rush(settings, design.name, backend, page));
    });
  }
  return {cold_start(settings, cold), warm_start(warm)};
}

}  // namespace
}  // namespace portal

Lab portal_lab() {
  using namespace portal;
  return {"portal",
          "No pool, then steps 1 to 4, under a rush of pages",
          "More pages arrive at once than the database allows connections. Which step first "
          "serves them all, and is it faster than having no pool?",
          {kPages, kAllowed, kConnect, kQuery, kSpread, kSeed},
          run};
}

}  // namespace poolbook::lab
