#include "algorace/check/repeats.h"

#include <algorithm>
#include <cmath>

namespace algorace {

void RequireOwnInputs(const Problem& problem, const std::vector<size_t>& variants,
                      const std::function<Case()>& make, Activity& activity) {
  // An answer may point into its input, so the input is kept alive with it.
  struct Answered {
    Case input;
    detail::Answer answer;
  };
  const auto ask = [&](size_t variant, Case input = nullptr) {
    activity.Enter(kNoIndex);
    if (!input) input = make();
    activity.Enter(variant);
    return Answered{input, problem.variants[variant].answer(input)};
  };
  const auto differ = [&](const Answered& one, const Answered& other) {
    detail::Mismatch mismatch;
    return problem.differ(one.input, one.answer, other.answer, problem.tolerance, mismatch);
  };
  for (const size_t reader : variants) {
    const Answered untouched = ask(reader);
    const Answered before = ask(reader);
    if (differ(untouched, before)) continue;  // The generator or the variant is not deterministic.
    for (const size_t writer : variants) {
      if (writer == reader) continue;
      ask(writer, before.input);
      if (!differ(untouched, ask(reader, before.input)) || differ(untouched, ask(reader))) continue;
      throw detail::Misuse(
          problem.variants[writer].name +
          " changed the input that all variants share: " + problem.variants[reader].name +
          " gives a different answer after it has run. Copies of the input must not share a "
          "buffer, so hold the "
          "data by value, or give it a copy constructor that copies the data");
    }
  }
}

double CachingSpeedup(const std::function<double()>& trial) {
  constexpr double kLeastRecall = 3;  // A cache or a branch predictor seldom gives that much.
  constexpr int kTrials = 3;
  double factor = INFINITY;
  for (int trials = 0; trials < kTrials && factor >= kLeastRecall; ++trials)
    factor = std::min(factor, trial());
  return factor >= kLeastRecall ? factor : 0;
}

}  // namespace algorace
