// The design note of a race: which variant to use, how each grows, and on what it is worst.
#pragma once

#include <map>
#include <string>

#include "algorace/rank/results.h"
#include "algorace/rank/standings.h"
#include "algorace/report/document.h"

namespace algorace {

// Matches every name that DrawNote can give a file.
inline constexpr const char* kNoteFiles = R"(^note\.md$|(^|-)(time|growth|worst)(-2)*\.svg$)";

// note.md and its plots, by their file names. Whole programs get none. `repeat` is the command line
// that gave the results.
std::map<std::string, std::string> DrawNote(const Results& results, const std::string& repeat);

// Its parts, from which the notes of the built-in problems are drawn too.

// Which variant to use at which sizes of a workload, in a sentence or two.
std::string Advice(const RaceResult& race, const Sweep& sweep);

// From each variant to the next on the first workload, at the judge's size and at the largest.
Table LadderTable(const RaceResult& race);

// Every heat's times, and where the `favourite` is over 10% behind.
Table SweepTable(const RaceResult& race, size_t favourite);

}  // namespace algorace
