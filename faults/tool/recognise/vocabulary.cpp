#include "recognise/vocabulary.hpp"

#include <algorithm>
#include <cctype>

namespace poolbook::recognise {
namespace {

bool is_listed(const std::string& word, std::string_view list) {
  return (' ' + std::string(list) + ' ').find(' ' + word + ' ') != std::string::npos;
}

}  // namespace

Words::Words(std::string_view name) {
  const auto is_upper = [&](std::size_t at) {
    return std::isupper(static_cast<unsigned char>(name[at])) != 0;
  };
  const auto is_lower = [&](std::size_t at) {
    return at < name.size() && std::islower(static_cast<unsigned char>(name[at])) != 0;
  };
  bool in_word = false;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const bool letter = is_upper(at) || is_lower(at);
    if (letter && (!in_word || (is_upper(at) && (is_lower(at - 1) || is_lower(at + 1)))))
      words_.emplace_back();
    if (letter) words_.back() += static_cast<char>(std::tolower(name[at]));
    in_word = letter;
  }
}

bool Words::any(std::string_view list) const {
  return std::ranges::any_of(words_,
                             [&](const std::string& word) { return is_listed(word, list); });
}

bool Words::only(std::string_view list) const {
  return std::ranges::all_of(words_,
                             [&](const std::string& word) { return is_listed(word, list); });
}

long long per_second(std::string_view name) {
  const Words words(name);
  if (words.any("ms msec msecs milli millis millisec milliseconds")) return 1000;
  if (words.any("us usec usecs micros microseconds")) return 1'000'000;
  return words.any("s sec secs second seconds") ? 1 : 0;
}

Role role_of(const Slot& slot) {
  const Words words(slot.name);
  const bool waits = words.any("timeout wait patience") || (words.any("time") && words.any("out"));
  if (slot.type.is_duration() || waits || per_second(slot.name) != 0 ||
      words.any("time interval period ttl age lifetime life delay expiry")) {
    const bool for_something_else = words.any(
        "idle life lifetime connect query read write socket validation keep leak shutdown close "
        "drain lease retry grow");
    return waits && !for_something_else ? Role::timeout : Role::period;
  }
  if (words.any("waiters waiting queue pending uses use usage reuse reuses")) return Role::plenty;
  if (words.any("overflow extra burst")) return Role::nothing;
  if (words.any(
          "port bytes byte length len align alignment retries retry attempts id seed version"))
    return Role::other;
  if (words.any("size") &&
      words.any("buffer buf block chunk slab object obj element elem item page frame batch"))
    return Role::other;
  if (words.any(
          "min minimum init initial core warm prewarm prefill prealloc preallocate low start"))
    return Role::minimum;
  if (words.any("max maximum maxsize maxconn limit cap peak")) return Role::limit;
  const bool counts = words.any(
      "size sz capacity count cnt n num number total poolsize conn conns connections slots objects "
      "blocks buffers workers");
  return counts ? Role::size : Role::unknown;
}

Fit as_acquire(std::string_view name) {
  const Words words(name);
  if (words.any("operator instance stats statistics size count num config options mutex name "
                "capacity metrics status state snapshot is has peek"))
    return Fit::no;
  if (words.any("acquire aquire borrow checkout lease obtain rent lend loan claim") ||
      (words.any("check") && words.any("out")))
    return Fit::surely;
  if (words.any(
          "get take alloc allocate malloc request pop fetch grab pull reserve retrieve dequeue"))
    return Fit::probably;
  return Fit::possibly;
}

Fit as_release(std::string_view name) {
  const Words words(name);
  if (words.any(
          "operator discard invalidate remove evict mark broken bad is owns contains validate set"))
    return Fit::no;
  if (words.any("release return checkin give giveback back recycle put free dealloc deallocate "
                "reclaim restore") ||
      (words.any("check") && words.any("in")))
    return Fit::surely;
  return words.any("push enqueue destroy dispose delete close") ? Fit::probably : Fit::possibly;
}

}  // namespace poolbook::recognise
