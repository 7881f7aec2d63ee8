#include "algorace/subjects/function/verify.h"

#include <cmath>
#include <set>
#include <utility>

#include "absl/strings/str_format.h"
#include "algorace/base/quote.h"

namespace algorace {
namespace {

// A variant that writes out of bounds may crash whatever runs next. So after a crash each suspect
// runs alone, starting with what was running: a variant, or else only the generators.
Counterexample FindCulprit(const Worker& worker, const CheckJob& job, Counterexample fault) {
  std::vector<size_t> suspects = job.variants;
  std::erase(suspects, fault.variant);
  suspects.insert(suspects.begin(), fault.variant);
  for (const size_t suspect : suspects) {
    CheckJob alone = job;
    alone.variants = suspect == kNoIndex ? std::vector<size_t>() : std::vector{suspect};
    alone.more_voters = false;
    if (std::optional<Counterexample> again = worker.Check(alone).fault) {
      again->variant = suspect;
      return *again;
    }
  }
  fault.failure.hint =
      "It fails only with the other variants, so one of them may be the cause. Try the sanitizers.";
  return fault;
}

}  // namespace

Verified Verify(const Worker& worker, CheckJob job, Verified verified,
                std::function<void()> until_alone) {
  // A call may be predicted to take only a fraction of the timeout, so that a poor prediction is
  // not mistaken for a hang. A screen makes many calls, and allows still less.
  constexpr int kTimeoutMargin = 5;
  constexpr double kMostScreenedCallSeconds = 0.1;
  const size_t count = worker.problem.variants.size();
  const std::vector<size_t> wanted = job.variants;
  std::set<size_t> called(job.variants.begin(), job.variants.end());
  called.insert(kReference);
  job.most_seconds =
      std::min(worker.timeout / kTimeoutMargin, job.screen ? kMostScreenedCallSeconds : INFINITY);
  while (true) {
    const auto sound = [&](size_t variant) { return !verified.failures.contains(variant); };
    job.variants.clear();
    if (std::ranges::any_of(wanted, sound))
      std::ranges::copy_if(called, std::back_inserter(job.variants), sound);
    job.more_voters = called.size() < count;
    Reply<CheckResult> reply = worker.Check(job);
    const Failure::Kind kind = reply.fault ? reply.fault->failure.kind : Failure::kNone;
    if (until_alone && (reply.fault || !reply.value.failures.empty())) {
      std::exchange(until_alone, {})();
      if (kind != Failure::kHung) continue;
    }
    if (reply.fault && kind != Failure::kHung && kind != Failure::kThrew)
      reply.fault = FindCulprit(worker, job, *reply.fault);
    if (reply.fault && job.screen && reply.fault->origin.source != kNoIndex &&
        reply.fault->variant == kNoIndex) {
      for (const size_t workload : WithPatterns(worker.problem, reply.fault->origin.source))
        std::erase(job.workloads, workload);
      verified.left_out.push_back(*reply.fault);
      continue;
    }
    if (reply.fault && reply.fault->variant == kNoIndex) ThrowGeneratorFault(worker, *reply.fault);
    if (reply.fault) reply.value.failures = {*reply.fault};

    for (const Counterexample& failure : reply.value.failures) {
      verified.failures[failure.variant] = worker.Explain(failure, job.seed);
    }
    for (size_t variant = 0; reply.value.needs_voters && variant < count; ++variant) {
      called.insert(variant);
    }
    if (reply.value.failures.empty() && !reply.value.needs_voters) {
      verified.survivors = reply.value;
      return verified;
    }
  }
}

void ThrowGeneratorFault(const Worker& worker, const Counterexample& fault) {
  const Problem& problem = worker.problem;
  const Origin& origin = fault.origin;
  const std::string what = origin.source == kNoIndex
                               ? "the program, when started again as a worker,"
                           : origin.kind == Origin::kFixed
                               ? "making the cases " + Quote(problem.fixed[origin.source].name)
                               : absl::StrFormat("at size %d, the generator of %s", origin.size,
                                                 Quote(WorkloadNames(problem)[origin.source]));
  throw Error(what + " " + Summary(fault.failure));
}

}  // namespace algorace
