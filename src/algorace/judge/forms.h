// Other forms of a contest problem, for the same engine to check and race.
#pragma once

#include <cstddef>
#include <filesystem>

#include "algorace/check/inputs.h"
#include "algorace/check/problem.h"

namespace algorace {

inline constexpr size_t kTextBytes = 100'000'000;

// From text to answer, on `random` at the judge's limit: a contestant's program, `solve`, and a
// plain scan. Each reads a file of about `bytes` bytes, or a million cases if that is less.
Problem AsText(const Problem& problem, size_t bytes = kTextBytes, double pool_items = kPoolItems);

// The variants on the test files that FindTests gives. Before them comes a reference that only
// reads the right answers. Making its cases throws Refusal if a test is not valid input.
Problem AsTests(const Problem& problem, const std::filesystem::path& folder,
                const std::vector<std::string>& skipped);

}  // namespace algorace
