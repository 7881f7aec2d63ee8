// Screens variants: checks them on the patterns of all workloads, and looks for blowups. Those
// inputs come from the user's own generator, so a fault on one is a failure like any other.
//
//   const Verified verified = Verify(worker, job);
//   const Screened screened = Screen(worker, job, verified, /*skipped=*/{});
#pragma once

#include "algorace/subjects/function/verify.h"

namespace algorace {

struct Screened {
  std::map<size_t, Counterexample> failures;  // By variant, including those in `verified`.
  std::map<size_t, std::string> blowups{};    // By variant, a message for the user.
  std::set<size_t> left_out{};                // Workloads on which the generator fails.
  std::vector<std::string> notes{};           // Messages that explain `left_out`.
};

// `job` is the one that gave `verified`. The derived workloads in `skipped` are not tried.
Screened Screen(const Worker& worker, const CheckJob& job, const Verified& verified,
                const std::set<size_t>& skipped);

}  // namespace algorace
