// Checks variants in workers, until all that are left agree.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "algorace/base/progress.h"
#include "algorace/race/check.h"
#include "algorace/race/worker.h"

namespace algorace {

struct Verified {
  std::map<size_t, Failure> failures;  // By variant.
  CheckResult survivors;
};

// The reference always takes part, and the problem's other variants do when they are needed as
// witnesses. Throws Error if a generator fails.
Verified Verify(const Worker& worker, CheckJob job, const Progress& progress);

// The counterexample, with the command that repeats it.
std::string Counterexample(const Worker& worker, const Failure& failure, uint64_t seed);

// Throws Error for a fault that is no variant's.
[[noreturn]] void BlameTheProblem(const Worker& worker, const Failure& fault);

}  // namespace algorace
