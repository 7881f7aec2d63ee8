// Checks variants in worker processes. After each failure it drops the variant that failed and
// starts again, until all that are left agree.
//
//   const CheckJob job = {.variants = {1, 2}, .workloads = {0}, .sizes = {1024}};
//   const bool all_correct = Verify(worker, job).failures.empty();
#pragma once

#include <cstddef>
#include <map>

#include "algorace/check/check.h"
#include "algorace/subjects/function/worker.h"

namespace algorace {

struct Verified {
  std::map<size_t, Counterexample> failures{};  // By variant.
  CheckResult survivors{};                      // The last check, in which no variant failed.
  std::vector<Counterexample> left_out{};       // The generator's own failures during a screen.
};

// The reference always takes part, and the problem's other variants do when more voters are needed.
// Variants that have already failed in `verified` stay out. Throws Error if a generator fails,
// except in a screen.
//
// If other workers are running the variants at the same time, pass an `until_alone` that waits for
// them to end. The first failure then counts only if it recurs after that, or if it is a hang.
Verified Verify(const Worker& worker, CheckJob job, Verified verified = {},
                std::function<void()> until_alone = {});

// Throws Error for a fault that happened while no variant was running, as in a generator.
[[noreturn]] void ThrowGeneratorFault(const Worker& worker, const Counterexample& fault);

}  // namespace algorace
