#include "algorace/core/pool.h"

#include "absl/strings/str_format.h"
#include "algorace/core/random.h"

namespace algorace {
namespace {

constexpr size_t kMostCases = size_t{1} << 15;
constexpr double kShareSteps = 1e8;
constexpr double kMostTimedSteps = 6e8;  // Every baseline gets to the limits.

}  // namespace

std::string Pool::BenchmarkName(std::string_view contender) const {
  return absl::StrFormat("%s/%s/%s/%d", problem->info().name, contender,
                         problem->workloads()[workload].name, size);
}

Cases Pool::Make() const {
  Random random(seed);
  Cases cases;
  for (size_t made = 0; made < items && cases.size() < kMostCases;) {
    cases.push_back(problem->Generate(workload, size, Limits::kAlgorace, random));
    made += problem->Items(cases.back());
  }
  return cases;
}

Case Pool::First() const {
  Random random(seed);
  return problem->Generate(workload, size, Limits::kAlgorace, random);
}

std::string SkipReason(const Problem& problem, size_t variant, const Case& first) {
  const double steps = problem.Steps(variant, first);
  if (steps <= kMostTimedSteps) return "";
  return absl::StrFormat("%s (%.0e steps)",
                         steps > kWorkCap ? "past its work cap" : "too slow to time", steps);
}

Share ShareOf(const Problem& problem, size_t variant, std::span<const Case> cases) {
  Share share;
  for (const Case& input : cases) {
    const double steps = share.steps + problem.Steps(variant, input);
    if (share.cases > 0 && steps > kShareSteps) break;
    share = {share.cases + 1, share.items + static_cast<double>(problem.Items(input)), steps};
  }
  return share;
}

}  // namespace algorace
