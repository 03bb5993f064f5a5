#include "driver/compile.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "base/files.hpp"
#include "base/home.hpp"
#include "base/process.hpp"
#include "driver/assembly.hpp"
#include "driver/cache.hpp"
#include "driver/common_code.hpp"
#include "driver/own_shape.hpp"
#include "driver/precompiled.hpp"
#include "driver/rejection.hpp"
#include "driver/toolchain.hpp"
#include "protocol/fault.hpp"
#include "protocol/results.hpp"

namespace poolbook {
namespace {

namespace fs = std::filesystem;

void check_file(const fs::path& path, int step) {
  const auto refuse = [&](std::string_view why) {
    throw NoVerdict(fmt::format("{} {}", path.string(), why));
  };
  if (!fs::exists(path)) refuse("does not exist: no such file");
  if (!fs::is_regular_file(path)) refuse("is not a plain file");
  if (fs::file_size(path) > kLargestPoolFile) refuse("is larger than the limit of 1 MiB");
  const std::string text = read_file(path);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || text.find('\0') < 2)
    refuse("is saved as UTF-16; save it as UTF-8");
  if (path.string().find('\n') != std::string::npos) refuse("has a line break in its name");
  if (step == kOwnShape && fs::canonical(path).string().find('"') != std::string::npos)
    refuse("has a double quote in its path");
}

// A qualified name is looked for behind a using-directive only if it is not found before. So this
// chain makes `::Pool` the first there is of: global, this step's, another step's, and `missing`.
std::string lookup_chain(int step) {
  std::vector<std::string> links;
  for (int i = kSteps; i > 0; --i) {
    links.push_back(fmt::format("poolbook::step{}", (std::min(step, kSteps) - 1 + i) % kSteps + 1));
  }
  links.emplace_back("poolbook");
  std::string chain;
  std::string next = "poolbook::check::missing";
  for (auto link = links.rbegin(); link != links.rend(); next = *link++) {
    chain += fmt::format("namespace {} {{ using namespace ::{}; }}\n", *link, next);
  }
  return chain + fmt::format("using namespace ::{};\n", next);
}

// The pool's path is not in it: that goes on the command line, where it needs no quoting.
std::string plugin_for(const PoolFile& file) {
  const bool named = !file.class_name.empty();
  const Step& step = step_numbered(file.step);
  return fmt::format(
      "#include <check/adapters/{0}.hpp>\n{5}{1}"
      "{2}<::poolbook::check::Probe>* poolbook_pool_type;\n"
      "extern \"C\" constinit const ::poolbook::check::Plugin poolbook_plugin{{\n"
      "    {3}, ::poolbook::check::{4}<{2}<::poolbook::check::Probe>>}};\n",
      step.adapter, named ? "" : lookup_chain(file.step), named ? file.class_name : "::Pool",
      step.capabilities, step.create, common_declarations());
}

std::vector<std::string> flags_for(const PoolFile& file, const Unit& unit) {
  std::vector<std::string> flags = unit.flags;
  for (const std::string& folder : file.own.include_folders) {
    if (!fs::is_directory(folder)) throw NoVerdict(fmt::format("-I {}: no such folder", folder));
    flags.push_back("-I" + fs::canonical(folder).string());
  }
  for (const std::string& name : file.own.defines) flags.insert(flags.end(), {"-D", name});
  return flags;
}

// The files in a Makefile rule, as the compiler escapes them.
std::vector<fs::path> prerequisites(std::string_view rule) {
  std::vector<fs::path> files;
  std::string name;
  for (std::size_t i = rule.find(':') + 1; i < rule.size(); ++i) {
    const std::string_view pair = rule.substr(i, 2);
    if (pair == "\\ " || pair == "\\\t" || pair == "\\#" || pair == "$$") {
      name += rule[++i];
    } else if (rule[i] != ' ' && rule[i] != '\n' && pair != "\\\n") {
      name += rule[i];
    } else if (!name.empty()) {
      files.push_back(fs::absolute(std::exchange(name, "")).lexically_normal());
    }
  }
  return files;
}

// Compiles one pool file into the cache. A library is named after the contents of its sources, and
// a manifest beside it says which files those were last time.
class Builder {
 public:
  Builder(const PoolFile& file, const Unit& unit, const std::stop_token& stop)
      : pool_{file, {}, {fs::canonical(file.path)}},
        unit_(unit),
        stop_(stop),
        flags_(flags_for(file, unit)),
        recipe_(fmt::format("{}\n{}\n{}\n", kInstrumentation, unit.text, fmt::join(flags_, "\n"))) {
    fs::create_directories(folder_);
    for (const std::string& line : lines_of(read_sealed(manifest()).value_or("")))
      pool_.sources.emplace_back(line);
  }

  CompiledPool get() {
    std::optional<std::string> warned;
    while (!read_sealed(pool_.library = library_for(pool_.sources)) ||
           !(warned = read_sealed(warnings()))) {
      build();
    }
    touch(pool_.library);
    pool_.warnings = lines_of(*warned);
    return pool_;
  }

 private:
  fs::path manifest() const { return folder_ / (digest(recipe_) + ".sources"); }
  fs::path warnings() { return library_for(pool_.sources).replace_extension("warnings"); }

  fs::path library_for(const std::vector<fs::path>& sources) {
    std::string contents = recipe_;
    for (const fs::path& source : sources) {
      std::error_code loops;
      const std::string text = fs::is_regular_file(source, loops) ? read_file(source) : "";
      contents += source.string() + digest(text);
      if (text.find("__has_include") != std::string::npos) contents += preprocessed();
    }
    return folder_ / (digest(contents) + ".so");
  }

