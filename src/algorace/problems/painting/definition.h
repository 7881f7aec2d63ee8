// Declares the parts that make `painting` a contest problem: its limits, workloads, fixed cases and
// text format. painting.h has the statement and the variants.
//
//   CatalogAccess::Add(catalog, painting::Define());
#pragma once

#include "algorace/judge/clean.h"
#include "algorace/judge/format.h"
#include "algorace/problems/painting/painting.h"

namespace algorace::painting {

inline constexpr Bounds kSegments = {.judge = {2, 1000}, .algorace = {1, 100'000'000}};

// race.cc puts the parts below and the variants together.
Problem Define();

// workloads.cc starts a race that has the input generators, but no variants yet.
Race<Street> WithWorkloads(Limits limits);

// cases.cc has the fixed test cases, and the candidates for shrinking a failing input.
std::vector<Street> SmallCases(Limits limits);
std::vector<Street> EdgeCases(Limits limits);
std::vector<Street> Smaller(const Street& street, Limits limits);
// Returns a hint if a wrong answer comes from misreading the stop rule, or else an empty string.
std::string Diagnose(const Street& street, std::string_view answer);

// text.cc has the text format. Format, in judge/format.h, describes these functions.
void Read(Reader& reader, Street& street);
void WriteInput(const Street& street, Writer& writer);
void WriteAnswer(const Kilograms& answer, Writer& writer);

// abreast.cc is the fast path of `solve`, which paints several streets at once.
CleanCases PaintAbreast(const char*& cursor, const char* end, Writer& writer);

// contestant.cc solves the problem as a contestant would, with iostreams and the baseline.
void Contestant(std::istream& in, std::ostream& out);

}  // namespace algorace::painting
