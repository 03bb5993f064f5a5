#include "check/variables.hpp"

#include <dwarf.h>

#include <cstring>
#include <functional>
#include <optional>
#include <string_view>

#include "check/probe.hpp"
#include "sim/memory.hpp"

namespace poolbook::check {
namespace {

using Layout = Variables::Layout;
using Shape = Layout::Shape;
using Die = std::optional<Dwarf_Die>;

constexpr int kDeepestNesting = 3;
constexpr std::size_t kLongestList = 8;
constexpr std::size_t kWord = sizeof(std::uintptr_t);

std::string_view name_of(Dwarf_Die die) {
  return dwarf_diename(&die) != nullptr ? dwarf_diename(&die) : "";
}

// The type of `die`, without its aliases and qualifiers.
Die type_of(Dwarf_Die die) {
  Dwarf_Attribute attribute;
  Dwarf_Die type;
  if (dwarf_formref_die(dwarf_attr_integrate(&die, DW_AT_type, &attribute), &type) == nullptr)
    return {};
  return dwarf_peel_type(&type, &type) == 0 ? Die(type) : Die();
}

std::size_t number_in(Dwarf_Die die, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  dwarf_formudata(dwarf_attr(&die, name, &attribute), &number);
  return number;
}

std::size_t size_of(Die type) {
  Dwarf_Word size = 0;
  if (type) dwarf_aggregate_size(&*type, &size);
  return size;
}

std::vector<Dwarf_Die> children_of(Dwarf_Die die) {
  std::vector<Dwarf_Die> children;
  for (int status = dwarf_child(&die, &die); status == 0; status = dwarf_siblingof(&die, &die))
    children.push_back(die);
  return children;
}

bool is_part(Dwarf_Die die) {
  return (dwarf_tag(&die) == DW_TAG_member || dwarf_tag(&die) == DW_TAG_inheritance) &&
         dwarf_hasattr(&die, DW_AT_data_member_location) != 0 && type_of(die);
}

struct Field {
  std::size_t offset;
  Dwarf_Die type;
};

// The first field called `name`, however deep in `type`.
std::optional<Field> find_field(Dwarf_Die type, std::string_view name) {
  for (const Dwarf_Die& part : children_of(type)) {
    if (!is_part(part)) continue;
    std::optional<Field> field =
        name_of(part) == name ? Field{0, *type_of(part)} : find_field(*type_of(part), name);
    if (field)
      return Field{field->offset + number_in(part, DW_AT_data_member_location), field->type};
  }
  return {};
}

Die first_argument(Dwarf_Die type) {
  for (Dwarf_Die& child : children_of(type)) {
    if (dwarf_tag(&child) == DW_TAG_template_type_parameter) return type_of(child);
  }
  return {};
}

// Only the library may use such names.
bool is_standard(Dwarf_Die type) {
  return std::ranges::any_of(children_of(type), [](Dwarf_Die part) {
    if (!is_part(part)) return false;
    const std::string_view name =
        dwarf_tag(&part) == DW_TAG_member ? name_of(part) : name_of(*type_of(part));
    return name.starts_with("__") ||
           (name.size() > 1 && name[0] == '_' && std::isupper(name[1]) != 0);
  });
}

Layout layout_of(Dwarf_Die type, int depth);

Layout pointer_to(Die target, int depth) {
  Layout layout{.shape = Shape::pointer};
  const bool own = target && !name_of(*target).starts_with("Pool<") && name_of(*target) != "Probe";
  if (own && depth == 0) {
    if (Layout pointee = layout_of(*target, depth + 1); pointee.shape == Shape::record)
      layout.members = std::move(pointee.members);
  }
  return layout;
}

// The library's classes are known by their fields' names.
Layout standard_layout_of(Dwarf_Die type, int depth) {
  const std::string_view name = name_of(type).substr(0, name_of(type).find('<'));
  const auto through = [&](std::string_view field_name) {
    const std::optional<Field> field = find_field(type, field_name);
    Layout layout = field ? layout_of(field->type, depth) : Layout();
    if (field) layout.field += field->offset;
    return layout;
  };
  const auto sequence = [&](Shape shape, std::string_view field_name) {
    const std::optional<Field> field = find_field(type, field_name);
    return field ? Layout{.shape = shape,
                          .field = field->offset,
                          .width = size_of(first_argument(type))}
                 : Layout();
  };
  if (name == "queue" || name == "stack" || name == "priority_queue") return through("c");
  if (name == "atomic") return through(find_field(type, "_M_p") ? "_M_p" : "_M_i");
  if (name == "counting_semaphore") return through("_M_count");
  if (name == "shared_ptr" || (name == "unique_ptr" && size_of(type) == kWord))
    return pointer_to(first_argument(type), depth);
  if (name == "vector" && !name_of(type).starts_with("vector<bool"))
    return sequence(Shape::vector, "_M_start");
  if (name == "deque") return sequence(Shape::deque, "_M_start");
  if (name == "list") return sequence(Shape::list, "_M_next");
  if (name == "forward_list") return sequence(Shape::chain, "_M_next");
  if (name.ends_with("map") || name.ends_with("set"))
    return sequence(Shape::counted,
                    name.starts_with("unordered") ? "_M_element_count" : "_M_node_count");
  return {};
}

Layout layout_of(Dwarf_Die type, int depth) {
  const int tag = dwarf_tag(&type);
  if (tag == DW_TAG_pointer_type) return pointer_to(type_of(type), depth);
  if (tag == DW_TAG_enumeration_type) return {.shape = Shape::choice, .width = size_of(type)};
  if (tag == DW_TAG_base_type) {
    const std::size_t encoding = number_in(type, DW_AT_encoding);
    if (encoding == DW_ATE_float || size_of(type) > kWord) return {};
    return {.shape = encoding == DW_ATE_boolean  ? Shape::boolean
                     : encoding == DW_ATE_signed ? Shape::whole
                                                 : Shape::natural,
            .width = size_of(type)};
  }
  if (tag != DW_TAG_class_type && tag != DW_TAG_structure_type) return {};
  if (Layout known = standard_layout_of(type, depth); known.shape != Shape::opaque) return known;
  if (depth > kDeepestNesting || (depth >= 0 && is_standard(type))) return {};
  Layout layout{.shape = Shape::record};
  for (Dwarf_Die& part : children_of(type)) {
    if (!is_part(part) || dwarf_hasattr(&part, DW_AT_artificial) != 0) continue;
    const bool base = dwarf_tag(&part) == DW_TAG_inheritance;
    if (base && is_standard(*type_of(part))) continue;
    Layout& member =
        layout.members.emplace_back(layout_of(*type_of(part), base ? depth : depth + 1));
    member.name = name_of(part);
    member.offset = number_in(part, DW_AT_data_member_location);
    member.size = size_of(type_of(part));
  }
  return layout;
}

// Zero where the pool has left a pointer to nothing.
std::uintptr_t word_at(std::uintptr_t address, std::size_t width = kWord) {
  std::uintptr_t word = 0;
  if (sim::memory::readable(address, width))
    std::memcpy(&word, sim::memory::pointer(address), width);
  return word;
}

int object_at(std::uintptr_t address) {
  return Probe::number_of(static_cast<const Probe*>(sim::memory::pointer(word_at(address))));
}

void read_number(Variable& variable, auto number) {
  variable.value = std::to_string(number);
  variable.sort = protocol::Sort::number;
  variable.number = static_cast<long long>(number);
}

// `element` gives the address of each.
void read_list(Variable& list, std::size_t count, std::size_t width, auto element) {
  list.value = "size " + std::to_string(count);
  list.sort = protocol::Sort::list;
  list.number = static_cast<long long>(count);
  for (std::size_t index = 0; count <= kLongestList && index < count; ++index) {
    const std::uintptr_t address = element(index);
    int object = 0;
    for (std::size_t at = 0; object <= 0 && at < width; at += kWord)
      object = object_at(address + at);
    if (object <= 0) return list.objects.clear();
    list.objects.push_back(object);
  }
}

// An iterator is four pointers: to its element, its block's start and end, and its block's slot.
void read_deque(Variable& deque, std::uintptr_t start, std::size_t width) {
  const auto part = [&](std::size_t index) { return word_at(start + index * kWord); };
  const std::size_t per_block = std::max<std::size_t>((part(2) - part(1)) / width, 1);
  const std::size_t skipped = (part(0) - part(1)) / width;
  const std::size_t count =
      (part(7) - part(3)) / kWord * per_block + (part(4) - part(5)) / width - skipped;
  read_list(deque, count, width, [&](std::size_t index) {
    return word_at(part(3) + (skipped + index) / per_block * kWord) +
           (skipped + index) % per_block * width;
  });
}

// A forward_list keeps no size, and one that has been misused may be a ring.
std::size_t length_of_chain(std::uintptr_t node) {
  constexpr std::size_t kLongest = 1000;
  std::size_t length = 0;
  while (length < kLongest && (node = word_at(node)) != 0) ++length;
  return length;
}

void read_members(const Layout& owner, std::uintptr_t address, const std::string& prefix,
                  std::vector<Variable>& found) {
  for (const Layout& layout : owner.members) {
    Variable variable{prefix + layout.name, address + layout.offset, layout.size};
    const std::uintptr_t field = variable.address + layout.field;
    const std::size_t width = std::max<std::size_t>(layout.width, 1);
    const auto unused_bits = static_cast<int>(8 * (kWord - std::min(width, kWord)));
    std::uintptr_t node = field;
    switch (layout.shape) {
      case Shape::record:
        read_members(layout, variable.address, layout.name.empty() ? prefix : variable.name + '.',
                     found);
        continue;
      case Shape::opaque: break;
      case Shape::whole:
        read_number(variable, static_cast<std::intptr_t>(word_at(field, width) << unused_bits) >>
                                  unused_bits);
        break;
      case Shape::natural: read_number(variable, word_at(field, width)); break;
      case Shape::choice:
      case Shape::boolean:
        read_number(variable, word_at(field, width));
        variable.sort = protocol::Sort::flag;
        if (layout.shape == Shape::boolean)
          variable.value = variable.number != 0 ? "true" : "false";
        break;
      case Shape::counted: read_list(variable, word_at(field), 0, std::identity()); break;
      case Shape::deque: read_deque(variable, field, width); break;
      case Shape::vector:
        read_list(variable, (word_at(field + kWord) - word_at(field)) / width, width,
                  [&](std::size_t index) { return word_at(field) + index * width; });
        break;
      case Shape::list:
        read_list(variable, word_at(field + 2 * kWord), width,
                  [&](std::size_t /*index*/) { return (node = word_at(node)) + 2 * kWord; });
        break;
      case Shape::chain:
        read_list(variable, length_of_chain(field), width,
                  [&](std::size_t /*index*/) { return (node = word_at(node)) + kWord; });
        break;
      case Shape::pointer:
        variable.value = word_at(field) == 0    ? "null"
                         : object_at(field) > 0 ? '#' + std::to_string(object_at(field))
                                                : "set";
        if (sim::memory::readable(word_at(field), 1))
          read_members(layout, word_at(field), variable.name + "->", found);
    }
    found.push_back(std::move(variable));
  }
}

}  // namespace

Variables::Variables(Dwarf* dwarf) {
  Dwarf_Die unit;
  for (Dwarf_CU* next = nullptr;
       dwarf_get_units(dwarf, next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
    for (const Dwarf_Die& global : children_of(unit)) {
      if (name_of(global) == "poolbook_pool_type")
        pool_ = layout_of(*type_of(*type_of(global)), -1);
    }
  }
}

std::vector<Variable> Variables::read(std::uintptr_t address) const {
  std::vector<Variable> found;
  if (sim::memory::readable(address, 1)) read_members(pool_, address, "", found);
  return found;
}

}  // namespace poolbook::check
