#include "driver/common_code.hpp"

#include <fmt/format.h>

#include <array>
#include <span>

namespace poolbook {
namespace {

struct Common {
  const char* guard;  // of the header that it needs, which we never add to a pool's own
  const char* name;   // with {0} for the type of the objects, and {1} for its unique_ptr
};

constexpr std::array kCommonClasses{
    Common{"_UNIQUE_PTR_H", "{1}"},
    Common{"_GLIBCXX_STD_FUNCTION_H && _UNIQUE_PTR_H", "std::function<{1}()>"},
    Common{"_GLIBCXX_STD_FUNCTION_H", "std::function<bool({0}&)>"},
    Common{"_GLIBCXX_STD_FUNCTION_H", "std::function<void({0}&)>"},
    Common{"_GLIBCXX_MUTEX", "std::lock_guard<std::mutex>"},
    Common{"_GLIBCXX_UNORDERED_SET", "std::unordered_set<{0}*>"},
    Common{"_GLIBCXX_VECTOR", "std::vector<{0}*>"}};

// Not their whole classes. This vector's elements cannot be copied. And a library that so much as
// names try_lock gets a longer search.
constexpr std::array kCommonFunctions{
    Common{"_GLIBCXX_VECTOR", "std::vector<{1}>::~vector()"},
    Common{"_GLIBCXX_VECTOR", "void std::vector<{1}>::push_back({1}&&)"},
    Common{"_GLIBCXX_VECTOR", "void std::vector<{1}>::pop_back()"},
    Common{"_GLIBCXX_VECTOR", "{1}& std::vector<{1}>::back()"},
    Common{"_GLIBCXX_VECTOR", "bool std::vector<{1}>::empty() const"},
    Common{"_GLIBCXX_VECTOR", "std::vector<{1}>::iterator std::vector<{1}>::erase(const_iterator)"},
    Common{"_GLIBCXX_VECTOR",
           "std::vector<{1}>::iterator std::vector<{1}>::erase(const_iterator, const_iterator)"},
    Common{"_GLIBCXX_UNORDERED_SET", "std::__uset_hashtable<{0}*>::~_Hashtable()"},
    Common{"_GLIBCXX_MUTEX", "std::unique_lock<std::mutex>::unique_lock(std::mutex&)"},
    Common{"_GLIBCXX_MUTEX", "std::unique_lock<std::mutex>::~unique_lock()"},
    Common{"_GLIBCXX_CONDITION_VARIABLE",
           "std::cv_status std::condition_variable::wait_until(std::unique_lock<std::mutex>&, "
           "const std::chrono::steady_clock::time_point&)"}};

// In the library's debug mode the same names mean other classes.
std::string for_each_of(std::span<const Common> parts, const char* before, const char* after) {
  std::string text;
  for (const Common& part : parts) {
    text += fmt::format("#if {} && !defined _GLIBCXX_DEBUG\n{}{}{};\n#endif\n", part.guard, before,
                        fmt::format(fmt::runtime(part.name), "::poolbook::check::Probe",
                                    "std::unique_ptr<::poolbook::check::Probe>"),
                        after);
  }
  return text;
}

}  // namespace

std::string common_layouts() {
  return "namespace poolbook::check { class Probe; }\n" +
         for_each_of(kCommonClasses, "static_assert(sizeof(", ") > 0)");
}

std::string common_declarations() {
  return for_each_of(kCommonClasses, "extern template class ", "") +
         for_each_of(kCommonFunctions, "extern template ", "");
}

std::string common_definitions() {
  return "#include <check/plugin.hpp>\n#include <condition_variable>\n#include <mutex>\n"
         "#include <unordered_set>\n#include <vector>\n" +
         for_each_of(kCommonClasses, "template class ", "") +
         for_each_of(kCommonFunctions, "template ", "");
}

}  // namespace poolbook
