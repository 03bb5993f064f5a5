/// @file
/// Finds the learner's own lines among the addresses of a compiled pool.
#pragma once

#include <elfutils/libdw.h>

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "protocol/journal.hpp"
#include "sim/library.hpp"

namespace poolbook::check {

/// Reads the line table, once it is first needed.
class Lines {
 public:
  /// For `library`, loaded from `path`. `sources` are the learner's files, one to a line.
  Lines(const sim::Library& library, std::string path, std::string_view sources);

  /// The learner's lines on the running thread's stack, innermost first. It starts with the call
  /// that returns to `address`, and goes on with the callers of `frame`.
  journal::Stack stack(std::uintptr_t address, std::uintptr_t frame);
  /// The same, from here.
  journal::Stack stack();
  /// The library's debug information.
  Dwarf* dwarf();

 private:
  struct InlinedCall {
    Dwarf_Die code;
    journal::Line line;
  };

  journal::Line own_line(const char* file, int number) const;
  void find_inlined_calls(Dwarf_Die parent, Dwarf_Files* files);
  journal::Line line_before(std::uintptr_t address);

  const sim::Library& library_;
  const std::string path_;
  std::vector<std::string> sources_;
  Dwarf* dwarf_ = nullptr;
  std::vector<InlinedCall> inlined_;  // outermost first
  std::unordered_map<std::uintptr_t, journal::Line> known_;
};

}  // namespace poolbook::check
