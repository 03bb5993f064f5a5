#include "recognise/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "protocol/results.hpp"

namespace poolbook::recognise {
namespace {

constexpr int kDeepestSettings = 3;

bool is_amount(const Slot& slot) { return slot.type.is_number() || slot.type.is_duration(); }

// `number` is a std::size_t. As another type it must not pick another overload.
std::string as_type(const Type& type, const std::string& number) {
  if (type.name == "long unsigned int" || type.name == "unsigned long" ||
      type.name.ends_with("size_t"))
    return number;
  return type.name == "int" ? "int(" + number + ')'
                            : fmt::format("static_cast<{}>({})", type.name, number);
}

}  // namespace

std::vector<Role> Arguments::roles_of(const std::vector<Slot>& slots) const {
  std::vector<Role> roles;
  for (const Slot& slot : slots) {
    const Role role = is_amount(slot) ? role_of(slot) : Role::other;
    const bool outvoted = !names_->cap.empty() && (role == Role::limit || role == Role::size);
    roles.push_back(!names_->cap.empty() && slot.name == names_->cap ? Role::limit
                    : outvoted                                       ? Role::minimum
                                                                     : role);
  }
  const auto count = [&](Role role) { return std::ranges::count(roles, role); };
  if (count(Role::limit) > 0) {
    std::ranges::replace(roles, Role::size, Role::minimum);
  } else if (count(Role::size) == 0 && !uses_cap) {
    // Whether the one number that there is limits anything, a trial will show.
    for (const Role lone : {Role::unknown, Role::minimum}) {
      if (count(Role::size) == 0 && count(lone) == 1) std::ranges::replace(roles, lone, Role::size);
    }
  }
  return roles;
}

// Empty where the default will do.
std::string Arguments::number_for(const Slot& slot, Role role) {
  const long long unit = per_second(slot.name);
  switch (role) {
    case Role::limit:
      if (!Words(slot.name).any("idle free cached keep retained")) limit = slot.name;
      [[fallthrough]];
    case Role::size: uses_cap = true; return as_type(slot.type, "cap");
    case Role::minimum: uses_cap = true; return as_type(slot.type, "(cap + 1) / 2");
    case Role::timeout:
      timeouts += slot.type.is_duration() || unit != 0 ? 1 : 0;
      return slot.type.is_duration() ? "timeout"
                                     : std::to_string(kOwnSeconds * (unit != 0 ? unit : 1000));
    case Role::period:
      return slot.type.is_duration() ? "std::chrono::minutes(1)"
                                     : std::to_string(60 * std::max(unit, 1LL));
    case Role::plenty: return "30000";
    case Role::nothing: return "0";
    case Role::other: return "64";
    default: return "";
  }
}

// For a type of which any value will do. Empty if it is no such type.
std::string Arguments::plain_value(const Type& type) const {
  if (type.is_text()) return "\"poolbook\"";
  if (type.name == "bool") return "true";
  const Class* const known = all_->find(type);
  return (known != nullptr && known->is_enum) || type.family() == "std::optional" ? type.name + "()"
                                                                                  : "";
}

std::string Arguments::new_object(const Type& handle) const {
  if (handle.is_integer()) return "poolbook::serial()";
  if (handle.is_text()) return "std::to_string(poolbook::serial())";
  const Type object = handle.target();
  const Class* const known = all_->find(object);
  std::vector<std::string> arguments;
  const auto can_call = [&](const Function& constructor) {
    arguments.clear();
    for (const Slot& slot : constructor.parameters) {
      if (slot.has_default && !slot.type.is_integer()) break;
      arguments.push_back(slot.type.is_number() ? "poolbook::serial()" : plain_value(slot.type));
    }
    return std::ranges::count(arguments, "") == 0;
  };
  if (known != nullptr &&
      (known->is_abstract ||
       (!known->is_aggregate && std::ranges::none_of(known->constructors, can_call))))
    throw Question(fmt::format("How is a {} made?", object.name));
  const std::string list = fmt::format("{}", fmt::join(arguments, ", "));
  if (handle.is_smart_pointer())
    return fmt::format("std::make_{}<{}>({})", handle.bare().substr(0, 6), object.name, list);
  return fmt::format("{}{}({})", handle.is_pointer() ? "new " : "", object.name, list);
}

std::string Arguments::settings(const Class& type) {
  std::vector<Slot> fields = type.fields;
  std::erase_if(fields, [](const Slot& field) { return !field.is_public; });
  const std::vector<std::string> values = values_for(fields, type.type.bare());
  std::string code = fmt::format("[&] {{\n    {} settings{{}};\n", type.type.name);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (!values[i].empty())
      code += fmt::format("    settings.{} = {};\n", fields[i].name, values[i]);
  }
  return code + "    return settings;\n  }()";
}

