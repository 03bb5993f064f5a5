#include "check/output.hpp"

#include <cstdio>
#include <ext/stdio_sync_filebuf.h>
#include <iostream>
#include <string>

#include "check/recorder.hpp"
#include "sim/races.hpp"

namespace poolbook::check::output {
namespace {

constexpr std::size_t kMostPrinted = std::size_t{128} << 10;

std::string printed;
void (*flooded)() = nullptr;

ssize_t swallow(void* /*cookie*/, const char* text, std::size_t size) {
  const sim::races::Watch watch(false);
  if (printed.size() + size > kMostPrinted) flooded();
  Recorder::current().heartbeat();
  printed.append(text, size);
  return static_cast<ssize_t>(size);
}

}  // namespace

void capture(void (*on_flood)()) {
  flooded = on_flood;
  stdout = stderr = fopencookie(nullptr, "w", {nullptr, swallow, nullptr, nullptr});
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  static __gnu_cxx::stdio_sync_filebuf<char> buffer(stdout);
  for (std::ostream* stream : {&std::cout, &std::cerr, &std::clog}) stream->rdbuf(&buffer);
}

void begin_run() { printed.clear(); }

std::string_view failed_assertion() {
  const std::string_view text = printed;
  const std::size_t at = text.rfind(": Assertion ");
  return at == std::string_view::npos ? "" : text.substr(at + 2, text.find('\n', at) - at - 2);
}

}  // namespace poolbook::check::output
