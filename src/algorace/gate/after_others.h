// Judges a benchmark by how it runs after the others of its suite, in one process.
//
// Those rounds cannot share a core, so they are noisy, and they only look for a plain effect: they
// go on for as long as nearly all of them show one.
#pragma once

#include <optional>

#include "algorace/gate/verdict.h"
#include "algorace/measure/rounds.h"

namespace algorace {

// Revises a time that was judged alone, and returns the rounds that could still change it.
std::optional<Request> JudgeAfterOthers(const SampleTable& table, const Stakes& stakes,
                                        Finding& finding);

// Counts are taken alone, so they are blind to a benchmark that does far more after others. This
// says so in `blind`, or returns the rounds that could show it.
std::optional<Request> DoubtCounts(const SampleTable& table, std::string& blind);

}  // namespace algorace
