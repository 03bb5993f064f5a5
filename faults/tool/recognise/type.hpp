/// @file
/// A type, as the compiler spells it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Finds a pool and its calls in what the compiler says of a file, and drafts an adapter for it.
namespace poolbook::recognise {

/// The parts of a list, cut at each comma that is in no brackets.
std::vector<std::string> split_list(std::string_view list);

/// A type without its aliases and its `const`: "std::shared_ptr<db::Connection>".
struct Type {
  /// Reads `spelled`. A reference becomes what it refers to.
  explicit Type(std::string_view spelled = "void");

  std::string name;       ///< "auto" where the compiler has not worked it out yet.
  bool writable = false;  ///< It was an lvalue reference, and not to const.

  /// The name without its last template arguments: "std::shared_ptr".
  std::string family() const;
  /// The same without its namespace: "shared_ptr".
  std::string bare() const;
  /// Those arguments. For a std::function: its result, and then its parameters.
  std::vector<Type> arguments() const;

  bool is_pointer() const;        ///< A plain one.
  bool is_smart_pointer() const;  ///< A std::unique_ptr or a std::shared_ptr.
  bool is_integer() const;        ///< Not bool.
  bool is_number() const;         ///< An integer, or with a fraction.
  bool is_text() const;           ///< A string of any kind.
  bool is_duration() const;       ///< From std::chrono.

  /// What a std::optional holds. Any other type is itself.
  Type unwrapped() const;
  /// What a pointer of any kind points to. Any other type is itself.
  Type target() const;
};

}  // namespace poolbook::recognise
