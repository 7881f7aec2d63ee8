// Checks variants in workers, until all that are left agree.
#pragma once

#include <cstddef>
#include <map>

#include "algorace/base/progress.h"
#include "algorace/check/check.h"
#include "algorace/subjects/function/worker.h"

namespace algorace {

struct Verified {
  std::map<size_t, Counterexample> failures{};  // By variant.
  CheckResult survivors{};
  std::vector<Counterexample> left_out{};  // Where a screen's generator fails.
};

// The reference always takes part, and the problem's other variants do when more voters
// are needed. Those that have failed in `verified` stay out. Throws Error if a generator fails.
// If others are running the variants too, a failure counts only when it comes again after
// `until_alone`.
Verified Verify(const Worker& worker, CheckJob job, const Progress& progress,
                Verified verified = {}, std::function<void()> until_alone = {});

// Throws Error for a fault that is no variant's.
[[noreturn]] void BlameTheProblem(const Worker& worker, const Counterexample& fault);

}  // namespace algorace
