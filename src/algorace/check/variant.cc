#include "algorace/check/variant.h"

#include "absl/strings/str_format.h"
#include "algorace/base/quote.h"
#include "algorace/core/oracle.h"
#include "algorace/judge/reader.h"
#include "algorace/judge/tokens.h"

namespace algorace {
namespace {

constexpr size_t kShrinkTries = 5000;

// A fixed test cannot be left out as lightly as a generated case.
constexpr double kTestSteps = 6e8;

}  // namespace

Checked CheckVariant(const Problem& problem, size_t variant, const std::vector<Trial>& trials,
                     uint64_t seed) {
  const auto affordable = [&](const Case& input) {
    return problem.Steps(variant, input) <= kCheckedSteps;
  };
  size_t tries = 0;
  const auto fails = [&](const Cases& one) {
    return ++tries <= kShrinkTries && affordable(one[0]) && Refute(problem, variant, one[0]);
  };
  Checked checked;
  for (const Trial& trial : trials) {
    for (const Case& input : trial.cases) {
      if (!affordable(input)) {
        ++checked.too_slow;
      } else if (const std::optional<size_t> first = Refute(problem, variant, input)) {
        const Cases small = Shrink(problem, Limits::kAlgorace, {input}, fails);
        const size_t oracle = Refute(problem, variant, small[0]).value_or(*first);
        checked.failure =
            absl::StrFormat("wrong answer, against %s (shrunk from %s, seed %d)\n",
                            problem.variants()[oracle].name, trial.origin, seed) +
            Exhibit("input", problem.Text(small), 4000) +
            ExhibitAnswers(problem.Answer(oracle, small[0]), problem.Answer(variant, small[0]));
        return checked;
      } else {
        ++checked.passed;
      }
    }
  }
  return checked;
}

Checked CheckVariant(const Problem& problem, size_t variant, const std::vector<TestFile>& tests) {
  Checked checked;
  for (const TestFile& test : tests) {
    std::string got;
    try {
      problem.Solve(variant, FromString(test.input), test.path, ToString(got), kTestSteps);
    } catch (const OverCap&) {
      ++checked.too_slow;
      continue;
    }
    if (!SameTokens(got, test.expected)) {
      checked.failure = "wrong answer on " + Printable(test.path.string()) + "\n" +
                        ExhibitAnswers(test.expected, got);
      break;
    }
    ++checked.passed;
  }
  return checked;
}

}  // namespace algorace
