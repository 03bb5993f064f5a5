#include "recognise/construction.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <regex>

#include "protocol/results.hpp"
#include "recognise/arguments.hpp"

namespace poolbook::recognise {
namespace {

// One call that builds the pool or sets it up.
struct Attempt {
  const Function* function;
  std::string list;
  Arguments arguments;

  int merit() const {
    return (arguments.uses_cap ? 64 : 0) + (arguments.limit.empty() ? 0 : 32) +
           (arguments.timeouts > 0 ? 16 : 0) - static_cast<int>(function->parameters.size());
  }
};

// The overload that says most about the pool. If there are some, and none can be called, it asks.
std::optional<Attempt> best_attempt(const std::vector<Function>& functions,
                                    const Arguments& so_far) {
  std::optional<Attempt> best;
  std::string question;
  for (const Function& function : functions) {
    try {
      Attempt attempt{&function, "", so_far};
      attempt.list = attempt.arguments.list_for(function);
      if (!best || attempt.merit() > best->merit()) best = attempt;
    } catch (const Question& asked) {
      question = asked.what();
    }
  }
  if (!best && !question.empty()) throw Question(question);
  return best;
}

std::vector<Function> methods_of(const Class& pool, auto test) {
  std::vector<Function> some;
  std::ranges::copy_if(pool.methods, std::back_inserter(some), test);
  return some;
}

// Code, with each lambda and cast in it cut down to a word.
std::string abridged(std::string code) {
  static const std::regex kSettings(R"(\[&\] \{[^]*?\n  \}\(\))");
  static const std::regex kLambda(R"(\[\]\([^)]*\) \{[^}]*\})");
  static const std::regex kCast(R"((?:static_cast<[^>]*>|\bint)\((cap|\(cap \+ 1\) / 2)\))");
  code = std::regex_replace(std::regex_replace(code, kSettings, "{...}"), kLambda, "lambda");
  return std::regex_replace(code, kCast, "$1");
}

}  // namespace

Construction construction_of(const Class& pool, const Type& handle, const Declarations& all,
                             const Names& names) {
  const std::string& type = pool.type.name;
  const std::vector<Function> factories = methods_of(
      pool, [&](const Function& one) { return one.is_static && one.result.target().name == type; });
  const bool shares_itself =
      std::ranges::count(pool.bases, "std::enable_shared_from_this", &Type::family) > 0;
  const bool by_factory = !factories.empty() && (shares_itself || pool.constructors.empty());
  const std::vector<Function> implicit{{pool.type.bare(), Type(), {}}};
  const std::optional<Attempt> making = best_attempt(by_factory          ? factories
                                                     : pool.is_aggregate ? implicit
                                                                         : pool.constructors,
                                                     Arguments(all, names));
  if (!making)
    throw Question(fmt::format("How is a {} built? It has no public constructor.", type));
  Arguments arguments = making->arguments;

  std::string before;
  std::string after;
  std::string shown = abridged(fmt::format(
      "{}{}({})", pool.type.bare(), by_factory ? "::" + making->function->name : "", making->list));
  for (const char* verbs : {"init initialize initialise setup configure", "start open"}) {
    const std::vector<Function> overloads = methods_of(pool, [&](const Function& one) {
      return Words(one.name).any(verbs) &&
             Words(one.name).only(std::string(verbs) + " pool connections") && !one.is_const &&
             one.result.target().name != type;
    });
    const std::optional<Attempt> setting_up = best_attempt(overloads, arguments);
    if (!setting_up) continue;
    arguments = setting_up->arguments;
    const std::string call = fmt::format("{}({})", setting_up->function->name, setting_up->list);
    shown += ", " + abridged(call);
    if (setting_up->function->is_static && by_factory) {
      before += fmt::format("{}::{}, ", type, call);
    } else {
      after += fmt::format(" pool.{};", call);
    }
  }
  const std::vector<Function> adders = methods_of(pool, [&](const Function& one) {
    return Words(one.name).any("add") && one.parameters.size() == 1 &&
           one.parameters[0].type.target().name ==
               (handle.name == "auto" || all.find(handle) != nullptr ? one.parameters[0].type
                                                                     : handle)
                   .target()
                   .name;
  });
  if (!arguments.uses_cap && !adders.empty()) {
    arguments.uses_cap = true;
    shown += fmt::format(", {}() for each object", adders[0].name);
    after += fmt::format("\n    while (cap-- > 0) pool.{}({});\n ", adders[0].name,
                         arguments.new_object(adders[0].parameters[0].type));
  }

  Construction construction{{}, shown, arguments.limit};
  if (arguments.timeouts > 0) {
    construction.members.push_back(fmt::format(
        "static constexpr std::chrono::seconds timeout{{{}}};", Arguments::kOwnSeconds));
  }
  const Type& result = making->function->result;
  const std::string made =
      fmt::format("{}{}::{}({})", before, type, making->function->name, making->list);
  const bool is_shared =
      by_factory ? result.is_smart_pointer() && !Words(making->function->name).any("instance get")
                 : shares_itself;
  std::string start = fmt::format("pool({})", making->list);
  if (is_shared) {
    construction.members.push_back(fmt::format("std::shared_ptr<{}> owner;", type));
    start = fmt::format("owner({}), pool(*owner)",
                        by_factory ? '(' + made + ')'
                                   : fmt::format("std::make_shared<{}>({})", type, making->list));
  } else if (by_factory) {
    start = fmt::format("pool({}{})", result.name == type ? "" : "*",
                        before.empty() ? made : '(' + made + ')');
  }
  const bool refers = is_shared || (by_factory && (result.name != type || result.writable));
  construction.members.push_back(fmt::format("{}{} pool;", type, refers ? "&" : ""));
  construction.members.push_back(fmt::format(
      "{}PoolbookAdapter({}) : {} {{{}{}}}", arguments.uses_cap ? "explicit " : "",
      arguments.uses_cap ? "std::size_t cap" : "", start, after, after.empty() ? "" : " "));
  return construction;
}

}  // namespace poolbook::recognise
