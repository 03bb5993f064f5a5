#include "recognise/calls.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <set>
#include <span>

#include "protocol/results.hpp"
#include "recognise/vocabulary.hpp"

namespace poolbook::recognise {
namespace {

enum class Way { plain, timed, tries };

struct Lender {
  std::string name;
  Way way;
  Type handle;
  int rank;
  Call call;
};

struct Taker {
  std::string name;
  int rank;
  Call call;
};

bool can_stop_at(const Function& function, std::size_t count) {
  return count >= function.parameters.size() || function.parameters[count].has_default;
}

bool receives_pointer(const Slot& slot) {
  return slot.type.name.ends_with("**") ||
         (slot.type.writable && (slot.type.is_pointer() || slot.type.is_smart_pointer()));
}

// The best of `candidates`, or null if there is none.
template <class Candidate>
const Candidate* best_of(const std::vector<Candidate>& candidates, std::string_view job,
                         std::string_view flag) {
  if (candidates.empty()) return nullptr;
  const Candidate& best = *std::ranges::max_element(candidates, {}, &Candidate::rank);
  std::set<std::string> rivals;
  for (const Candidate& one : candidates) {
    if (one.rank == best.rank) rivals.insert(one.name);
  }
  if (rivals.size() == 1) return &best;
  throw Question(
      fmt::format("Which function {}: {}? Name it with {}.", job, fmt::join(rivals, " or "), flag));
}

// The adapter's parameter, and the argument that it makes for `slot`.
std::optional<std::pair<std::string, std::string>> timeout_for(const Slot& slot) {
  const Type type = slot.type.unwrapped();
  const std::string milliseconds = "std::chrono::milliseconds timeout";
  if (type.is_duration()) {
    const bool whole_seconds =
        type.arguments().at(0).is_integer() &&
        (type.name.ends_with("ratio<1, 1>>") || type.name.ends_with("ratio<1>>") ||
         type.name.ends_with("ratio<1L, 1L>>"));
    return {{whole_seconds ? "std::chrono::seconds timeout" : milliseconds, "timeout"}};
  }
  if (type.family() == "std::chrono::time_point" &&
      type.arguments().at(0).name.starts_with("std::"))
    return {{milliseconds, type.arguments()[0].name + "::now() + timeout"}};
  if (!type.is_number() || (role_of(slot) != Role::timeout && role_of(slot) != Role::period))
    return {};
  switch (per_second(slot.name)) {
    case 1: return {{"std::chrono::seconds timeout", "timeout.count()"}};
    case 1000: return {{milliseconds, "timeout.count()"}};
    default: return {{"int timeout", "timeout"}};
  }
}

class Finder {
 public:
  Finder(const Class& pool, const Declarations& all, const Names& names)
      : pool_(pool), all_(all), names_(names) {
    for (const Function& function : pool.methods) {
      if (!names.acquire.empty() && function.name != names.acquire) continue;
      add_lender(function, true);
      add_lender(function, false);
    }
  }

  bool finds_any() const {
    return std::ranges::any_of(lenders_, [](const Lender& one) { return one.rank >= kComesBack; });
  }

  Calls calls() const {
    if (lenders_.empty()) {
      throw Question(
          names_.acquire.empty()
              ? fmt::format("Which function of {} lends an object? Name it with --acquire.",
                            pool_.type.family())
              : fmt::format("How is {} called? {} has no public function of that name that returns "
                            "an object, and needs at most a timeout.",
                            names_.acquire, pool_.type.family()));
    }
    Calls calls;
    calls.handle = std::ranges::max_element(lenders_, {}, &Lender::rank)->handle;
    calls.plain = lender(Way::plain, calls.handle);
    calls.timed = lender(Way::timed, calls.handle);
    calls.tries = lender(Way::tries, calls.handle);
    const std::vector<Taker> found = takers(calls.handle);
    if (const Taker* taker = best_of(found, "takes an object back", "--release")) {
      calls.release = taker->call;
    } else if (!names_.release.empty()) {
      throw Question(fmt::format(
          "How is {} called? {} has no public function of that name that takes what is lent.",
          names_.release, pool_.type.family()));
    } else if (!may_give_back(calls.handle)) {
      throw Question(
          fmt::format("Which function of {} takes an object back? Name it with --release.",
                      pool_.type.family()));
    }
    calls.close = closer();
    return calls;
  }