std::string Arguments::value_for(const Slot& slot) {
  const Type& type = slot.type;
  if (type.family() == "std::function") {
    const std::vector<Type> signature = type.arguments();
    const std::vector<std::string> parameters(signature.size() - 1, "auto&&");
    const std::string& result = signature[0].name;
    // One that is handed a pointer that the pool owns is its deleter.
    if (result == "void" && signature.size() == 2 && signature[1].is_pointer() &&
        Words(slot.name).any(
            "destroy destroyer deleter delete dispose disposer free closer destructor"))
      return "[](auto* object) { delete object; }";
    return fmt::format("[]({}) {{{}}}", fmt::join(parameters, ", "),
                       result == "void"   ? ""
                       : result == "bool" ? " return true; "
                                          : " return " + new_object(signature[0]) + "; ");
  }
  if (Words(type.bare()).only("vector deque list") && type.name.starts_with("std::")) {
    uses_cap = true;
    const Type element = type.arguments().at(0);
    return fmt::format(
        "[&] {{\n    {}<{}> objects;\n    while (objects.size() < cap) objects.push_back({});\n    "
        "return objects;\n  }}()",
        type.family(), element.name, new_object(element));
  }
  const Class* const known = all_->find(type);
  if (known == nullptr || known->is_enum || known->is_abstract || depth_ == kDeepestSettings)
    return plain_value(type);
  ++depth_;
  const bool starts_empty =
      known->is_aggregate || std::ranges::any_of(known->constructors, [](const Function& one) {
        return one.parameters.empty();
      });
  const std::string code = starts_empty ? settings(*known)
                           : known->constructors.empty()
                               ? ""
                               : fmt::format("{}({})", type.name, list_for(known->constructors[0]));
  --depth_;
  return code;
}

// A value is empty where the default will do.
std::vector<std::string> Arguments::values_for(const std::vector<Slot>& slots,
                                               const std::string& owner) {
  const std::vector<Role> roles = roles_of(slots);
  if (std::ranges::count(roles, Role::size) > 1)
    throw Question(
        fmt::format("Which number that {} takes is the cap? Name it with --cap.", owner));
  std::vector<std::string> values;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const Slot& slot = slots[i];
    const bool makes = slot.type.family() == "std::function" &&
                       Words(slot.name).any("factory make maker create creator");
    const bool matters = is_amount(slot) ? roles[i] != Role::period && roles[i] != Role::other &&
                                               roles[i] != Role::unknown
                                         : makes || all_->find(slot.type) != nullptr;
    const bool is_choice = !is_amount(slot) && !plain_value(slot.type).empty();
    const std::string value = slot.has_default && (!matters || is_choice) ? ""
                              : is_amount(slot) ? number_for(slot, roles[i])
                                                : value_for(slot);
    if (value.empty() && !slot.has_default) {
      throw Question(fmt::format(
          "What should {} be given for {}?{}", owner,
          slot.name.empty() ? "its " + slot.type.name : '`' + slot.name + '`',
          is_amount(slot) && !slot.name.empty() ? " If it is the cap, say --cap " + slot.name + '.'
                                                : ""));
    }
    values.push_back(value);
  }
  return values;
}

std::string Arguments::list_for(const Function& function) {
  // A default can be had only at the end of the list, so any before that is filled in after all.
  std::vector<Slot> slots = function.parameters;
  std::vector<std::string> values = Arguments(*this).values_for(slots, function.name);
  while (!values.empty() && values.back().empty()) values.pop_back();
  for (std::size_t i = 0; i < values.size(); ++i) slots[i].has_default = false;
  const std::size_t count = values.size();
  values = values_for(slots, function.name);
  values.resize(count);
  return fmt::format("{}", fmt::join(values, ", "));
}

}  // namespace poolbook::recognise
