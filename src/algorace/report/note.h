// The design note of a race, which is meant to be committed beside the code: which variant to use,
// then the same findings as in the report, and then the method with its limits.
//
//   for (const auto& [name, text] : DrawNote(results, command_line)) WriteFile(out / name, text);
#pragma once

#include <map>
#include <string>

#include "algorace/decide/results.h"

namespace algorace {

// Matches every name that DrawNote can give a file.
inline constexpr const char* kNoteFiles =
    R"(^note\.md$|(^|-)(time|speed-up|growth|worst)(-2)*\.svg$)";

// Returns note.md and its plots, by file name. Races from text to answer and those of printed rows
// get none. `repeat` is the command line that gave the results.
std::map<std::string, std::string> DrawNote(const Results& results, const std::string& repeat);

}  // namespace algorace