 private:
  // What a lender's rank is made of, weightiest first. The fit of its name is worth 2 a grade.
  static constexpr int kComesBack = 32;
  static constexpr int kByItself = 8;  // such a one is built on the others, so it checks them too

  bool is_lease(const Type& handle) const {
    const Class* const lease = all_.find(handle);
    return lease != nullptr ? lease->has_destructor ||
                                  std::ranges::any_of(lease->fields,
                                                      [](const Slot& field) {
                                                        return field.type.is_smart_pointer();
                                                      })
                            : (handle.family() == "std::unique_ptr" &&
                               handle.name.find("std::default_delete") == std::string::npos) ||
                                  is_unseen(handle);
  }

  // A class of the author's that the compiler has not had to instantiate yet.
  bool is_unseen(const Type& type) const {
    return type.name.find("poolbook::Item") != std::string::npos && type.name != "poolbook::Item" &&
           !type.name.starts_with("std::") && !type.is_pointer();
  }

  bool may_give_back(const Type& handle) const {
    return is_lease(handle) || handle.family() == "std::shared_ptr" || handle.name == "auto";
  }

  void add_lender(const Function& function, bool timed) {
    const Fit fit = names_.acquire.empty() ? as_acquire(function.name) : Fit::surely;
    if (fit == Fit::no || (function.is_const && fit != Fit::surely)) return;
    // What a status code means is not known, but an unset pointer says enough.
    const Class* const result = all_.find(function.result);
    const bool has_status =
        (function.result.is_integer() || (result != nullptr && result->is_enum)) &&
        std::ranges::any_of(function.parameters, receives_pointer);
    const bool has_result =
        function.result.name != "void" && function.result.name != "bool" && !has_status;
    std::vector<std::string> arguments;
    std::string parameter;
    std::optional<Type> out;
    for (const Slot& slot : function.parameters) {
      const auto timeout = timed && parameter.empty() ? timeout_for(slot) : std::nullopt;
      if (timeout) {
        parameter = timeout->first;
        arguments.push_back(timeout->second);
      } else if (!has_result && !out && (slot.type.writable || slot.type.name.ends_with("**"))) {
        out = slot.type.writable ? Type(slot.type.name) : slot.type.target();
        arguments.emplace_back(slot.type.writable ? "object" : "&object");
      } else if (slot.has_default) {
        break;
      } else if (slot.type.name == "std::stop_token" ||
                 (slot.type.is_text() && fit == Fit::surely)) {
        arguments.emplace_back(slot.type.is_text() ? "\"poolbook\"" : "std::stop_token()");
      } else {
        return;
      }
    }
    if (timed == parameter.empty() || (!has_result && (!out || fit < Fit::probably))) return;
    const bool by_address = !out && function.result.writable && !function.result.is_pointer();
    const Type handle = out          ? *out
                        : by_address ? Type(function.result.name + '*')
                                     : function.result.unwrapped();
    const bool comes_back = !takers(handle).empty() ||
                            (may_give_back(handle) && (fit >= Fit::probably || is_lease(handle)));
    if (handle.target().name == pool_.type.name || (handle.name == "auto" && fit < Fit::probably) ||
        (!comes_back && fit < Fit::surely))
      return;

    const Way way = timed                                                ? Way::timed
                    : Words(function.name).any("try nowait nonblocking") ? Way::tries
                                                                         : Way::plain;
    const std::string call = fmt::format("{}pool.{}({})", by_address ? "&" : "", function.name,
                                         fmt::join(arguments, ", "));
    const std::string body =
        !out ? fmt::format(" return {}; ", call)
        : function.result.name != "bool"
            ? fmt::format("\n    {} object{{}};\n    {};\n    return object;\n  ", out->name, call)
            : fmt::format(
                  "\n    {} object{{}};\n    return {} ? std::optional(std::move(object)) : "
                  "std::nullopt;\n  ",
                  out->name, call);
    const bool by_deadline = call.find("::now()") != std::string::npos;
    lenders_.push_back(
        {function.name,
         way,
         handle,
         (comes_back ? kComesBack : 0) +
             (fit >= Fit::probably && may_give_back(handle) && takers(handle).empty() ? kByItself
                                                                                      : 0) +
             2 * static_cast<int>(fit) + (by_deadline ? 0 : 1),
         {fmt::format("{}({})", function.name, timed ? "timeout" : ""),
          fmt::format("auto {}acquire({}) {{{}}}", way == Way::tries ? "try_" : "", parameter,
                      body)}});
  }

