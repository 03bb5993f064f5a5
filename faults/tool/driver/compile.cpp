#include "driver/compile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <string>
#include <utility>

#include "base/files.hpp"
#include "base/home.hpp"
#include "base/process.hpp"
#include "driver/assembly.hpp"
#include "driver/cache.hpp"
#include "driver/precompiled.hpp"
#include "driver/rejection.hpp"
#include "driver/toolchain.hpp"
#include "protocol/fault.hpp"
#include "protocol/results.hpp"

namespace poolbook {
namespace {

namespace fs = std::filesystem;

void check_file(const PoolFile& file) {
  const auto refuse = [&](std::string_view why) {
    throw NoVerdict(fmt::format("{} {}", file.path.string(), why));
  };
  if (!fs::exists(file.path)) refuse("does not exist: no such file");
  if (!fs::is_regular_file(file.path)) refuse("is not a plain file");
  if (fs::file_size(file.path) > kLargestPoolFile) refuse("is larger than the limit of 1 MiB");
  const std::string text = read_file(file.path);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || text.find('\0') < 2)
    refuse("is saved as UTF-16; save it as UTF-8");
  if (file.path.string().find('\n') != std::string::npos) refuse("has a line break in its name");
  const auto in_a_name = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == ':' || c >= 0x80;
  };
  if (!std::all_of(file.class_name.begin(), file.class_name.end(), in_a_name)) {
    throw NoVerdict(
        fmt::format("'{}' is not the name of a class template, such as my::Pool", file.class_name));
  }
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
fs::path plugin_source(const PoolFile& file, const fs::path& folder) {
  const bool named = !file.class_name.empty();
  const Step& step = step_numbered(file.step);
  const std::string text = fmt::format(
      "#include <check/adapters/{0}.hpp>\n{1}"
      "{2}<::poolbook::check::Probe>* poolbook_pool_type;\n"
      "extern \"C\" constinit const ::poolbook::check::Plugin poolbook_plugin{{\n"
      "    {3}, ::poolbook::check::{4}<{2}<::poolbook::check::Probe>>}};\n",
      step.adapter, named ? "" : lookup_chain(file.step), named ? file.class_name : "::Pool",
      step.capabilities, step.create);
  fs::path source = folder / fmt::format("plugin-{}.cpp", digest(text));
  write_file(source, text);
  return source;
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
  Builder(const PoolFile& file, const std::stop_token& stop)
      : pool_{file, {}, {fs::canonical(file.path)}},
        stop_(stop),
        recipe_(fmt::format("{}\n{}\n{}\n{}\n", kInstrumentation, pool_.sources[0].string(),
                            file.step, file.class_name)) {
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
    const Exit result = compile_with({"-E", "-P", "-xc++", pool_.sources[0], "-o", text.path()});
    require_sound_machine(result);
    return preprocessed_ = digest(result.status == 0 ? read_ours(text.path()) : result.output);
  }

  void build() {
    prune(folder_);
    const fs::path header = precompiled_for(pool_.sources[0], stop_);
    const auto started = fs::file_time_type::clock::now();
    const fs::path source = plugin_source(pool_.file, folder_);
    const fs::path draft = draft_of(pool_.library);
    const fs::path rule = draft_of(manifest());
    const fs::path assembly = draft_of(pool_.library);
    const std::array<Temporary, 3> tidy{Temporary(draft), Temporary(rule), Temporary(assembly)};
    const Exit compiled = compile_with({"-include", header, "-include", pool_.sources[0], source,
                                        "-MMD", "-MT", "pool", "-MF", rule, "-S", "-o", assembly});
    if (compiled.status != 0) require_intact(header);
    if (compiled.status != 0) reject_failed_build(pool_.file, source, compiled);
    const bool edited = library_for(pool_.sources) != pool_.library;
    learn_sources(rule);
    write_file(assembly, instrumented(read_ours(assembly), pool_.sources));
    // The runner binds whatever the library calls.
    const Exit linked = execute({{plain_compiler()[0], "-x", "assembler", assembly, "-shared",
                                  "-nostdlib", "-Wl,-Bsymbolic,-z,lazy,-z,norelro", "-o", draft},
                                 stop_});
    if (linked.status != 0) reject_failed_build(pool_.file, source, linked);
    // A file that was saved while it was being compiled may not be what the library holds.
    const auto saved_meanwhile = [&](const fs::path& file) {
      const auto saved = fs::last_write_time(file);
      return saved > started && saved <= fs::file_time_type::clock::now();
    };
    if (edited || std::any_of(pool_.sources.begin(), pool_.sources.end(), saved_meanwhile)) return;
    write_sealed(warnings(), warnings_in(compiled.output, pool_.sources));
    write_sealed(library_for(pool_.sources), read_ours(draft));
  }

  Exit compile_with(std::initializer_list<std::string> arguments) const {
    Launch launch{.arguments = checking_compiler(), .stop = stop_, .limited = true};
    launch.arguments.insert(launch.arguments.end(), arguments);
    return execute(launch);
  }

  void learn_sources(const fs::path& rule) {
    pool_.sources.resize(1);
    std::string headers;
    for (const fs::path& file : prerequisites(read_ours(rule))) {
      const bool ours = file.parent_path() == folder_ ||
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
  const std::stop_token& stop_;
  const std::string recipe_;
  std::string preprocessed_;
};

}  // namespace

PoolFile reference(int step) { return {step_folder(step) / step_numbered(step).header, step}; }

CompiledPool compile(const PoolFile& file, const std::stop_token& stop) {
  check_file(file);
  return Builder(file, stop).get();
}

}  // namespace poolbook
