// Declares the parts that make `digits` a contest problem: its limits, workloads, fixed cases and
// text format. digits.h has the statement and the variants.
//
//   CatalogAccess::Add(catalog, digits::Define());
#pragma once

#include "algorace/judge/clean.h"
#include "algorace/judge/format.h"
#include "algorace/problems/digits/digits.h"

namespace algorace::digits {

inline constexpr Bounds kRooms = {.judge = {1, 1'000'000'000'000}, .algorace = {0, kMostRooms}};

// race.cc puts the parts below and the variants together.
Problem Define();

// workloads.cc starts a race that has the input generators, but no variants yet.
Race<uint64_t> WithWorkloads(Limits limits);

// cases.cc has the fixed test cases, and the candidates for shrinking a failing input.
std::vector<uint64_t> SmallCases(Limits limits);
std::vector<uint64_t> EdgeCases(Limits limits);
std::vector<uint64_t> Smaller(const uint64_t& rooms, Limits limits);

// text.cc has the text format. Format, in judge/format.h, describes these functions.
void Read(Reader& reader, uint64_t& rooms);
void WriteInput(const uint64_t& rooms, Writer& writer);
void WriteAnswer(const Counts& answer, Writer& writer);

// decimal.cc is the fast path of `solve`, which computes on decimal digits.
CleanCases SolveInDecimal(const char*& cursor, const char* end, Writer& writer);

// contestant.cc solves the problem as a contestant would, with iostreams and the baseline.
void Contestant(std::istream& in, std::ostream& out);

}  // namespace algorace::digits
