#include "recognise/draft.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <set>

#include "protocol/results.hpp"
#include "recognise/construction.hpp"
#include "recognise/vocabulary.hpp"

namespace poolbook::recognise {
namespace {

bool is_called(const Type& type, const std::string& name) {
  return ("::" + type.family()).ends_with(name.starts_with("::") ? name : "::" + name);
}

bool says_pool(const Type& type) { return Words(type.bare()).any("pool threadpool"); }

bool holds_items(const Class* one) {
  return one->type.name.find("poolbook::Item") != std::string::npos;
}

// Keeps the candidates that pass `test`, unless none does.
void prefer(std::vector<const Class*>& candidates, const auto& test) {
  if (std::ranges::any_of(candidates, test)) std::erase_if(candidates, std::not_fn(test));
}

bool is_built_on(const Class& outer, const Class& inner) {
  const auto is_inner = [&](const Type& type) {
    return !type.is_pointer() && !type.writable && type.target().family() == inner.type.family();
  };
  return std::ranges::any_of(outer.bases, is_inner) ||
         std::ranges::any_of(outer.fields, is_inner, &Slot::type);
}

const Class& pool_in(const Declarations& all, const std::string& class_name, const Names& names) {
  std::vector<const Class*> candidates;
  for (const Class& one : all.classes) {
    if (class_name.empty() ? looks_like_a_pool(one, all, names) : is_called(one.type, class_name))
      candidates.push_back(&one);
  }
  if (candidates.empty() && class_name.empty()) {
    for (const Class& one : all.classes) {
      if (says_pool(one.type) && !one.methods.empty()) candidates.push_back(&one);
    }
  }
  if (candidates.empty()) {
    const std::vector<std::string> templates = likely_templates(all, class_name);
    throw Question(!templates.empty()
                       ? fmt::format("What are the template arguments of {}?", templates[0])
                   : class_name.empty()
                       ? "Which class is the pool? None lends something and takes it back. Name it "
                         "with --class."
                       : fmt::format("Which class is the pool? None is called {}.", class_name));
  }
  prefer(candidates, [](const Class* one) { return says_pool(one->type); });
  prefer(candidates, [others = candidates](const Class* one) {
    return std::ranges::none_of(others, [&](const Class* other) {
      return other->type.family() != one->type.family() &&
             (is_built_on(*other, *one) || one->type.name.starts_with(other->type.name + "::"));
    });
  });
  std::set<std::string> families;
  for (const Class* one : candidates) families.insert(one->type.family());
  if (families.size() > 1)
    throw Question(fmt::format("Which class is the pool: {}? Name it with --class.",
                               fmt::join(families, " or ")));
  prefer(candidates, holds_items);
  return *candidates[0];
}

Recognised written_by_hand(const Class& adapter) {
  const auto pool = std::ranges::find(adapter.fields, "pool", &Slot::name);
  Recognised recognised;
  recognised.class_name =
      (pool != adapter.fields.end() ? pool->type.target() : adapter.type).family();
  recognised.built = kAdapterClass;
  return recognised;
}

std::string adapter_with(const std::vector<std::string>& members) {
  return fmt::format("struct {} {{\n  {}\n}};\n", kAdapterClass, fmt::join(members, "\n  "));
}

}  // namespace

std::vector<std::string> likely_templates(const Declarations& all, const std::string& class_name) {
  if (all.find(Type(kAdapterClass)) != nullptr) return {};
  const bool any_says_pool =
      std::ranges::any_of(all.templates,
                          [](const std::string& name) { return says_pool(Type(name)); }) ||
      std::ranges::any_of(all.classes, [&](const Class& one) {
        return says_pool(one.type) && looks_like_a_pool(one, all, {});
      });
  std::vector<std::string> likely = all.templates;
  std::erase_if(likely, [&](const std::string& name) {
    return class_name.empty() ? any_says_pool && !says_pool(Type(name))
                              : !is_called(Type(name), class_name);
  });
  return likely;
}

Recognised draft(const Declarations& all, const std::string& class_name, const Names& names) {
  if (const Class* adapter = all.find(Type(kAdapterClass))) return written_by_hand(*adapter);
  const Class& pool = pool_in(all, class_name, names);
  const Calls calls = calls_of(pool, all, names);
  Construction construction = construction_of(pool, calls.handle, all, names);
  for (const Call* call :
       {&calls.plain, &calls.timed, &calls.tries, &calls.release, &calls.close}) {
    if (!call->code.empty()) construction.members.push_back(call->code);
  }
  const bool both = !calls.plain.shown.empty() && !calls.timed.shown.empty();
  const bool points = calls.handle.is_pointer() || calls.handle.is_smart_pointer();
  const Class* const object = points ? all.find(calls.handle.target()) : nullptr;
  return {.class_name = pool.type.family(),
          .built = construction.shown,
          .acquire = calls.plain.shown + (both ? ", " : "") + calls.timed.shown,
          .try_acquire = calls.tries.shown,
          .release = calls.release.shown,
          .close = calls.close.shown,
          .object = object != nullptr ? object->type.bare() : "",
          .limit = construction.limit,
          .adapter = adapter_with(construction.members),
          .has_base = object != nullptr &&
                      std::ranges::count(object->bases, "poolbook::Object", &Type::name) > 0};
}

std::string blank_adapter() {
  return adapter_with({"MyPool pool;",
                       fmt::format("explicit {}(std::size_t cap) : pool(cap) {{}}", kAdapterClass),
                       "auto acquire() { return pool.get(); }",
                       "void release(auto object) { pool.put(std::move(object)); }"});
}

}  // namespace poolbook::recognise
