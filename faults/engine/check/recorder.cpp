#include "check/recorder.hpp"

#include <csignal>
#include <cstdlib>
#include <ranges>

#include "sim/memory.hpp"

namespace poolbook::check {
namespace {

constexpr std::size_t kMostObjectsShown = 8;
// Past this only the story is kept, so a spinning pool cannot crowd it out.
constexpr std::size_t kMostWithDetails = journal::kMostEntries * 3 / 4;
constexpr std::size_t kMostTouches = 1 << 19;

journal::Object snapshot(const Object& object) {
  using enum journal::Place;
  const bool in_hook = object.in_hook != kNobody;
  journal::Place place =
      std::array{making, idle, held, leaked, destroying}[static_cast<std::size_t>(object.state)];
  if (in_hook && place == idle) place = object.hook == Hook::reset ? resetting : hook;
  if (place == idle && object.settling != kNobody && object.holder != kNobody) place = returning;
  const ThreadId holder = in_hook ? object.in_hook : place == idle ? kNobody : object.holder;
  return {
      object.number, place, holder, object.dirty, object.died != 0, object.pool == Which::other};
}

}  // namespace

Recorder::Recorder(journal::Journal& journal, Lines& lines) : journal_(journal), lines_(lines) {
  // A debugger may start the same job again.
  journal_.entries.count = journal_.text.count = journal_.objects.count = 0;
}

journal::Span Recorder::keep(std::string_view text) { return journal_.text.append(text); }

journal::Span Recorder::keep(std::span<const journal::Object> objects) {
  if (!std::ranges::equal(objects, journal_.objects.view(last_objects_)))
    last_objects_ = journal_.objects.append(objects);
  return last_objects_;
}

journal::Entry* Recorder::add(Event event, const journal::Stack& where, std::string_view text) {
  auto& entries = journal_.entries;
  heartbeat();
  outcome().abridged |= entries.count >= kMostWithDetails;
  if (entries.full() || (outcome().abridged && weight_of(event) != Weight::story)) return nullptr;
  event.time = sim::now();
  entries.push({event, where, keep(text), {}, {}});
  return &entries.items[entries.count - 1];
}

void Recorder::record(const Event& event, std::string_view text, const Ledger& ledger) {
  if (muted_ == event.thread && event.kind > Kind::counts && event.kind != Kind::blocks) return;
  notice_changes();
  const Variable* const member = member_at(event.address);
  // A stream's functions keep no frame pointers.
  journal::Entry* const entry = add(event, event.kind == Kind::prints ? last_line_ : lines_.stack(),
                                    member != nullptr ? member->name : text);
  if (entry == nullptr) return;
  std::vector<journal::Object> objects;
  for (const Object& object : ledger.objects) {
    if (object.alive() && objects.size() < kMostObjectsShown) objects.push_back(snapshot(object));
  }
  entry->objects = keep(objects);
  // A semaphore's count changes with no write of the pool's.
  if (event.kind == Kind::signals || event.kind == Kind::takes_signal) {
    last_write_ = Touch{event.address, 0, true, event.thread, 0, entry->where};
    notice_changes();
  }
}

void Recorder::runs() {
  if (muted_ == sim::self() && !keeps_lines_) return;
  notice_changes();
  const journal::Stack where = lines_.stack();
  const auto entries = journal_.entries.view();
  const bool again = !entries.empty() && entries.back().event.kind == Kind::runs_line &&
                     std::ranges::equal(where.view(), last_line_.view());
  last_line_ = where;
  if (!again) add({.kind = Kind::runs_line, .thread = sim::self()}, where);
}

std::uint32_t Recorder::touches(std::uintptr_t address, std::size_t size, bool writes) {
  if (touches_.size() == kMostTouches) touches_.pop_back();
  const Touch& touch = touches_.emplace_back(
      Touch{address, size, writes, sim::self(), journal_.entries.count, lines_.stack()});
  if (writes && !sim::in_stack(address)) last_write_ = touch;
  const Variable* const member = member_at(address);
  const bool known = member != nullptr && !member->value.empty();
  if ((known || (writes && !sim::in_stack(address))) && (muted_ != sim::self() || keeps_lines_) &&
      pool_ != 0) {
    const Event event{.kind = writes ? Kind::writes_member : Kind::reads_member,
                      .thread = touch.thread,
                      .address = known ? member->address : 0};
    const Event& latest = journal_.entries.view().back().event;
    if (latest.kind != event.kind || latest.address != event.address)
      add(event, touch.where, known ? member->name : "");
  }
  return static_cast<std::uint32_t>(touches_.size() - 1);
}

const Variable* Recorder::member_at(std::uintptr_t address) const {
  const auto found = std::ranges::find_if(
      members_, [=](const Variable& member) { return address - member.address < member.size; });
  return found == members_.end() ? nullptr : &*found;
}

void Recorder::watch(const void* address) {
  if (!tracing()) return;
  if (!variables_) variables_.emplace(lines_.dwarf());
  pool_ = sim::memory::address_of(address);
  members_.clear();
  last_write_ = Touch{0, 0, true, kNobody, 0, {}};
  notice_changes();
}

void Recorder::notice_changes() {
  const std::optional<Touch> write = std::exchange(last_write_, {});
  if (!write || pool_ == 0) return;
  const std::vector<Variable> before = std::exchange(members_, variables_->read(pool_));
  for (const Variable& member : members_) {
    const auto old = std::ranges::find(before, member.name, &Variable::name);
    if (member.value.empty() ||
        (old != before.end() && old->value == member.value && old->objects == member.objects))
      continue;
    journal::Entry* const entry = add({.kind = Kind::changes,
                                       .numbers = {member.number, static_cast<int>(member.sort)},
                                       .thread = write->thread,
                                       .address = member.address},
                                      write->where, member.name);
    if (entry == nullptr) return;
    std::vector<journal::Object> objects;
    objects.reserve(member.objects.size());
    for (const int number : member.objects) objects.push_back({.number = number});
    entry->value = keep(member.value);
    entry->objects = keep(objects);
  }
}

void Recorder::describe(const Touch& touch, journal::Access& access) const {
  access = {touch.thread, touch.writes, touch.entry, touch.where, {}};
  if (const Variable* member = member_at(touch.address)) access.member.set(member->name);
}

void Recorder::finish(journal::State state) {
  outcome().state = state;
  std::_Exit(0);
}

void Recorder::stop(const std::optional<Violation>& violation, std::string_view text,
                    std::optional<journal::Stack> where) {
  journal::Outcome& found = outcome();
  const bool verdict = violation && violation->rule != Rule::missing_return;
  // Should the memory be too damaged to go on, the verdict is already in the journal.
  found.violation = violation.value_or(Violation{Rule::unsimulated});
  found.detail.set(text);
  found.time = sim::now();
  found.state = verdict ? journal::State::breaks : journal::State::no_verdict;
  if (verdict && !tracing()) finish(found.state);
  found.where = where                                           ? *where
                : violation && violation->thread != sim::self() ? journal::Stack{}
                                                                : lines_.stack();
  notice_changes();
  if (found.violation.rule == Rule::race) {
    describe(touches_.at(static_cast<std::size_t>(found.violation.numbers[2])), found.access);
    describe(touches_.at(static_cast<std::size_t>(found.violation.numbers[3])),
             found.earlier_access);
  } else if (found.violation.rule == Rule::uses_freed) {
    describe(touches_.back(), found.access);
    const auto earlier = touches_ | std::views::reverse | std::views::drop(1);
    const auto freeing = std::ranges::find_if(earlier, [&](const Touch& touch) {
      return touch.writes && touches_.back().address - touch.address < touch.size;
    });
    if (freeing != earlier.end()) describe(*freeing, found.earlier_access);
  }
  if (job().debugger) std::raise(SIGTRAP);
  finish(found.state);
}

void Recorder::reject_token() {
  outcome().violation = {Rule::stale_token};
  finish(journal::State::no_verdict);
}

}  // namespace poolbook::check
