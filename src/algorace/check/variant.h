// Checks one variant, in this process.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "algorace/check/checked.h"
#include "algorace/check/trials.h"
#include "algorace/judge/test_files.h"

namespace algorace {

// Stops at the first wrong answer, and shrinks its input. `seed` is that of the trials.
Checked CheckVariant(const Problem& problem, size_t variant, const std::vector<Trial>& trials,
                     uint64_t seed);

// Throws Refusal if a test is not valid input.
Checked CheckVariant(const Problem& problem, size_t variant, const std::vector<TestFile>& tests);

}  // namespace algorace
