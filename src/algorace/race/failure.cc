#include "algorace/race/failure.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "algorace/base/exhibit.h"
#include "algorace/os/process.h"
#include "algorace/race/check.h"

namespace algorace {
namespace {

constexpr size_t kScreen = 1000;       // Bytes of an input that are shown.
constexpr size_t kShrinkTries = 5000;  // Counted, so that shrinking repeats exactly.
constexpr double kShrinkSeconds = 10;  // For variants too slow to use up the tries.

void Shrink(const Problem& problem, Case input, Failure& failure, Activity& activity) {
  const Problem::Variant& judge = problem.variants[failure.against];
  const Problem::Variant& culprit = problem.variants[failure.variant];
  const double deadline = Now() + kShrinkSeconds;
  size_t tries = 0;
  const auto adopt = [&](const Case& smaller) {
    if (++tries > kShrinkTries || Now() > deadline) return false;
    for (const Problem::Variant* variant : {&judge, &culprit}) {
      if (variant->steps && variant->steps(smaller) > kCheckedSteps) return false;
    }
    activity.Enter(failure.variant);
    if (!Confront(problem, smaller, judge.answer(smaller), culprit.answer(smaller), failure)) {
      return false;
    }
    input = smaller;
    return failure.shrunk = true;
  };
  while (std::ranges::any_of(problem.shrink(input), adopt)) {
  }
}

}  // namespace

bool Confront(const Problem& problem, const Case& input, const detail::Answer& expected,
              const detail::Answer& got, Failure& failure) {
  detail::Mismatch mismatch;
  if (!problem.differ(expected, got, problem.tolerance, mismatch)) return false;
  failure.input = problem.show_input(input).substr(0, 2 * kScreen);
  failure.expected = problem.show_answer(expected).substr(0, kScreen);
  failure.got = problem.show_answer(got).substr(0, kScreen);
  failure.mismatch = mismatch;
  return true;
}

Failure Explain(const Problem& problem, Failure failure, uint64_t seed, Activity& activity) {
  const Case input = Recreate(problem, failure.origin, seed);
  if (!failure.wrong()) {
    failure.input = problem.show_input(input).substr(0, 2 * kScreen);
  } else if (problem.shrink) {
    Shrink(problem, input, failure, activity);
  }
  return failure;
}

std::string Describe(const Problem& problem, const Failure& failure, uint64_t seed) {
  const Origin& origin = failure.origin;
  std::string text = absl::StrFormat(
      "%s (%s %s, seed %d)\n",
      failure.wrong() ? "wrong answer, against " + problem.variants[failure.against].name
                      : failure.cause,
      failure.shrunk ? "shrunk from" : "on",
      origin.kind == Origin::kFixed
          ? problem.fixed[origin.source].name
          : absl::StrCat(problem.workloads[origin.source].name, " at size ", origin.size),
      seed);
  text += Exhibit("input", failure.input, kScreen);
  if (failure.wrong()) {
    text += Exhibit("expected", failure.expected, 400) + Exhibit("got", failure.got, 400);
  }
  // Short answers show by themselves where they differ.
  const detail::Mismatch& mismatch = failure.mismatch;
  if (!mismatch.path.empty() && std::max(failure.expected.size(), failure.got.size()) > 60) {
    text += Exhibit("first at", absl::StrFormat("%s: expected %s, got %s", mismatch.path,
                                                mismatch.expected, mismatch.got));
  }
  if (!failure.errors.empty()) text += Exhibit("stderr", failure.errors, 600);
  if (failure.wrong() && failure.expected == failure.got && mismatch.expected == mismatch.got) {
    text += Exhibit("hint",
                    "They print alike, but == tells them apart. It sees iterators as places, and\n"
                    "Tolerance cannot reach into every type; Equal() can.");
  }
  return failure.hint.empty() ? text : text + Exhibit("hint", failure.hint);
}

}  // namespace algorace
