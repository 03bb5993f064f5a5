/// @file
/// The two things that debug information leaves out of a declaration: what its parameters are
/// called, and which have defaults. They are read off the line that the compiler points to.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "recognise/declarations.hpp"

namespace poolbook::recognise {

/// Reads each file once.
class Spelling {
 public:
  /// Fills in the parameters of `function`, which is declared at `line`. If the text there does not
  /// have as many, they stay without names.
  void name_parameters(Function& function, const std::filesystem::path& file, int line);
  /// Whether the data member `name`, which is declared at `line`, is given a value there.
  bool is_initialised(const std::string& name, const std::filesystem::path& file, int line);

 private:
  std::string text_from(const std::filesystem::path& file, int line);

  std::map<std::filesystem::path, std::vector<std::string>> files_;
};

}  // namespace poolbook::recognise
