#include "driver/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/files.hpp"
#include "diagnose/diagnose.hpp"
#include "protocol/calls.hpp"
#include "protocol/fault.hpp"
#include "report/causes.hpp"
#include "report/rows.hpp"
#include "report/words.hpp"

namespace poolbook {
namespace {

void use_own_names(Break& failure, const Recognised& pool) {
  for (std::string* text : {&failure.sentence, &failure.diagnosis.sentence})
    *text = report::in_own_names(*text, pool);
  for (Event& row : failure.trace) {
    if (row.what.kind != protocol::Kind::prints) row.text = report::in_own_names(row.text, pool);
  }
}

// The compiler files there the destructors and copies that it writes itself.
bool heads_class(std::string_view line) {
  return (line.starts_with("struct ") || line.starts_with("class ")) &&
         line.find('(') == std::string_view::npos &&
         (line.find('{') < line.find('=') || line.find(';') == std::string_view::npos);
}

// Gives each line of the pool's sources one Location in a record.
class LineFinder {
 public:
  LineFinder(const CompiledPool& pool, protocol::Record& record) : pool_(pool), record_(record) {}

  protocol::Stack operator()(const journal::Stack& lines) {
    protocol::Stack stack;
    for (const journal::Line& line : lines.view()) {
      const auto [entry, fresh] = record_.lines.try_emplace({line.file, line.number});
      if (fresh) entry->second = read(line);
      stack.push_back(&entry->second);
    }
    while (stack.size() > 1 && heads_class(stack[0]->source)) stack.erase(stack.begin());
    return stack;
  }

  protocol::Access operator()(const journal::Access& access) {
    return {access.thread, access.writes, access.entry, (*this)(access.where),
            std::string(access.member.str())};
  }

 private:
  Location read(const journal::Line& line) {
    const std::filesystem::path& file = pool_.sources.at(static_cast<std::size_t>(line.file));
    std::vector<std::string>& text = texts_[line.file];
    if (text.empty()) text = lines_of(read_file(file));
    const std::string whole =
        line.number <= std::ssize(text) ? text[static_cast<std::size_t>(line.number - 1)] : "";
    return {file.lexically_relative(pool_.sources[0].parent_path()), line.number,
            whole.substr(std::min(whole.find_first_not_of(" \t"), whole.size()))};
  }

  const CompiledPool& pool_;
  protocol::Record& record_;
  std::map<int, std::vector<std::string>> texts_;
};

ObjectState state_of(const journal::Object& object) {
  constexpr std::array kPlaces{"making", "idle",       "held",      "leaked",
                               "hook",   "destroying", "resetting", "returning"};
  return {object.number,
          kPlaces.at(static_cast<std::size_t>(object.place)),
          report::thread_name(object.holder),
          object.dirty,
          object.dead,
          object.foreign};
}

diagnose::Experiments experiments_on(const CompiledPool& pool, const FinishedJob& broken,
                                     const std::stop_token& stop) {
  return {.rouse =
              [&] {
                journal::Job job = broken.journal().job;
                job.sources.count = 0;
                job.mode = journal::Mode::replay;
                job.debugger = false;
                job.rouse = true;
                return FinishedJob(pool, job, stop).outcome().roused;
              },
          .census =
              [&] {
                journal::Job job{};
                job.mode = journal::Mode::replay;
                job.name.set(kCensus);
                return record_of(pool, FinishedJob(pool, job, stop));
              }};
}

// GCC files the call in `{make(), true}` under its function's closing brace, where no hook but a
// destructor can run. The statement that holds it is the last one to have begun there.
void move_hooks_off_braces(protocol::Record& record) {
  using protocol::Kind, protocol::Moment;
  for (auto hook = record.moments.begin(); hook != record.moments.end(); ++hook) {
    if (hook->kind < Kind::hook_begins || hook->kind > Kind::hook_ends ||
        hook->hook == protocol::Hook::destroy || hook->where.empty() ||
        !protocol::is_brace(*hook->where[0])) {
      continue;
    }
    const auto statement =
        std::find_if(std::reverse_iterator(hook), record.moments.rend(), [&](const Moment& ran) {
          return ran.kind == Kind::runs_line && ran.thread == hook->thread &&
                 ran.where.size() == hook->where.size() && !protocol::is_brace(*ran.where[0]);
        });
    if (statement == record.moments.rend()) continue;
    hook->where[0] = statement->where[0];
    if (record.breaks_at_last_moment && &*hook == &record.moments.back())
      record.where = hook->where;
  }
}

}  // namespace

protocol::Record record_of(const CompiledPool& pool, const FinishedJob& job) {
  const journal::Journal& journal = job.journal();
  const journal::Outcome& outcome = journal.outcome;
  protocol::Record record;
  LineFinder find(pool, record);
  record.moments.reserve(journal.entries.view().size());
  for (const journal::Entry& entry : journal.entries.view()) {
    protocol::Moment& moment =
        record.moments.emplace_back(protocol::Moment{entry.event,
                                                     find(entry.where),
                                                     std::string(journal.text.str(entry.text)),
                                                     std::string(journal.text.str(entry.value)),
                                                     {}});
    for (const journal::Object& object : journal.objects.view(entry.objects))
      moment.objects.push_back(state_of(object));
  }
  record.cap = outcome.cap;
  record.abridged = outcome.abridged;
  record.violation = outcome.violation;
  record.detail = outcome.detail.str();
  record.time = outcome.time;
  record.where = find(outcome.where);
  record.breaks_at_last_moment =
      outcome.breaks_at_entry && !record.abridged && !record.moments.empty();
  record.access = find(outcome.access);
  record.earlier_access = find(outcome.earlier_access);
  move_hooks_off_braces(record);
  return record;
}

Break break_of(const CompiledPool& pool, const FinishedJob& job, Detail detail,
               const std::stop_token& stop) {
  protocol::Record record = record_of(pool, job);
  Break failure;
  failure.violation = record.violation;
  failure.invariant = record.violation.invariant();
  failure.sentence = report::violation_text(record.violation, record.detail);
  failure.cap = job.outcome().cap;
  failure.capped = covers(pool.capabilities(), kCap);
  if (detail != Detail::none) {
    const protocol::Finding finding = diagnose::find_cause(record, experiments_on(pool, job, stop));
    failure.diagnosis = report::diagnosis_of(finding, record);
    report::mark_lost(record, finding);
    failure.trace = report::rows_of(record, detail == Detail::full);
    report::add_break_row(failure.trace, record, detail == Detail::full);
  }
  if (pool.recognised) use_own_names(failure, *pool.recognised);
  return failure;
}

void require_verdict(const CompiledPool& pool, const FinishedJob& job) {
  if (job.outcome().state != journal::State::no_verdict) return;
  const protocol::Record record = record_of(pool, job);
  const Location* const where = record.where.empty() ? nullptr : record.where.front();
  throw NoVerdict(fmt::format(
      "{}: {}{}", pool.file.path.string(), report::violation_text(record.violation, record.detail),
      where == nullptr ? ""
                       : fmt::format("\n  {}:{}: {}", where->file, where->line, where->source)));
}

}  // namespace poolbook