  // No list of sources has the files that were looked for in vain, so we let the compiler look.
  const std::string& preprocessed() {
    if (!preprocessed_.empty()) return preprocessed_;
    const Temporary text(draft_of(manifest()));
    const Exit result = compile_with({}, {"-E", "-P", source(), "-o", text.path()});
    require_sound_machine(result);
    return preprocessed_ = digest(result.status == 0 ? read_ours(text.path()) : result.output);
  }

  fs::path source() const {
    fs::path file = folder_ / fmt::format("plugin-{}.cpp", digest(unit_.text));
    write_file(file, unit_.text);
    return file;
  }

  void build() {
    static std::once_flag pruned;  // or each pool of a class would list all those before it
    std::call_once(pruned, prune, folder_);
    const fs::path header = pool_.file.step == kOwnShape ? precompiled_for_any(stop_)
                                                         : precompiled_for(pool_.sources[0], stop_);
    const auto started = fs::file_time_type::clock::now();
    const fs::path source = this->source();
    const fs::path draft = draft_of(pool_.library);
    const fs::path rule = draft_of(manifest());
    const fs::path assembly = draft_of(pool_.library);
    const std::array<Temporary, 3> tidy{Temporary(draft), Temporary(rule), Temporary(assembly)};
    const Exit compiled = compile_with(
        {"-include", header}, {source, "-MMD", "-MT", "pool", "-MF", rule, "-S", "-o", assembly});
    if (compiled.status != 0) require_intact(header);
    if (compiled.status != 0) reject_failed_build(pool_.file, source, compiled);
    const bool edited = library_for(pool_.sources) != pool_.library;
    learn_sources(rule);
    // A survey needs only what lets it link.
    write_file(assembly, unit_.survey ? read_ours(assembly) + instrumented("", {})
                                      : instrumented(read_ours(assembly), pool_.sources));
    const Exit linked = link(assembly, header, draft);
    if (linked.status != 0) reject_failed_build(pool_.file, source, linked);
    // A file that was saved while it was being compiled may not be what the library holds.
    const auto saved_meanwhile = [&](const fs::path& file) {
      const auto saved = fs::last_write_time(file);
      return saved > started && saved <= fs::file_time_type::clock::now();
    };
    if (edited || std::any_of(pool_.sources.begin(), pool_.sources.end(), saved_meanwhile)) return;
    write_sealed(warnings(), unit_.survey ? compiled.output + listing(header, source)
                                          : warnings_in(compiled.output, pool_.sources));
    write_sealed(library_for(pool_.sources), read_ours(draft));
  }

  // The runner binds whatever the library calls.
  Exit link(const fs::path& assembly, const fs::path& header, const fs::path& library) const {
    Launch launch{{plain_compiler()[0], "-shared", "-nostdlib", "-fno-lto",
                   "-Wl,-Bsymbolic,-z,lazy,-z,norelro", "-o", library},
                  stop_};
    if (pool_.file.step != kOwnShape) launch.arguments.push_back(common_object(header, stop_));
    launch.arguments.insert(launch.arguments.end(), {"-x", "assembler", assembly});
    return execute(launch);
  }

  std::string listing(const fs::path& header, const fs::path& source) const {
    if (unit_.listing.empty()) return "";
    std::vector<std::string> arguments = unit_.listing;
    arguments.push_back(source);
    return compile_with({"-include", header}, arguments).output;
  }

  // A precompiled header has to come first.
  Exit compile_with(const std::vector<std::string>& first,
                    const std::vector<std::string>& arguments) const {
    Launch launch{.arguments = checking_compiler(), .stop = stop_, .limited = true};
    for (const auto* some : {&first, &flags_, &arguments})
      launch.arguments.insert(launch.arguments.end(), some->begin(), some->end());
    return execute(launch);
  }

  void learn_sources(const fs::path& rule) {
    pool_.sources.resize(1);
    std::string headers;
    for (const fs::path& file : prerequisites(read_ours(rule))) {
      const bool ours = file.parent_path() == folder_ ||
                        file.string().ends_with("/poolbook/object.hpp") ||
                        file.string().starts_with((folder_.parent_path() / "headers/").string()) ||
                        file.string().starts_with((shared("faults") / "engine/").string());
      if (ours || !fs::exists(file) ||
          std::count(pool_.sources.begin(), pool_.sources.end(), file) > 0)
        continue;
      pool_.sources.push_back(file);
      headers += file.string() + '\n';
    }
    write_sealed(manifest(), headers);
  }

  const fs::path folder_ = toolchain_folder() / "pools";
  CompiledPool pool_;
  const Unit& unit_;
  const std::stop_token& stop_;
  const std::vector<std::string> flags_;
  const std::string recipe_;
  std::string preprocessed_;
};

}  // namespace

PoolFile reference(int step) { return {step_folder(step) / step_numbered(step).header, step}; }

void check_files(const PoolFile& file) {
  for (const fs::path& path : file.files()) check_file(path, file.step);
  const auto in_a_name = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == ':' || c >= 0x80;
  };
  if (!std::all_of(file.class_name.begin(), file.class_name.end(), in_a_name)) {
    throw NoVerdict(
        fmt::format("'{}' is not the name of a class template, such as my::Pool", file.class_name));
  }
}

CompiledPool compile_unit(const PoolFile& file, const Unit& unit, const std::stop_token& stop) {
  return Builder(file, unit, stop).get();
}

CompiledPool compile(const PoolFile& file, const std::stop_token& stop) {
  check_files(file);
  if (file.step == kOwnShape) return compile_own_shape(file, stop);
  return compile_unit(file, {plugin_for(file), {"-include", fs::canonical(file.path)}}, stop);
}

}  // namespace poolbook
