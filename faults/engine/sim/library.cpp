#include "sim/library.hpp"

#include <cxxabi.h>
#include <dlfcn.h>

#include <array>
#include <cstring>
#include <map>
#include <string>
#include <utility>

#include "sim/memory.hpp"
#include "sim/system/stand_in.hpp"
#include "sim/world.hpp"

namespace poolbook::sim {
namespace {

// shared_ptr counts without atomics while it finds this set.
const char kSingleThreaded = 0;

// Each refused function gets a trap of its own, so that the trap knows its name.
constexpr std::size_t kTraps = 128;
std::vector<std::string> refused_names;

void* trap_for(std::string name) {
  static constexpr auto kAll = []<std::size_t... N>(std::index_sequence<N...>) {
    return std::array<void (*)(), kTraps>{[] { refuse(refused_names[N]); }...};
  }(std::make_index_sequence<kTraps>());
  if (refused_names.size() < kTraps) refused_names.push_back(std::move(name));
  if (refused_names.size() == kTraps) refused_names.back() = "a function from outside its files";
  return reinterpret_cast<void*>(kAll[refused_names.size() - 1]);
}

// "std::thread::join", for instance.
std::string plain_name(const char* symbol) {
  char* const demangled = abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr);
  const std::string name = demangled != nullptr && symbol[0] == '_' ? demangled : symbol;
  std::free(demangled);
  return name.substr(0, name.find('('));
}

}  // namespace

Library::Library(const void* address, Others others) {
  Dl_info info{};
  link_map* map = nullptr;
  dladdr1(address, &info, reinterpret_cast<void**>(&map), RTLD_DL_LINKMAP);
  base_ = map->l_addr;
  void* const handle = dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  dlinfo(handle, RTLD_DI_TLS_MODID, &module_);

  std::map<ElfW(Sxword), std::uintptr_t> dynamic;
  for (const ElfW(Dyn)* entry = map->l_ld; entry->d_tag != DT_NULL; ++entry)
    dynamic[entry->d_tag] = entry->d_un.d_val;
  for (const auto& [table, bytes] : {std::pair{DT_JMPREL, DT_PLTRELSZ}, {DT_RELA, DT_RELASZ}}) {
    bind({static_cast<const ElfW(Rela)*>(memory::pointer(dynamic[table])),
          dynamic[bytes] / sizeof(ElfW(Rela))},
         static_cast<const ElfW(Sym)*>(memory::pointer(dynamic[DT_SYMTAB])),
         static_cast<const char*>(memory::pointer(dynamic[DT_STRTAB])), others);
  }

  const auto& header = *static_cast<const ElfW(Ehdr)*>(info.dli_fbase);
  for (const auto& segment :
       std::span(static_cast<const ElfW(Phdr)*>(memory::pointer(base_ + header.e_phoff)),
                 header.e_phnum)) {
    if (segment.p_type == PT_TLS) thread_locals_ = segment;
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) == 0) continue;
    data_ = base_ + segment.p_vaddr;
    const auto* const data = static_cast<const std::byte*>(memory::pointer(data_));
    fresh_data_.assign(data, data + segment.p_memsz);
  }
  if (auto* const bounds =
          static_cast<void (*const* const*)()>(dlsym(handle, "poolbook_constructors"))) {
    constructors_ = {bounds[0], bounds[1]};
  }
}

void Library::bind(std::span<const ElfW(Rela)> relocations, const ElfW(Sym) * symbols,
                   const char* names, Others others) {
  for (const ElfW(Rela) & relocation : relocations) {
    const ElfW(Sym)& symbol = symbols[ELF64_R_SYM(relocation.r_info)];
    const auto type = ELF64_R_TYPE(relocation.r_info);
    const bool called = type == R_X86_64_JUMP_SLOT;
    if (symbol.st_shndx != SHN_UNDEF ||
        (!called && type != R_X86_64_GLOB_DAT && type != R_X86_64_64))
      continue;
    const char* const name = names + symbol.st_name;
    const void*& slot = *static_cast<const void**>(memory::pointer(base_ + relocation.r_offset));
    const StandIn* const stand_in = find_stand_in(name);
    if (stand_in != nullptr && (others == Others::checked || stand_in->about_threads)) {
      slot = stand_in->function;
      tries_locks_ |= others == Others::checked && stand_in->tries_lock;
    } else if (name == std::string_view("__libc_single_threaded")) {
      slot = &kSingleThreaded;
    } else if (others == Others::checked && (called || is_function(slot))) {
      const std::string plain = plain_name(name);
      slot = is_harmless(plain) ? dlsym(RTLD_DEFAULT, name) : nullptr;
      if (slot == nullptr) slot = trap_for(plain + "()");
    }
  }
}

void Library::begin_run() const {
  std::memcpy(memory::pointer(data_), fresh_data_.data(), fresh_data_.size());
}

void Library::construct_statics() const {
  for (void (*const construct)() : constructors_) construct();
}

void Library::destroy_statics() {
  me().at_exit.insert(me().at_exit.begin(), world->at_exit.begin(), world->at_exit.end());
  destroy_thread_locals();
}

std::byte* Library::thread_locals(std::size_t module) const {
  if (module != module_) return nullptr;
  Thread& thread = me();
  if (thread.locals != nullptr) return thread.locals;
  const std::size_t size = thread_locals_.p_memsz;
  const std::size_t alignment = std::max<std::size_t>(thread_locals_.p_align, 16);
  const bool failing = std::exchange(thread.allocation_fails, false);
  thread.locals = static_cast<std::byte*>(
      world->watched() ? memory::allocate(size, alignment)
                       : ::aligned_alloc(alignment, (size / alignment + 1) * alignment));
  thread.allocation_fails = failing;
  std::memset(thread.locals, 0, size);
  std::memcpy(thread.locals, memory::pointer(base_ + thread_locals_.p_vaddr),
              thread_locals_.p_filesz);
  thread.at_exit.insert(thread.at_exit.begin(),
                        [&thread] { memory::free(std::exchange(thread.locals, nullptr)); });
  return thread.locals;
}

}  // namespace poolbook::sim
