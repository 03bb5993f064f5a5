/// @file
/// The classes of a user's files, from the compiler's debug information.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "recognise/type.hpp"

namespace poolbook::recognise {

/// A parameter, or a data member.
struct Slot {
  Type type;                 ///< Its type.
  std::string name = {};     ///< Empty if it has none.
  bool has_default = false;  ///< Whether it may be left out.
  bool is_public = true;     ///< For a member.
};

/// A public member function, or a constructor.
struct Function {
  std::string name;              ///< A constructor has its class's.
  Type result;                   ///< What it returns.
  std::vector<Slot> parameters;  ///< Without `this`.
  bool is_static = false;        ///< Whether it needs no object.
  bool is_const = false;         ///< Whether it leaves the object as it is.
};

/// A class, with what it inherits.
struct Class {
  Type type;                                ///< Its full name.
  std::vector<Function> constructors = {};  ///< The public ones, but for those that copy or move.
  std::vector<Function> methods = {};       ///< The public ones.
  std::vector<Slot> fields = {};            ///< All.
  std::vector<Type> bases = {};             ///< All.
  bool is_aggregate = true;                 ///< It declares no constructor.
  bool has_destructor = false;              ///< It declares one.
  bool is_abstract = false;                 ///< It declares a pure virtual function.
  bool is_enum = false;                     ///< It is no class, but an enumeration.
};

/// What the compiler has said of some files.
struct Declarations {
  std::vector<Class> classes;          ///< Those that the files define, and templates' instances.
  std::vector<std::string> templates;  ///< The full names of their class templates.

  /// The class that is `type`, or null.
  const Class* find(const Type& type) const;
};

/// The flags that make the compiler say all this.
std::vector<std::string> survey_flags();

/// Reads `library`, which was compiled from `sources` with survey_flags(), and the compiler's
/// `output`, which names the templates.
Declarations read_declarations(const std::filesystem::path& library,
                               const std::vector<std::string>& output,
                               const std::vector<std::filesystem::path>& sources);

}  // namespace poolbook::recognise
