#include "algorace/subjects/function/screen.h"

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/base/decimal.h"
#include "algorace/base/evidence.h"

namespace algorace {

Screened Screen(const Worker& worker, const CheckJob& job, const Verified& verified,
                const std::set<size_t>& skipped) {
  constexpr size_t kExampleBytes = 72;
  const Problem& problem = worker.problem;
  CheckJob screen = {.variants = job.variants,
                     .sizes = job.sizes,
                     .seed = job.seed,
                     .most_steps = job.most_steps,
                     .screen = true};
  for (size_t plain = 0; plain < problem.workloads.size(); ++plain)
    std::ranges::copy(WithPatterns(problem, plain), std::back_inserter(screen.workloads));
  std::erase_if(screen.workloads, [&](size_t workload) { return skipped.contains(workload); });
  const Verified found = Verify(worker, screen, {verified.failures});

  const std::vector<std::string> names = WorkloadNames(problem);
  Screened screened = {found.failures};
  for (const auto& [variant, blowup] : found.survivors.blowups) {
    const Invocation repeat = worker.invocation.With({{"--variant", problem.variants[variant].name},
                                                      {"--workload", names[blowup.workload]},
                                                      {"--size", absl::StrCat(blowup.size)}});
    screened.blowups[variant] = absl::StrFormat(
        "is %.0fx slower on %s at %d\n%s%s", RoundToSignificant(blowup.factor, 2),
        names[blowup.workload], blowup.size, Evidence("input", blowup.example, kExampleBytes),
        Evidence("repeat", repeat.Line(), 4000));
  }
  std::map<std::string, std::vector<std::string>> by_cause;
  for (const Counterexample& fault : found.left_out) {
    const size_t source = fault.origin.source;
    for (const size_t workload : WithPatterns(problem, source)) screened.left_out.insert(workload);
    Failure failure = fault.failure;
    if (failure.kind == Failure::kHung) failure.amount = worker.timeout;
    by_cause[Summary(failure)].push_back(
        absl::StrFormat("%s%s (size %d)", source < problem.workloads.size() ? "all of " : "",
                        names[source], fault.origin.size));
  }
  for (const auto& [cause, workloads] : by_cause) {
    screened.notes.push_back(absl::StrFormat("Patterns left out: %s. There the generator %s.",
                                             absl::StrJoin(workloads, ", "), cause));
  }
  return screened;
}

}  // namespace algorace
