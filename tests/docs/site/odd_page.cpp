// poolbook-odd-page POOL FOLDER: writes a page with the run in which `leak` breaks a step 2 pool.
// The browser test gives it a pool whose source looks like markup.
#include <fmt/format.h>

#include <cstdio>
#include <filesystem>

#include "base/files.hpp"
#include "driver/run.hpp"
#include "generator/markdown.hpp"
#include "generator/player.hpp"

int main(int argc, char** argv) {
  using namespace poolbook;
  if (argc != 3) {
    fmt::print(stderr, "usage: poolbook-odd-page POOL FOLDER\n");
    return 2;
  }
  const PoolFile pool{argv[1], 2};
  const std::filesystem::path folder = argv[2];
  const auto include = [&](const std::string& fault) {
    const Check check = run(pool, {.only = {fault}}).checks.at(0);
    write_file(folder / "run.html", book::player(pool, check.failure).bytes());
    return "run.html";
  };
  const book::Page page = book::parse_page("odd.md", "odd", "# Odd\n\n<!-- book: leak -->\n");
  write_file(folder / "odd.md", book::for_doxygen(page, {}, include));
}
