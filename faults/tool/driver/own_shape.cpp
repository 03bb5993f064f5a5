#include "driver/own_shape.hpp"

#include <fmt/format.h>

#include <future>

#include "base/files.hpp"
#include "base/machine.hpp"
#include "driver/cache.hpp"
#include "driver/toolchain.hpp"
#include "driver/trials.hpp"
#include "recognise/draft.hpp"
#include "recognise/templates.hpp"

namespace poolbook {
namespace {

// The author's main() is never run. A survey still sees what it instantiates; a template that is
// never instantiated costs nothing, and may leave out its `return`.
constexpr std::string_view kSurveyedMain = "inline auto";
constexpr std::string_view kIgnoredMain = "template <class = void> auto";

// The files as one unit. Unlike #include, #import reads a header once even if it has no guard.
std::string unit_of(const PoolFile& file, std::string_view adapter, std::string_view main) {
  std::string text = fmt::format(
      "#define POOLBOOK_CHECKING\n#include <check/adapters/{}.hpp>\n"
      "#define main(...) poolbook_no_main(); {} poolbook_main(__VA_ARGS__)\n",
      adapter, main);
  for (const std::filesystem::path& path : file.files())
    text += fmt::format("#import \"{}\"\n", std::filesystem::canonical(path).string());
  return text;
}

recognise::Declarations survey(const PoolFile& file, const std::vector<std::string>& templates,
                               const std::stop_token& stop) {
  std::string text = unit_of(file, "item", kSurveyedMain);
  for (std::size_t i = 0; i < templates.size(); ++i) {  // Clang describes only a variable's type
    text += fmt::format(
        "decltype(::poolbook::instance<::{0}>(0)) poolbook_instance_{1};\n"
        "static_assert(sizeof *poolbook_instance_{1});\n",
        templates[i], i);
  }
  const CompiledPool compiled = compile_unit(
      file, {text, recognise::survey_flags(), true, recognise::listing_flags(file.class_name)},
      stop);
  return recognise::read_declarations(compiled.library, compiled.warnings, compiled.sources);
}

// What `attempt` returns, or nothing if that does not compile.
auto if_it_compiles(const auto& attempt) -> std::optional<decltype(attempt())> {
  try {
    return attempt();
  } catch (const NoVerdict& error) {
    if (is_machine_fault(error)) throw;
    return std::nullopt;
  }
}

// `plain`, with poolbook::Item in each template that may be the pool and will take it.
recognise::Declarations with_items(const PoolFile& file, const recognise::Declarations& plain,
                                   const std::stop_token& stop) {
  std::vector<std::string> templates = recognise::likely_templates(plain, file.class_name);
  const auto instances_of = [&](const std::vector<std::string>& names) {
    return names.empty() ? plain : if_it_compiles([&] { return survey(file, names, stop); });
  };
  if (const auto all = instances_of(templates)) return *all;
  std::erase_if(templates, [&](const std::string& name) { return !instances_of({name}); });
  return instances_of(templates).value_or(plain);
}

Recognised draft_for(const PoolFile& file, const recognise::Declarations& declarations) {
  const OwnShape& own = file.own;
  return recognise::draft(declarations, file.class_name,
                          {own.acquire, own.release, own.close, own.cap});
}

CompiledPool compile_with_adapter(const PoolFile& file, const Recognised& recognised,
                                  const std::stop_token& stop) {
  const std::string text =
      unit_of(file, "own_shape", kIgnoredMain) + recognised.adapter +
      fmt::format(
          "::poolbook::check::own_shape::PoolIn<{0}>* poolbook_pool_type;\n"
          "extern \"C\" constinit const ::poolbook::check::Plugin poolbook_plugin{{\n"
          "    0, ::poolbook::check::own_shape::create<{0}>, "
          "&::poolbook::check::own_shape::kOffer<{0}>}};\n",
          recognise::kAdapterClass);
  try {
    CompiledPool pool = compile_unit(file, {text}, stop);
    pool.recognised = recognised;
    return pool;
  } catch (const NoVerdict& error) {
    if (is_machine_fault(error) || dynamic_cast<const Question*>(&error) != nullptr) throw;
    const std::string_view message = error.what();
    throw Question(fmt::format("How is {} used? {} does not compile:{}", recognised.class_name,
                               recognised.adapter.empty() ? "What poolbook makes of its adapter"
                                                          : "The adapter that poolbook drafted",
                               message.substr(std::min(message.find('\n'), message.size()))));
  }
}

}  // namespace

CompiledPool compile_own_shape(const PoolFile& file, const std::stop_token& stop) {
  // An edit seldom changes the adapter, so the last one is compiled while the files are surveyed.
  const std::filesystem::path memory =
      toolchain_folder() / "pools" / (digest(unit_of(file, "", "")) + ".adapter");
  const std::future<void> ahead = std::async(std::launch::async, [&] {
    Recognised last;
    if (const std::optional<std::string> text = read_sealed(memory)) {
      last.adapter = *text;
      compile_with_adapter(file, last, stop);
    }
  });
  const recognise::Declarations plain = survey(file, {}, stop);
  const Recognised first = draft_for(file, with_items(file, plain, stop));
  ahead.wait();
  CompiledPool pool;
  try {
    pool = compile_with_adapter(file, first, stop);
  } catch (const Question&) {
    // A template may need more of its objects than an Item has. The files may use it themselves.
    const auto second = if_it_compiles([&] { return draft_for(file, plain); });
    if (!second || second->adapter == first.adapter) throw;
    pool = compile_with_adapter(file, *second, stop);
  }
  write_sealed(memory, pool.recognised->adapter);
  learn_habits(pool, stop);
  return pool;
}

std::string draft_adapter(const PoolFile& file) {
  check_files(file);
  const Recognised recognised = draft_for(file, with_items(file, survey(file, {}, {}), {}));
  if (recognised.adapter.empty()) throw NoVerdict(file.path.string() + " has an adapter already");
  return recognised.adapter;
}

std::string blank_adapter() { return recognise::blank_adapter(); }

}  // namespace poolbook
