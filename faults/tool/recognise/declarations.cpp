#include "recognise/declarations.hpp"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>
#include <utility>

#include "base/machine.hpp"
#include "recognise/spelling.hpp"
#include "recognise/templates.hpp"

namespace poolbook::recognise {
namespace {

namespace fs = std::filesystem;

std::string name_of(Dwarf_Die die) {
  return dwarf_diename(&die) != nullptr ? dwarf_diename(&die) : "";
}

bool has(Dwarf_Die die, unsigned name) { return dwarf_hasattr(&die, name) != 0; }

int tag_of(Dwarf_Die die) { return dwarf_tag(&die); }

Dwarf_Word number_in(Dwarf_Die die, unsigned name, Dwarf_Word otherwise) {
  Dwarf_Attribute attribute;
  dwarf_formudata(dwarf_attr(&die, name, &attribute), &otherwise);
  return otherwise;
}

std::optional<Dwarf_Die> follow(Dwarf_Die die, unsigned name = DW_AT_type) {
  Dwarf_Attribute attribute;
  if (dwarf_formref_die(dwarf_attr(&die, name, &attribute), &die) == nullptr) return {};
  return die;
}

std::vector<Dwarf_Die> children_of(Dwarf_Die die) {
  std::vector<Dwarf_Die> children;
  for (int status = dwarf_child(&die, &die); status == 0; status = dwarf_siblingof(&die, &die))
    children.push_back(die);
  return children;
}

bool is_class(Dwarf_Die die) {
  return tag_of(die) == DW_TAG_class_type || tag_of(die) == DW_TAG_structure_type ||
         tag_of(die) == DW_TAG_enumeration_type;
}

class Reader {
 public:
  Reader(Dwarf* dwarf, const std::vector<fs::path>& sources) : sources_(sources) {
    Dwarf_Die unit;
    for (Dwarf_CU* next = nullptr;
         dwarf_get_units(dwarf, next, &next, nullptr, nullptr, &unit, nullptr) == 0;)
      index(unit, "");
  }

  std::vector<Class> classes() {
    std::vector<Class> all;
    for (const Dwarf_Die& die : own_) {
      Class& described = all.emplace_back(Class{.type = Type(spelled(die))});
      described.is_enum = tag_of(die) == DW_TAG_enumeration_type;
      add_members(die, described, false, true);
    }
    return all;
  }

 private:
  fs::path own_file(Dwarf_Die die) const {
    const char* const name = dwarf_decl_file(&die);
    const fs::path file = fs::path(name != nullptr ? name : "").lexically_normal();
    return std::ranges::count(sources_, file) > 0 ? file : fs::path();
  }

  void index(Dwarf_Die parent, const std::string& scope) {
    for (Dwarf_Die die : children_of(parent)) {
      if (!is_class(die) && tag_of(die) != DW_TAG_namespace) continue;
      // A nested class may be defined outside its owner.
      const std::optional<Dwarf_Die> declared = follow(die, DW_AT_specification);
      const std::string name = declared ? spelled(declared) : scope + name_of(die);
      const bool library = scope.starts_with("std::") || scope.starts_with("__");
      names_[dwarf_dieoffset(&die)] = name;
      if (is_class(die) && !library && !name_of(die).empty() && !has(die, DW_AT_declaration) &&
          !own_file(die).empty())
        own_.push_back(die);
      if (!is_class(die) || !library) index(die, name_of(die).empty() ? scope : name + "::");
    }
  }

  std::string spelled(std::optional<Dwarf_Die> type) const {
    if (!type) return "void";
    if (const auto known = names_.find(dwarf_dieoffset(&*type)); known != names_.end())
      return known->second;
    const auto inner = [&] { return spelled(follow(*type)); };
    switch (tag_of(*type)) {
      case DW_TAG_typedef:
      case DW_TAG_volatile_type: return inner();
      case DW_TAG_const_type: return "const " + inner();
      case DW_TAG_reference_type: return inner() + '&';
      case DW_TAG_rvalue_reference_type: return inner() + "&&";
      case DW_TAG_pointer_type: return inner().ends_with(")>") ? inner() : inner() + '*';
      case DW_TAG_subroutine_type: {  // a lambda will do for this, as for a std::function
        std::vector<std::string> parameters;
        for (const Dwarf_Die& parameter : children_of(*type))
          parameters.push_back(spelled(follow(parameter)));
        return fmt::format("std::function<{}({})>", inner(), fmt::join(parameters, ", "));
      }
      default: return name_of(*type);
    }
  }

