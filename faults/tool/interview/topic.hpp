/// @file
/// What the interviewer can ask. Each topic is data: its words, the interface that it needs, and
/// the faults that an answer must survive.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/recognised.hpp"
#include "protocol/steps.hpp"

/// `poolbook interview`: an interviewer that runs your code.
namespace poolbook::interview {

/// Something that a candidate may ask before writing.
struct Clarification {
  std::string_view question;  ///< The candidate's.
  std::string_view reply;     ///< The interviewer's.
};

/// How to find the code that a topic is about. By default it is a pool in its author's own shape.
struct Subject {
  int step = kOwnShape;              ///< Its interface.
  std::string_view class_name = {};  ///< For an interface that is fixed: its adapter's name for it.
  std::string_view acquire = {};     ///< The call that lends, if the question names it.
  std::string_view release = {};     ///< The call that takes back, likewise.
};

/// One question.
struct Topic {
  std::string_view name;      ///< As on the command line, and of its file in answers/.
  std::string_view title;     ///< In a list.
  std::string_view question;  ///< As it is asked. It states all that an answer is held to.
  std::string_view request;   ///< What to say when the interface is missing or uncertain.
  std::string_view calls;     ///< That interface, in C++.
  /// Whether a pool in its own shape has that interface. Null: any has.
  bool (*fits)(const Recognised&) = nullptr;
  std::vector<std::string> faults;  ///< Required, as far as they can happen to the answer.
  std::string_view idea;            ///< The hint, and the lesson of a bug whose cause is unknown.
  std::string_view aloud;           ///< What to say once it holds.
  std::vector<Clarification> clarifications = {};  ///< A follow-up has the opening's.
  Subject subject = {};                            ///< How to find the answer.
};

/// The first question: a blocking pool.
const Topic& opening();
/// The follow-ups to that, in the order in which a mock asks them.
std::span<const Topic> follow_ups();
/// The problems that are no connection pool, and have its shape.
std::span<const Topic> related_problems();

/// Whether `topic` is one of follow_ups().
bool is_follow_up(const Topic& topic);
/// The one of `topics` that is called `name`. Throws NoVerdict, listing them, if there is none.
const Topic& topic_called(std::string_view name, std::span<const Topic> topics);
/// The reference answer: a file or, for a follow-up, the diff from the answer to the opening.
std::string answer_to(const Topic& topic);

}  // namespace poolbook::interview
