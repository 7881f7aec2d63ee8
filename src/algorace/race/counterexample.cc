#include "algorace/race/counterexample.h"

#include "absl/strings/str_cat.h"
#include "algorace/base/exhibit.h"
#include "algorace/os/process.h"
#include "algorace/race/check.h"

namespace algorace {
namespace {

constexpr size_t kScreen = 1000;       // Bytes of an input that are shown.
constexpr size_t kShrinkTries = 5000;  // Counted, so that shrinking repeats exactly.
constexpr double kShrinkSeconds = 10;  // For variants too slow to use up the tries.

void Shrink(const Problem& problem, Case input, Counterexample& found, Activity& activity) {
  const Problem::Variant& judge = problem.variants[found.against];
  const Problem::Variant& culprit = problem.variants[found.variant];
  const double deadline = Now() + kShrinkSeconds;
  size_t tries = 0;
  const auto adopt = [&](const Case& smaller) {
    if (++tries > kShrinkTries || Now() > deadline) return false;
    for (const Problem::Variant* variant : {&judge, &culprit}) {
      if (variant->steps && variant->steps(smaller) > kCheckedSteps) return false;
    }
    activity.Enter(found.variant);
    if (!Confront(problem, smaller, judge.answer(smaller), culprit.answer(smaller), found.failure))
      return false;
    input = smaller;
    return found.shrunk = true;
  };
  while (std::ranges::any_of(problem.shrink(input), adopt)) {
  }
}

}  // namespace

bool Confront(const Problem& problem, const Case& input, const detail::Answer& expected,
              const detail::Answer& got, Failure& failure) {
  detail::Mismatch mismatch;
  if (!problem.differ(expected, got, problem.tolerance, mismatch)) return false;
  const std::string wanted = problem.show_answer(expected);
  const std::string given = problem.show_answer(got);
  failure.evidence = Exhibit("input", problem.show_input(input), kScreen) +
                     ExhibitAnswers(wanted, given, mismatch);
  if (wanted == given && mismatch.expected == mismatch.got) {
    failure.evidence +=
        Exhibit("hint",
                "They print alike, but == tells them apart. It sees iterators as places, and\n"
                "Tolerance cannot reach into every type; Equal() can.");
  }
  return true;
}

Counterexample Explain(const Problem& problem, Counterexample found, uint64_t seed,
                       Activity& activity) {
  const Case input = Recreate(problem, found.origin, seed);
  if (found.failure.kind != Failure::kWrong) {
    found.failure.evidence = Exhibit("input", problem.show_input(input), kScreen);
  } else if (problem.shrink) {
    Shrink(problem, input, found, activity);
  }
  return found;
}

Failure Locate(const Problem& problem, const Counterexample& found, uint64_t seed) {
  const Origin& origin = found.origin;
  Failure failure = found.failure;
  if (failure.kind == Failure::kWrong) failure.detail = problem.variants[found.against].name;
  failure.where = found.shrunk ? "shrunk from " : "on ";
  failure.narrower = {{"--variant", problem.variants[found.variant].name}};
  if (origin.kind == Origin::kFixed) {
    failure.where += problem.fixed[origin.source].name;
  } else {
    const std::string& workload = problem.workloads[origin.source].name;
    absl::StrAppend(&failure.where, workload, " at size ", origin.size);
    failure.narrower.push_back(
        {"--workload", origin.source > 0 ? std::optional(workload) : std::nullopt});
    failure.narrower.push_back({"--size", absl::StrCat(origin.size)});
  }
  absl::StrAppend(&failure.where, ", seed ", seed);
  failure.narrower.push_back({"--seed", absl::StrCat(seed)});
  return failure;
}

}  // namespace algorace
