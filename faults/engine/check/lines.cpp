#include "check/lines.hpp"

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
  if (dwarf_ == nullptr)
    dwarf_ = dwarf_begin(open(path_.c_str(), O_RDONLY | O_CLOEXEC), DWARF_C_READ);
  return dwarf_;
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
    const auto file = std::ranges::find(
        sources_,
        std::filesystem::path(dwarf_linesrc(row, nullptr, nullptr)).lexically_normal().string());
    if (file != sources_.end()) dwarf_lineno(row, &entry->second.number);
    entry->second.file = static_cast<int>(file - sources_.begin());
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