  Function function_of(Dwarf_Die die) {
    Function function{name_of(die), Type(spelled(follow(die))), {}, true};
    for (const Dwarf_Die& child : children_of(die)) {
      if (tag_of(child) != DW_TAG_formal_parameter) continue;
      if (has(child, DW_AT_artificial)) {
        if (std::exchange(function.is_static, false))
          function.is_const = tag_of(*follow(peeled(*follow(child)))) == DW_TAG_const_type;
      } else {
        function.parameters.push_back({Type(spelled(follow(child)))});
      }
    }
    spelling_.name_parameters(function, own_file(die),
                              static_cast<int>(number_in(die, DW_AT_decl_line, 0)));
    return function;
  }

  static Dwarf_Die peeled(Dwarf_Die type) {
    dwarf_peel_type(&type, &type);
    return type;
  }

  void add_members(Dwarf_Die type, Class& owner, bool inherited, bool reachable) {
    const Dwarf_Word usual =
        tag_of(type) == DW_TAG_class_type ? DW_ACCESS_private : DW_ACCESS_public;
    std::vector<std::pair<Dwarf_Die, bool>> bases;
    for (const Dwarf_Die& member : children_of(type)) {
      if (has(member, DW_AT_artificial)) continue;
      const bool is_public =
          reachable && number_in(member, DW_AT_accessibility, usual) == DW_ACCESS_public;
      if (tag_of(member) == DW_TAG_inheritance)
        bases.emplace_back(peeled(*follow(member)), is_public);
      if (tag_of(member) == DW_TAG_subprogram)
        add_function(member, type, owner, inherited, is_public);
      if (tag_of(member) == DW_TAG_member && has(member, DW_AT_data_member_location)) {
        const int line = static_cast<int>(number_in(member, DW_AT_decl_line, 0));
        owner.fields.push_back({Type(spelled(follow(member))), name_of(member),
                                spelling_.is_initialised(name_of(member), own_file(member), line),
                                is_public});
      }
    }
    for (const auto& [base, is_public] : bases) {
      owner.bases.emplace_back(spelled(base));
      if (!own_file(base).empty()) add_members(base, owner, true, is_public);
    }
  }

  void add_function(Dwarf_Die die, Dwarf_Die type, Class& owner, bool inherited, bool is_public) {
    const std::string name = name_of(die);
    owner.has_destructor |= name.starts_with('~');
    const bool constructs = Type(name).family() == Type(name_of(type)).family();
    owner.is_aggregate &= inherited || !constructs;
    // An instance of a member template is known by the template.
    if (!is_public || has(die, DW_AT_deleted) || name.ends_with('>') || name.starts_with('~'))
      return;
    const Function function = function_of(die);
    if (constructs) {
      const bool copies =
          function.parameters.size() == 1 && function.parameters[0].type.name == owner.type.name;
      if (!inherited && !copies) owner.constructors.push_back(function);
    } else if (!inherited || std::ranges::count(owner.methods, name, &Function::name) == 0) {
      owner.methods.push_back(function);
      owner.is_abstract |= number_in(die, DW_AT_virtuality, 0) == DW_VIRTUALITY_pure_virtual;
    }
  }

  const std::vector<fs::path>& sources_;
  Spelling spelling_;
  std::unordered_map<Dwarf_Off, std::string> names_;
  std::vector<Dwarf_Die> own_;
};

}  // namespace

const Class* Declarations::find(const Type& type) const {
  const auto found =
      std::ranges::find(classes, type.name, [](const Class& one) { return one.type.name; });
  return found == classes.end() ? nullptr : &*found;
}

std::vector<std::string> survey_flags() {
  std::vector<std::string> flags = template_flags();
  flags.emplace_back("-fno-eliminate-unused-debug-types");
  return flags;
}

Declarations read_declarations(const fs::path& library, const std::vector<std::string>& output,
                               const std::vector<fs::path>& sources) {
  const int descriptor = open(library.c_str(), O_RDONLY | O_CLOEXEC);
  const auto end = [descriptor](Dwarf* dwarf) {
    dwarf_end(dwarf);
    close(descriptor);
  };
  const std::unique_ptr<Dwarf, decltype(end)> dwarf(dwarf_begin(descriptor, DWARF_C_READ), end);
  if (dwarf == nullptr) {
    close(descriptor);
    throw MachineFault(fmt::format("cannot read {}: {}", library.string(), dwarf_errmsg(-1)));
  }
  Declarations declarations{Reader(dwarf.get(), sources).classes(), {}};
  add_templates(output, declarations);
  return declarations;
}

}  // namespace poolbook::recognise
