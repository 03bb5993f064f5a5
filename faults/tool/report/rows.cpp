#include "report/rows.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "protocol/calls.hpp"
#include "report/words.hpp"

namespace poolbook::report {
namespace {

using protocol::innermost, protocol::Kind, protocol::Moment, protocol::Record, protocol::ThreadId,
    protocol::Weight;

Location or_nowhere(const Location* line) { return line != nullptr ? *line : Location(); }

// Builds the rows. A change to a member goes on the nearest row of the same call, unless another
// thread's row lies between; then it gets a row of its own.
class RowBuilder {
 public:
  RowBuilder(const Record& record, bool full) : record_(record), full_(full) {}

  std::vector<Event> build() && {
    const std::size_t count = record_.moments.size() - (record_.breaks_at_last_moment ? 1 : 0);
    for (std::size_t index = 0; index < count; ++index) add(index);
    settle();
    return std::move(rows_);
  }

 private:
  void add(std::size_t index) {
    const Moment& moment = record_.moments[index];
    if (moment.kind == Kind::changes) return change(moment);
    if (moment.kind >= Kind::runs_line) return;
    const Weight weight = weight_of(moment);
    const bool shown = weight == Weight::story || (full_ && weight == Weight::detail);
    const bool same_thread = !rows_.empty() && rows_.back().what.thread == moment.thread;
    objects_ = moment.objects;
    if (moment.kind == Kind::returns ||
        (shown && changer_ != nullptr &&
         (changer_->thread != moment.thread || starts_call(moment))))
      settle();
    if (moment.kind == Kind::returns && same_thread && open_ && !full_)
      rows_.back().objects = objects_;
    if (moment.kind == Kind::returns && same_thread) open_ = false;
    if (!shown) return;
    if (moment.kind == Kind::prints) return print(moment, same_thread);

    Event row{thread_name(moment.thread),
              event_text(moment, moment.text),
              or_nowhere(line_of(record_, index)),
              moment.time,
              objects_,
              moment};
    // In a story, a call that is followed at once by its result, or by its wait, is one row.
    if (!full_ && same_thread && rows_.back().what.kind == Kind::acquires &&
        (moment.kind == Kind::waits || ends_call(moment))) {
      if (moment.kind == Kind::waits) row.text = rows_.back().text + ", " + row.text;
      rows_.pop_back();
    }
    rows_.push_back(std::move(row));
    open_ = !ends_call(moment);
    settle();
  }

  void print(const Moment& moment, bool same_thread) {
    if (!same_thread || rows_.back().what.kind != Kind::prints || printed_.ends_with('\n')) {
      printed_.clear();
      rows_.push_back({thread_name(moment.thread), "", or_nowhere(innermost(moment.where)),
                       moment.time, objects_, moment});
    }
    printed_ += moment.text;
    rows_.back().text = event_text(moment, printed_.substr(0, printed_.find_last_not_of('\n') + 1));
    open_ = true;
    settle();
  }

  void change(const Moment& moment) {
    Variable variable{moment.text, moment.value, {}};
    for (const ObjectState& object : moment.objects) variable.objects.push_back(object.number);
    if (moment.thread == protocol::kNobody) {
      shown_[variable.name] = variable;
      return;
    }
    if (changer_ != nullptr && changer_->thread != moment.thread) settle();
    if (changer_ == nullptr) changer_ = &moment;
    std::erase_if(pending_, [&](const Variable& old) { return old.name == variable.name; });
    if (shown_[variable.name] != variable) pending_.push_back(std::move(variable));
  }

  void settle() {
    const Moment* const changer = std::exchange(changer_, nullptr);
    if (pending_.empty()) return;
    const bool follows = !rows_.empty() && rows_.back().what.thread == changer->thread &&
                         (open_ || ends_call(rows_.back().what));
    if (!follows)
      rows_.push_back({thread_name(changer->thread),
                       event_text(*changer),
                       {},
                       changer->time,
                       objects_,
                       *changer});
    Event& row = rows_.back();
    const bool needs_line = !follows || (starts_call(row.what) && row.variables.empty());
    if (needs_line && !changer->where.empty()) row.where = *innermost(changer->where);
    open_ |= !follows;
    for (Variable& variable : std::exchange(pending_, {})) {
      std::erase_if(row.variables, [&](const Variable& old) { return old.name == variable.name; });
      row.variables.push_back(shown_[variable.name] = variable);
    }
  }

  const Record& record_;
  const bool full_;
  std::vector<Event> rows_;
  bool open_ = false;  // the call of the last row is still going on
  std::vector<ObjectState> objects_;
  std::string printed_;
  std::map<std::string, Variable> shown_;
  std::vector<Variable> pending_;
  const Moment* changer_ = nullptr;  // the first of the pending changes
};

// A few turns of an endless loop show it as well as a thousand.
void cut_repeats(std::vector<Event>& rows) {
  constexpr int kMostTurns = 4;
  std::map<std::tuple<std::string, std::string, int>, int> turns;
  const auto asks = [](const Event& row) { return row.what.kind == Kind::acquires; };
  const auto repeat = std::find_if(rows.rbegin(), rows.rend(), asks).base();
  const auto excess = std::find_if(repeat, rows.end(), [&](const Event& row) {
    return ++turns[{row.thread, row.where.file, row.where.line}] > kMostTurns;
  });
  if (excess == rows.end()) return;
  excess->text = "goes on like this";
  rows.erase(excess + 1, rows.end());
}

}  // namespace

std::vector<Event> rows_of(const Record& record, bool full) {
  return RowBuilder(record, full).build();
}

void add_break_row(std::vector<Event>& rows, const Record& record, bool full) {
  if (record.violation.runaway() && !full) cut_repeats(rows);
  const ThreadId thread = thread_of_break(record);
  rows.push_back({thread_name(thread),
                  violation_text(record.violation, record.detail),
                  or_nowhere(line_of_break(record)),
                  std::max(record.time, rows.empty() ? record.time : rows.back().time),
                  rows.empty() ? std::vector<ObjectState>() : rows.back().objects,
                  {.kind = Kind::looks, .thread = thread}});
}

}  // namespace poolbook::report
