// Tries variants on the patterns of all workloads. A pattern may break a precondition, so what it
// shows is a warning, unless the user asks for more.
#pragma once

#include "algorace/race/verify.h"

namespace algorace {

struct Screened {
  std::map<size_t, Counterexample> failures;  // By variant, with those that were known.
  std::map<size_t, std::string> blowups{};    // By variant, in words.
  std::set<size_t> left_out{};       // Workloads on which the generator or the reference fails,
  std::vector<std::string> notes{};  // and the same in words.
};

// `job` is the one that gave `verified`.
Screened Screen(Worker worker, const CheckJob& job, const Verified& verified, bool strict,
                const Progress& progress);

}  // namespace algorace
