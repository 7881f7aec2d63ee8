// Defines the JSON form of the jobs and replies that pass between a worker and its parent. Both
// link the same library and nothing is stored, so the format is free to change.
//
//   const nlohmann::json message = job;
//   const CheckJob received = message.get<CheckJob>();
#pragma once

#include "algorace/check/check.h"
#include "algorace/subjects/function/growth_counts.h"
#include "algorace/subjects/function/slices.h"
#include "nlohmann/json.hpp"

namespace algorace {
namespace detail {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Toolchain, compiler, flags, optimised, sanitized)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem::Variant, name, summary, time, space, toolchain,
                                   prepares, consumes, yardstick)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem::Workload, name, summary)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem::FixedCases, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem::Quantity, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem, name, summary, item, baseline, variants, workloads,
                                   fixed, skipped_patterns, size_name, quantities, sizes,
                                   least_size, most_size, judge_size)

}  // namespace detail

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Origin, kind, source, size, index)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Failure, kind, amount, detail, errors, evidence, hint)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Counterexample, variant, origin, failure, against, shrunk)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckJob, variants, workloads, sizes, seed, timed, droppable,
                                   sample_seconds, most_seconds, most_steps, thorough, screen,
                                   more_voters)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Portion, cases, run_seconds, prepare_seconds, checked, skipped,
                                   fresh)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Plan, workload, size, cases, make_seconds, portions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tally, checked, unchecked, spared, remembers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Blowup, workload, size, factor, example)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckResult, failures, needs_voters, tallies, blowups, plans,
                                   real_time)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ExplainJob, found, seed, attempts, fatal)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GrowthJob, variant, workloads, sizes, seed, ceilings, dumps,
                                   per_step)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Series, workload, sizes, amounts, example, quantities)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Slice, variant, workload, size, cases, first, passes, fresh,
                                   repeated)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimeJob, slices, seed, core, purpose)

}  // namespace algorace
