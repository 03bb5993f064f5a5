// How the code under test throws, gives up, and ends the program.
#include <cxxabi.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>

#include "sim/system/stand_in.hpp"
#include "sim/world.hpp"

namespace poolbook::sim {
namespace {

[[noreturn]] void end_program() {
  stop(Rule::crashes, "The pool ends the whole program by calling exit().");
}

// From "constexpr T& std::vector<T>::back() [with T = int]" to "back".
std::string bare_name(std::string function) {
  function.resize(std::min(function.find('('), function.size()));
  return function.substr(function.find_last_of(": ") + 1);
}

const StandIns kProcess{
    {"__cxa_throw",
     [](void* exception, std::type_info* type, void (*destroy)(void*)) {
       char* const name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
       note(Event{Kind::raises}, name != nullptr ? name : type->name());
       std::free(name);
       abi::__cxa_throw(exception, type, destroy);
     }},
    {"__cxa_atexit",
     [](void (*destroy)(void*), void* object) {
       world->at_exit.emplace_back([=] { destroy(object); });
       return 0;
     }},
    {"atexit",
     [](void (*function)()) {
       world->at_exit.emplace_back(function);
       return 0;
     }},
    {"exit", end_program},
    {"_Exit", end_program},
    {"_exit", end_program},
    {"quick_exit", end_program},
    {"abort", [] { stop(Rule::crashes, "The pool aborts."); }},
    {"__assert_fail",
     [](const char* condition) {
       stop(Rule::crashes,
            std::string("The pool aborts: the assertion `") + condition + "` fails.");
     }},
    {"_ZSt21__glibcxx_assert_failPKciS0_S0_",
     [](const char* /*file*/, int /*line*/, const char* function, const char* condition) {
       stop(Rule::breaks_precondition, bare_name(function) + "(), which needs `" + condition + '`');
     }},
    {"__ubsan_handle_missing_return", [] { stop(Rule::missing_return); }},
    {"poolbook_inline_assembly", [] { refuse("inline assembly"); }},
    {"write",
     [](int descriptor, const void* bytes, std::size_t size) {
       if (descriptor != STDOUT_FILENO && descriptor != STDERR_FILENO) refuse("write()");
       return std::fwrite(bytes, 1, size, stdout);
     }},
    {"getpid", [] { return 1000; }}};

}  // namespace
}  // namespace poolbook::sim
