// Derives other problems from a contest problem, so that the same engine can check and race them:
// one that includes parsing and printing, and one whose cases are test files.
//
//   const Problem end_to_end = AsText(problem);
//   const Problem on_files = AsTests(problem, "tests", /*skipped=*/{});
#pragma once

#include <cstddef>
#include <filesystem>

#include "algorace/check/inputs.h"
#include "algorace/check/problem.h"

namespace algorace {

inline constexpr size_t kTextBytes = 100'000'000;

// Races the whole job from input text to output text, on the workload `random` at the judge's size
// limit. The entrants are a contestant's program, `solve`, and a plain scan of the bytes. Each
// reads a file of about `bytes` bytes, or of a million cases if that is less.
Problem AsText(const Problem& problem, size_t bytes = kTextBytes, double pool_items = kPoolItems);

// Checks the variants on the test files that FindTests gives. The reference is an added first
// variant that returns the contents of the answer file. Making the cases throws InputError if a
// test is not valid input.
Problem AsTests(const Problem& problem, const std::filesystem::path& folder,
                const std::vector<std::string>& skipped);

}  // namespace algorace
