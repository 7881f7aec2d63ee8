// Tries variants on the patterns of all workloads. Those inputs come from the user's own generator,
// so a fault on one is a failure like any other.
#pragma once

#include "algorace/subjects/function/verify.h"

namespace algorace {

struct Screened {
  std::map<size_t, Counterexample> failures;  // By variant, with those that were known.
  std::map<size_t, std::string> blowups{};    // By variant, in words.
  std::set<size_t> left_out{};                // Workloads on which the generator fails,
  std::vector<std::string> notes{};           // and the same in words.
};

// `job` is the one that gave `verified`. The derived workloads in `skipped` are not tried.
Screened Screen(const Worker& worker, const CheckJob& job, const Verified& verified,
                const std::set<size_t>& skipped, const Progress& progress);

}  // namespace algorace