  Call lender(Way way, const Type& handle) const {
    const bool well_named = std::ranges::any_of(
        lenders_, [](const Lender& one) { return as_acquire(one.name) >= Fit::probably; });
    std::vector<Lender> fitting = lenders_;
    std::erase_if(fitting, [&](const Lender& one) {
      const bool same =
          one.handle.name == handle.name || one.handle.name == "auto" || handle.name == "auto";
      return one.way != way || !same ||
             (well_named && way == Way::plain && as_acquire(one.name) < Fit::probably);
    });
    const Lender* const best = best_of(fitting, "lends an object", "--acquire");
    return best != nullptr ? best->call : Call{};
  }

  // What a function that takes `wanted` is given of `handle`. Empty if it cannot take that.
  std::string argument_for(const Type& wanted, const Type& handle) const {
    if (wanted.name == handle.name || (wanted.is_integer() && handle.is_integer()) ||
        handle.name == "auto")
      return wanted.writable || handle.is_pointer() || handle.is_integer() ? "object"
                                                                           : "std::move(object)";
    if (is_lease(handle) && names_.release.empty())
      return "";  // that function is for the lease to call
    if (wanted.is_pointer() && handle.is_smart_pointer() &&
        wanted.target().name == handle.target().name)
      return handle.family() == "std::unique_ptr" ? "object.release()" : "object.get()";
    if (wanted.name == "void*" && handle.is_pointer()) return "object";
    return wanted.name == handle.target().name ? "*object" : "";
  }

  std::vector<Taker> takers(const Type& handle) const {
    std::vector<Taker> found;
    for (const Function& function : pool_.methods) {
      const Fit fit = names_.release.empty()            ? as_release(function.name)
                      : function.name == names_.release ? Fit::surely
                                                        : Fit::no;
      if (fit == Fit::no || function.is_const || function.parameters.empty() ||
          !can_stop_at(function, 1))
        continue;
      // Any number fits any number, and anything fits what is not known.
      if (fit < Fit::surely && (handle.is_integer() || handle.is_text() || handle.name == "auto"))
        continue;
      if (fit < Fit::probably && may_give_back(handle) && Words(function.name).any("add insert"))
        continue;
      const Type& wanted = function.parameters[0].type;
      const std::string argument = argument_for(wanted, handle);
      if (argument.empty()) continue;
      found.push_back(
          {function.name,
           2 * static_cast<int>(fit) + (wanted.name == handle.name ? 1 : 0),
           {function.name + "()",
            fmt::format("void release(auto object) {{ pool.{}({}); }}", function.name, argument)}});
    }
    return found;
  }

  Call closer() const {
    // Without a flag that says so, closeAll() or destroy() is the first half of a destructor.
    const bool has_flag = std::ranges::any_of(pool_.fields, [](const Slot& field) {
      return (field.type.name == "bool" || field.type.name == "std::atomic<bool>") &&
             Words(field.name)
                 .any(
                     "closed closing stop stopped stopping shutdown shutting shut down running "
                     "open done terminated");
    });
    std::vector<Taker> found;
    for (const Function& function : pool_.methods) {
      const Words words(function.name);
      const bool plainly = words.only("close shutdown shut down stop");
      const bool closes =
          !names_.close.empty()
              ? function.name == names_.close
              : plainly ||
                    (has_flag && !words.any("is") && words.any("close shutdown stop terminate") &&
                     words.only("close shutdown stop terminate all pool now request connections"));
      if (closes && !function.is_const && can_stop_at(function, 0))
        found.push_back(
            {function.name,
             (plainly ? 2 : 0) + (words.any("stop") ? 0 : 1),
             {function.name + "()", fmt::format("void close() {{ pool.{}(); }}", function.name)}});
    }
    if (const Taker* best = best_of(found, "closes the pool", "--close")) return best->call;
    if (names_.close.empty()) return {};
    throw Question(fmt::format(
        "How is {} called? {} has no public function of that name that needs no arguments.",
        names_.close, pool_.type.family()));
  }

  const Class& pool_;
  const Declarations& all_;
  const Names& names_;
  std::vector<Lender> lenders_;
};

}  // namespace

bool looks_like_a_pool(const Class& candidate, const Declarations& all, const Names& names) {
  return !candidate.is_abstract && Finder(candidate, all, names).finds_any();
}

Calls calls_of(const Class& pool, const Declarations& all, const Names& names) {
  return Finder(pool, all, names).calls();
}

}  // namespace poolbook::recognise
