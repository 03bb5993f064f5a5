/// @file
/// The code under test: a shared library whose calls to the system go to the simulator instead.
#pragma once

#include <link.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace poolbook::sim {

/// A loaded library. It must have been linked with `-z lazy -z norelro`.
class Library {
 public:
  /// What becomes of a function that has no stand-in.
  enum class Others {
    checked,  ///< Unless it is known to be harmless, a run that calls it is refused.
    trusted,  ///< It runs as it is, and so does whatever manages memory or ends the program.
  };

  /// Takes over the library that holds `address`.
  Library(const void* address, Others others);

  /// Puts its statics back as they were before any of its code had run.
  void begin_run() const;
  /// Runs its statics' constructors, which the driver has moved out of the loader's sight.
  void construct_statics() const;
  /// Runs their destructors.
  static void destroy_statics();

  /// Where it is loaded.
  std::uintptr_t base() const { return base_; }
  /// Whether `address` lies in its code.
  bool has_code(std::uintptr_t address) const { return address >= base_ && address < data_; }
  /// Whether `address` lies among its statics.
  bool has_static(std::uintptr_t address) const { return address - data_ < fresh_data_.size(); }
  /// Whether it ever tries a lock, or gives up on one.
  bool tries_locks() const { return tries_locks_; }
  /// The running thread's copy of its `thread_local` variables, or null if `module` is another's.
  std::byte* thread_locals(std::size_t module) const;

 private:
  void bind(std::span<const ElfW(Rela)> relocations, const ElfW(Sym) * symbols, const char* names,
            Others others);

  std::uintptr_t base_ = 0;
  std::uintptr_t data_ = 0;
  std::vector<std::byte> fresh_data_;
  std::span<void (*const)()> constructors_;
  std::size_t module_ = 0;
  ElfW(Phdr) thread_locals_ = {};
  bool tries_locks_ = false;
};

}  // namespace poolbook::sim
