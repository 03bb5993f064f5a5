#include "drill/homework.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "base/parallel.hpp"
#include "drill/draw.hpp"
#include "drill/saved.hpp"
#include "report/text.hpp"
#include "workbook/course.hpp"

namespace poolbook::drill {
namespace {

namespace fs = std::filesystem;

constexpr int kKeyFormat = 1;
constexpr const char* kKeyFile = "secret.json";
constexpr const char* kRosterFile = "roster.csv";

// "ada-lovelace-1815". It is safe on any system, and the roster finds its student by its end.
std::string folder_of(const course::Person& person) {
  constexpr std::size_t kLongest = 60;
  std::string name;
  for (const char letter : person.name.substr(0, kLongest) + ' ' + person.id.substr(0, kLongest)) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte >= 0x80 || std::isalnum(byte) != 0) {
      name += letter;
    } else if (!name.empty() && name.back() != '-') {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  return name.empty() ? "student" : report::well_formed(course::lower_case(name));
}

// A name may be corrected later, so it counts only where there is no id.
const std::string& identity_of(const course::Person& person) {
  return person.id.empty() ? person.name : person.id;
}

std::string instructions(const std::vector<int>& steps) {
  std::string text =
      "# Mend these pools\n\n" +
      report::wrap(
          "Each pool has one mistake. Find it and mend it. A pool earns its point when "
          "its command below passes.");
  for (const int step : steps) {
    text += fmt::format("\n## {0}\n\n{1}\n    poolbook check {0} --step {2}\n",
                        workbook::file_name(step), report::wrap(brief(step)), step);
  }
  return text + "\n## Handing in\n\n" +
         report::wrap(fmt::format(
             "Hand in these files under the same names. They were made for you alone, and any "
             "other pool earns nothing. Change only what the mend needs: you may add and remove {} "
             "words and signs in all, which is about eight lines. Comments, layout and standard "
             "includes are free. Add no other directive, no raw string, and no line that ends in a "
             "backslash.",
             kFurthestMend));
}

void write_if_missing(const fs::path& file, const std::string& text) {
  if (!fs::exists(fs::symlink_status(file))) write_file(file, text);
}

}  // namespace

Homework::Homework(course::Roster roster, std::uint64_t secret, std::vector<int> steps)
    : roster_(std::move(roster)), secret_(secret), steps_(std::move(steps)) {
  std::set<std::string> identities;
  std::set<std::string> folders;
  for (const course::Person& person : roster_.people) {
    shares_.push_back({folder_of(person), {}, {}});
    if (!identities.insert(identity_of(person)).second ||
        !folders.insert(shares_.back().folder).second) {
      throw NoVerdict(fmt::format(
          "the roster has `{}` twice; each student needs an id of their own", identity_of(person)));
    }
  }
  in_parallel(shares_.size(), [&](std::size_t index) {
    for (const int step : steps_) {
      const std::string question = fmt::format("{} {}", step, identity_of(roster_.people[index]));
      Share& share = shares_[index];
      share.drills.push_back(first_drill(draw(secret_, question), [&](const Drill& drill) {
        return drill.step == step && drill.bug;
      }));
      share.tokens.push_back(tokens_of(share.drills.back().source));
    }
  });
}

Homework Homework::read(const fs::path& folder) {
  std::uint64_t secret = 0;
  std::uint64_t pools = 0;
  std::vector<int> steps;
  read_saved(folder / kKeyFile, "the key of a homework", kKeyFormat, [&](const Json& json) {
    json.at("secret").get_to(secret);
    json.at("pools").get_to(pools);
    json.at("steps").get_to(steps);
  });
  if (steps.empty() || std::ranges::min(steps) < kFirstStep || std::ranges::max(steps) > kSteps) {
    throw NoVerdict((folder / kKeyFile).string() + " names steps that have no drills");
  }
  Homework homework(course::read_roster(folder / kRosterFile), secret, steps);
  if (homework.fingerprint() != pools) {
    throw NoVerdict(fmt::format(
        "{} no longer gives the pools that were set. Its {} or {} was edited, or another version "
        "of poolbook made it: use that one",
        folder.string(), kKeyFile, kRosterFile));
  }
  return homework;
}

Homework Homework::hand_out(const fs::path& roster, const fs::path& folder,
                            std::optional<std::uint64_t> secret, std::vector<int> steps) {
  if (fs::exists(folder / kKeyFile)) {
    const Homework earlier = read(folder);
    if ((secret && secret != earlier.secret_) || (!steps.empty() && steps != earlier.steps_)) {
      throw NoVerdict(folder.string() + " holds homework with another seed or other steps");
    }
    secret = earlier.secret_;
    steps = earlier.steps_;
  } else if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw NoVerdict(folder.string() + " holds other things than homework; name a new folder");
  }
  Homework homework(course::read_roster(roster), secret.value_or(random_seed()),
                    steps.empty() ? all_steps() : steps);
  const Json key{{"format", kKeyFormat},
                 {"secret", homework.secret_},
                 {"steps", homework.steps_},
                 {"pools", homework.fingerprint()}};
  write_file(folder / kRosterFile, read_file(roster));
  write_file(folder / kKeyFile, key.dump(2) + '\n');
  fs::permissions(folder / kKeyFile, fs::perms::owner_read | fs::perms::owner_write);
  for (const Share& share : homework.shares_) {
    const fs::path own = folder / "students" / share.folder;
    write_if_missing(own / "README.md", instructions(homework.steps_));
    for (const Drill& drill : share.drills) {
      write_if_missing(own / workbook::file_name(drill.step), drill.source);
    }
  }
  return homework;
}

