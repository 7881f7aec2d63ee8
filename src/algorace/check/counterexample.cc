#include "algorace/check/counterexample.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "algorace/base/evidence.h"
#include "algorace/check/check.h"
#include "algorace/check/shrink.h"
#include "algorace/os/process.h"

namespace algorace {
namespace {

constexpr size_t kLineBytes = 80;  // A longer answer is shown around its first difference.
constexpr size_t kShownInputBytes = 1000;
constexpr double kShrinkSeconds = 10;  // Stops variants too slow to use up the attempts.

void ShrinkWrongAnswer(const Problem& problem, const Drawn& drawn, const ExplainJob& job,
                       Counterexample& found, Activity& activity, const OnSmaller& so_far) {
  const Problem::Variant& judge = problem.variants[found.against];
  const Problem::Variant& culprit = problem.variants[found.variant];
  const double deadline = Now() + kShrinkSeconds;
  const std::string before = problem.show_input(drawn.input);
  Case least = drawn.input;
  Shrink(problem, found.origin, drawn, [&](const std::function<Case()>& make) {
    const size_t attempt = ++activity.origin.index;
    if (attempt > job.attempts || job.fatal.contains(attempt) || Now() > deadline) return false;
    activity.Enter(found.variant);
    try {
      const Case input = make();
      for (const Problem::Variant* variant : {&judge, &culprit}) {
        if (!input || (variant->steps && variant->steps(input) > kCheckedSteps)) return false;
      }
      if (!DescribeMismatch(problem, input, judge.answer(input), culprit.answer(input),
                            found.failure))
        return false;
      least = input;
      found.shrunk = true;
      if (so_far) so_far(found);
      return true;
    } catch (const std::exception&) {
      return false;
    }
  });
  found.shrunk = problem.show_input(least) != before;
  // Smaller draws can break a precondition that random ones keep, so the original is shown too.
  if (found.shrunk && !problem.shrink) found.failure.evidence += Evidence("before", before);
}

// Tells the user what to do if a variant that fails on a pattern is in fact correct.
std::string AdviseOnPattern(const std::string& pattern, Failure::Kind kind) {
  constexpr size_t kWholeText = 600;
  std::string advice = absl::StrFormat(
      "Your generator can make this input. If it breaks a precondition, add\n"
      "--skip-pattern %1$s, or call race.SkipPattern(\"%1$s\"). \"all\" skips every pattern.",
      pattern);
  if (kind == Failure::kWrong)
    advice +=
        "\nIf both answers are right, as on a tie, compare them with race.Equal().\n"
        "Rounding errors near zero need an absolute race.Tolerance().";
  return Evidence("pattern", advice, kWholeText);
}

}  // namespace

bool DescribeMismatch(const Problem& problem, const Case& input, const detail::Answer& expected,
                      const detail::Answer& got, Failure& failure) {
  detail::Mismatch mismatch;
  if (!problem.differ(input, expected, got, problem.tolerance, mismatch)) return false;
  std::string wanted = problem.show_answer(expected);
  std::string given = problem.show_answer(got);
  if (std::max(wanted.size(), given.size()) > kLineBytes && !mismatch.around_expected.empty()) {
    wanted = mismatch.around_expected;
    given = mismatch.around_got;
  }
  failure.evidence = Evidence("input", problem.show_input(input), kShownInputBytes) +
                     AnswerEvidence(wanted, given, mismatch);
  if (wanted == given && mismatch.expected == mismatch.got) {
    failure.evidence +=
        Evidence("hint",
                 "The answers print the same, but differ under ==. Iterators are compared by\n"
                 "position, and Tolerance() does not apply inside every type. Use Equal().");
  }
  return true;
}

Counterexample Explain(const Problem& problem, const ExplainJob& job, Activity& activity,
                       const OnSmaller& so_far) {
  Counterexample found = job.found;
  const Drawn drawn = Recreate(problem, found.origin, job.seed);
  if (found.failure.kind == Failure::kWrong) {
    ShrinkWrongAnswer(problem, drawn, job, found, activity, so_far);
  } else {
    found.failure.evidence = Evidence("input", problem.show_input(drawn.input), kShownInputBytes);
  }
  return found;
}

Failure Locate(const Problem& problem, const Counterexample& found, uint64_t seed) {
  const Origin& origin = found.origin;
  Failure failure = found.failure;
  if (failure.kind == Failure::kWrong) failure.detail = problem.variants[found.against].name;
  failure.where = found.shrunk ? "shrunk from " : "on ";
  failure.selectors = {{"--variant", problem.variants[found.variant].name}};
  if (origin.kind == Origin::kFixed) {
    failure.where += problem.fixed[origin.source].name;
  } else {
    const std::string workload = WorkloadNames(problem)[origin.source];
    absl::StrAppend(&failure.where, workload, " at size ", origin.size);
    failure.selectors.push_back(
        {"--workload", origin.source > 0 ? std::optional(workload) : std::nullopt});
    failure.selectors.push_back({"--size", absl::StrCat(origin.size)});
  }
  if (origin.kind != Origin::kFixed && origin.source >= problem.workloads.size())
    failure.evidence += AdviseOnPattern(PatternOf(problem, origin.source), failure.kind);
  absl::StrAppend(&failure.where, ", seed ", seed);
  failure.selectors.push_back({"--seed", absl::StrCat(seed)});
  return failure;
}

}  // namespace algorace
