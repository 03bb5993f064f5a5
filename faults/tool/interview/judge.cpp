#include "interview/judge.hpp"

#include <algorithm>

#include "driver/run.hpp"
#include "report/check_text.hpp"

namespace poolbook::interview {
namespace {

PoolFile as_subject(const std::filesystem::path& path, const Subject& subject) {
  PoolFile file{path, subject.step, std::string(subject.class_name)};
  file.own.acquire = subject.acquire;
  file.own.release = subject.release;
  if (subject.step != kOwnShape) file.own.defines = {"POOLBOOK_CHECKING"};  // for poolbook::Object
  return file;
}

Judgement judge_compiled(const CompiledPool& pool, const std::vector<const Topic*>& topics) {
  Request request;
  for (const Topic* topic : topics) {
    if (topic->fits != nullptr && !topic->fits(pool.recognised.value())) return {.unmet = topic};
    for (const std::string& fault : topic->faults) {
      const bool can_happen = !find_fault(fault)->stories_for(pool.capabilities()).empty();
      if (can_happen && std::ranges::count(request.only, fault) == 0) request.only.push_back(fault);
    }
  }
  request.require = request.only;
  Judgement judgement{.report = run(pool.file, request)};
  if (const Break* failure = report::first_failure(judgement.report)) judgement.failure = *failure;
  return judgement;
}

}  // namespace

Judgement judge(const std::filesystem::path& file, const std::vector<const Topic*>& topics) {
  try {
    return judge_compiled(compile(as_subject(file, topics.front()->subject)), topics);
  } catch (const Misfit&) {
    return {.unmet = topics.front()};
  } catch (const Question& question) {
    // What follows the question is advice on flags, which an interview does not have.
    const std::string text = question.what();
    const auto latest = std::ranges::find_if(topics.rbegin(), topics.rend(),
                                             [](const Topic* one) { return !one->calls.empty(); });
    return {.unmet = *latest, .doubt = text.substr(0, text.find('?') + 1)};
  }
}

}  // namespace poolbook::interview