std::uint64_t Homework::fingerprint() const {
  std::uint64_t sum = 0;
  for (const Share& share : shares_) {
    for (const Drill& drill : share.drills) sum += draw(0, drill.source);
  }
  return sum;
}

std::vector<std::size_t> Homework::authors_of(const course::Submission& submission) const {
  for (const std::string& alias : submission.student.aliases) {
    const std::string stem = course::lower_case(alias.substr(0, alias.find('.')));
    const auto share = std::ranges::find(shares_, stem, &Share::folder);
    if (share != shares_.end()) return {static_cast<std::size_t>(share - shares_.begin())};
  }
  return roster_.find(submission.student);
}

void Homework::require_mend(const course::Submission& submission, const PoolFile& file) const {
  const std::vector<std::size_t> authors = authors_of(submission);
  if (authors.empty()) throw NoVerdict(submission.name + " is nobody on the homework's roster");
  const std::string name = file.path.string();
  const std::string other = name + " is not a small change to the pool that this student was set";
  if (!fs::is_regular_file(file.path) || fs::file_size(file.path) > kLargestPoolFile) {
    throw NoVerdict(other);
  }
  const std::string source = read_file(file.path);
  Tokens mend;
  try {
    mend = tokens_of(source);
  } catch (const NoVerdict& error) {
    throw NoVerdict(fmt::format("{}: {}", name, error.what()));
  }
  const auto which =
      static_cast<std::size_t>(std::ranges::find(steps_, file.step) - steps_.begin());
  int nearest = kFurthestMend + 1;
  for (const std::size_t author : authors) {
    nearest = distance(shares_[author].tokens.at(which), mend, nearest).value_or(nearest);
  }
  if (nearest == 0) throw NoVerdict(name + " is still the pool that was set");
  // Two students' pools may happen to be alike, but then a copy is nearer to its original.
  const auto is_nearer = [&](const Share& share) {
    return distance(share.tokens.at(which), mend, nearest - 1).has_value();
  };
  if (nearest > kFurthestMend || std::ranges::any_of(shares_, is_nearer)) throw NoVerdict(other);
}

}  // namespace poolbook::drill
