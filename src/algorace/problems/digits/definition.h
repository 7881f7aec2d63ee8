#pragma once

#include "algorace/judge/clean.h"
#include "algorace/judge/format.h"
#include "algorace/problems/digits/digits.h"

namespace algorace::digits {

inline constexpr Bounds kRooms = {.judge = {1, 1'000'000'000'000}, .algorace = {0, kMostRooms}};

// race.cc
Problem Define();

// workloads.cc
Race<uint64_t> WithWorkloads(Limits limits);

// cases.cc
std::vector<uint64_t> SmallCases(Limits limits);
std::vector<uint64_t> EdgeCases(Limits limits);
std::vector<uint64_t> Smaller(const uint64_t& rooms, Limits limits);

// text.cc
void Read(Reader& reader, uint64_t& rooms);
void WriteInput(const uint64_t& rooms, Writer& writer);
void WriteAnswer(const Counts& answer, Writer& writer);

// decimal.cc
CleanCases SolveInDecimal(const char*& cursor, const char* end, Writer& writer);

// contestant.cc
void Contestant(std::istream& in, std::ostream& out);

}  // namespace algorace::digits
