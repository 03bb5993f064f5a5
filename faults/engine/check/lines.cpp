#include "check/lines.hpp"

#include <dwarf.h>
#include <fcntl.h>

#include <filesystem>
#include <sstream>

#include "sim/memory.hpp"

namespace poolbook::check {

Lines::Lines(const sim::Library& library, std::string path, std::string_view sources)
    : library_(library), path_(std::move(path)) {
  std::istringstream list{std::string(sources)};
  for (std::string file; std::getline(list, file);) sources_.push_back(file);
}

Dwarf* Lines::dwarf() {
  if (dwarf_ != nullptr) return dwarf_;
  dwarf_ = dwarf_begin(open(path_.c_str(), O_RDONLY | O_CLOEXEC), DWARF_C_READ);
  Dwarf_Die unit;
  for (Dwarf_CU* next = nullptr;
       dwarf_get_units(dwarf_, next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
    Dwarf_Files* files = nullptr;
    if (dwarf_getsrcfiles(&unit, &files, nullptr) == 0) find_inlined_calls(unit, files);
  }
  return dwarf_;
}

journal::Line Lines::own_line(const char* file, int number) const {
  const auto found =
      std::ranges::find(sources_, std::filesystem::path(file).lexically_normal().string());
  return found == sources_.end()
             ? journal::Line{}
             : journal::Line{static_cast<int>(found - sources_.begin()), number};
}

// An atomic's functions are inlined even without optimisation, so the line table names their
// header.
void Lines::find_inlined_calls(Dwarf_Die parent, Dwarf_Files* files) {
  Dwarf_Die die;
  for (int end = dwarf_child(&parent, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
    Dwarf_Attribute attribute;
    Dwarf_Word file = 0;
    Dwarf_Word number = 0;
    if (dwarf_tag(&die) == DW_TAG_inlined_subroutine &&
        dwarf_formudata(dwarf_attr(&die, DW_AT_call_file, &attribute), &file) == 0 &&
        dwarf_formudata(dwarf_attr(&die, DW_AT_call_line, &attribute), &number) == 0) {
      const journal::Line line =
          own_line(dwarf_filesrc(files, file, nullptr, nullptr), static_cast<int>(number));
      if (line.number != 0) inlined_.push_back({die, line});
    }
    const char* const name = dwarf_tag(&die) == DW_TAG_namespace ? dwarf_diename(&die) : nullptr;
    if (name == nullptr || std::string_view(name) != "std") find_inlined_calls(die, files);
  }
}

journal::Line Lines::line_before(std::uintptr_t address) {
  const auto [entry, fresh] = known_.try_emplace(address);
  if (!fresh) return entry->second;
  const Dwarf_Addr offset = address - 1 - library_.base();
  Dwarf_Die unit;
  for (Dwarf_CU* next = nullptr;
       dwarf_get_units(dwarf(), next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
    Dwarf_Line* const row = dwarf_getsrc_die(&unit, offset);
    if (row == nullptr) continue;
    int number = 0;
    dwarf_lineno(row, &number);
    entry->second = own_line(dwarf_linesrc(row, nullptr, nullptr), number);
    if (entry->second.number != 0) break;
    for (InlinedCall& call : inlined_) {
      if (dwarf_haspc(&call.code, offset) == 1) entry->second = call.line;
    }
    break;
  }
  return entry->second;
}

// The pool and the engine both keep frame pointers.
journal::Stack Lines::stack(std::uintptr_t address, std::uintptr_t frame) {
  constexpr int kDeepest = 200;
  journal::Stack lines{};
  for (int depth = 0; depth < kDeepest; ++depth) {
    const journal::Line line = library_.has_code(address) ? line_before(address) : journal::Line{};
    if (line.number != 0) lines.push(line);
    if (!sim::in_stack(frame) || !sim::in_stack(frame + sizeof frame)) break;
    const auto* const words = static_cast<const std::uintptr_t*>(sim::memory::pointer(frame));
    address = words[1];
    frame = words[0] > frame ? words[0] : 0;
  }
  return lines;
}

journal::Stack Lines::stack() {
  return stack(0, sim::memory::address_of(__builtin_frame_address(0)));
}

}  // namespace poolbook::check
