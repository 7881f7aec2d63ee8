// Checks variants in workers, until all that are left agree.
#pragma once

#include <cstddef>
#include <map>

#include "algorace/base/progress.h"
#include "algorace/race/check.h"
#include "algorace/race/worker.h"

namespace algorace {

struct Verified {
  std::map<size_t, Counterexample> failures;  // By variant.
  CheckResult survivors;
};

// The reference always takes part, and the problem's other variants do when more voters
// are needed. Throws Error if a generator fails.
Verified Verify(const Worker& worker, CheckJob job, const Progress& progress);

// Throws Error for a fault that is no variant's.
[[noreturn]] void BlameTheProblem(const Worker& worker, const Counterexample& fault);

}  // namespace algorace
