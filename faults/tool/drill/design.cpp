#include "drill/design.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <iterator>
#include <map>
#include <sstream>
#include <string_view>

#include "base/files.hpp"
#include "base/home.hpp"
#include "drill/draw.hpp"

namespace poolbook::drill {
namespace {

namespace fs = std::filesystem;

// A line of a design or a part.
struct Line {
  std::string code;
  std::vector<std::string> words;  // of a directive
  std::vector<std::string> tags;
};
using Files = std::map<std::string, std::vector<Line>>;

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream in(text);
  return {std::istream_iterator<std::string>(in), {}};
}

std::vector<std::string> split(const std::string& text, std::string_view by) {
  std::vector<std::string> pieces;
  std::size_t from = 0;
  for (std::size_t to; (to = text.find(by, from)) != std::string::npos; from = to + by.size()) {
    pieces.push_back(text.substr(from, to - from));
  }
  pieces.push_back(text.substr(from));
  return pieces;
}

Files read_all(const char* folder, const char* extension) {
  Files files;
  for (const fs::path& file : fs::directory_iterator(shared("faults") / "tool/drill" / folder)) {
    if (file.extension() != extension) continue;
    std::vector<Line>& lines = files[file.stem()];
    for (const std::string& text : lines_of(read_file(file))) {
      if (text.starts_with("# ")) continue;
      const std::vector<std::string> halves = split(text + "//@", "//@");
      Line line{halves[0], words_of(halves[0]), words_of(halves[1])};
      line.code.erase(line.code.find_last_not_of(' ') + 1);
      if (!line.words.empty() && !line.words[0].starts_with('%')) line.words.clear();
      lines.push_back(std::move(line));
    }
  }
  return files;
}

const Files& design_files() {
  static const Files files = read_all("designs", ".design");
  return files;
}

const Files& part_files() {
  static const Files files = read_all("parts", ".part");
  return files;
}

bool is_coin(const std::string& tag) { return std::isupper(static_cast<unsigned char>(tag[1])); }

class Writer {
 public:
  Writer(std::uint64_t seed, std::string mistake) : seed_(seed), mistake_(std::move(mistake)) {}

  Written write(const std::vector<Line>& design) {
    follow(design, "");
    written_.step = std::stoi(words_.at("step"));
    if (only_omits_) std::ranges::copy(beside_gaps_, std::back_inserter(written_.fair));
    std::ranges::set_intersection(changed_, blamed_,
                                  std::inserter(written_.sites, written_.sites.end()));
    for (const std::string& mistake : ruled_out_) written_.sites.erase(mistake);
    return written_;
  }

 private:
  bool side(const std::string& coin) {
    return coins_.try_emplace(coin, draw(seed_, coin) % 2 == 0).first->second;
  }

  bool coins_allow(const Line& line) {
    return std::ranges::all_of(line.tags, [&](const std::string& tag) {
      return !is_coin(tag) || side(tag.substr(1)) == (tag[0] == '+');
    });
  }

  void follow(const std::vector<Line>& lines, const std::string& indent) {
    std::vector<bool> open;  // for each %if around this line, whether its branch is taken
    for (const Line& line : lines) {
      const std::string_view directive = line.words.empty() ? std::string_view() : line.words[0];
      if (directive == "%if") {
        open.push_back(side(line.words.at(1)));
      } else if (directive == "%else") {
        open.back().flip();
      } else if (directive == "%end") {
        open.pop_back();
      } else if (std::ranges::count(open, false) > 0) {
        continue;
      } else if (!coins_allow(line)) {
        rule_out_what_brings(line);
      } else {
        directive.empty() ? add(line, indent) : obey(line, indent);
      }
    }
  }

  // Without one of its lines, a mistake would be another one than its sentence says.
  void rule_out_what_brings(const Line& line) {
    for (const std::string& tag : line.tags) {
      if (tag[0] == '+' && !is_coin(tag)) ruled_out_.insert(tag.substr(1));
    }
  }

  void obey(const Line& line, const std::string& indent) {
    const std::string& name = line.words.at(1);
    if (line.words[0] == "%use") {
      follow(part_files().at(name), indent + line.code.substr(0, line.code.find('%')));
    } else if (line.words[0] == "%let") {
      const std::string options = line.code.substr(line.words[0].size() + name.size() + 2);
      words_[name] = pick(split(options, " ~ "), seed_, name);
    } else {
      for (const std::string& coin : line.words) coins_[coin.substr(1)] = coin[0] == '+';
    }
  }

  void add(const Line& line, const std::string& indent) {
    bool only_if_planted = false;
    char role = ' ';
    for (const std::string& tag : line.tags) {
      if (is_coin(tag)) continue;
      const std::string name = tag.substr(1);
      if (tag[0] == '+' || tag[0] == '*') only_if_planted = true;
      if (tag[0] == '+' || tag[0] == '-') changed_.insert(name);
      if (tag[0] == '+' || tag[0] == '!') blamed_.insert(name);
      if (name == mistake_) role = tag[0];
    }
    if (role == '-') beside_gaps_.insert(beside_gaps_.end(), {lines_, lines_ + 1});
    if (role == '+') only_omits_ = false;
    if (role == '-' || (only_if_planted && role != '+' && role != '*')) return;
    if (line.code.empty() && written_.source.empty()) return;
    written_.source += (line.code.empty() ? "" : indent + spelled(line.code)) + '\n';
    ++lines_;
    if (role == '+' || role == '!') written_.blamed.push_back(lines_);
    if (role == '*' || role == '?') written_.fair.push_back(lines_);
  }

  std::string spelled(const std::string& code) const {
    std::string text;
    bool is_choice = false;
    for (const std::string& piece : split(code, "`")) {
      text += is_choice ? pick(split(piece, "~"), seed_, piece) : piece;
      is_choice = !is_choice;
    }
    for (std::size_t at; (at = text.find('$')) != std::string::npos;) {
      std::size_t end = at + 1;
      while (std::isalnum(static_cast<unsigned char>(text[end])) != 0 || text[end] == '_') ++end;
      text.replace(at, end - at, word(text.substr(at + 1, end - at - 1)));
    }
    return text;
  }

  std::string word(const std::string& name) const {
    if (!name.ends_with('_')) return words_.at(name);
    return fmt::format(fmt::runtime(words_.at("member")), word(name.substr(0, name.size() - 1)));
  }

  const std::uint64_t seed_;
  const std::string mistake_;
  std::map<std::string, bool> coins_;
  std::map<std::string, std::string> words_;
  std::set<std::string> changed_;
  std::set<std::string> blamed_;
  std::set<std::string> ruled_out_;
  Written written_;
  int lines_ = 0;
  bool only_omits_ = true;
  std::vector<int> beside_gaps_;
};

}  // namespace

const std::vector<std::string>& designs() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all;
    for (const auto& [name, lines] : design_files()) all.push_back(name);
    return all;
  }();
  return names;
}

Written write(const std::string& design, std::uint64_t seed, const std::string& mistake) {
  return Writer(seed, mistake).write(design_files().at(design));
}

}  // namespace poolbook::drill
