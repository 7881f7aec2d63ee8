#pragma once

#include "algorace/judge/clean.h"
#include "algorace/judge/format.h"
#include "algorace/problems/prizes/prizes.h"

namespace algorace::prizes {

inline constexpr Bounds kArrivals = {.judge = {1, 50}, .algorace = {0, 100'000'000}};
inline constexpr Bounds kPoints = {.judge = {1, 1'000'000'000}, .algorace = {0, kMostPoints}};
inline constexpr Bounds kPrices = {.judge = {1, 1'000'000'000}, .algorace = {1, kMostPoints}};

// race.cc
Problem Define();

// workloads.cc
Race<Offer> WithWorkloads(Limits limits);

// cases.cc
std::vector<Offer> SmallCases(Limits limits);
std::vector<Offer> EdgeCases(Limits limits);
std::vector<Offer> Smaller(const Offer& offer, Limits limits);

// text.cc
void Read(Reader& reader, Offer& offer);
CleanCases SolveCleanCases(const char*& cursor, const char* end, Writer& writer);
void WriteInput(const Offer& offer, Writer& writer);
void WriteAnswer(const Winnings& answer, Writer& writer);

// contestant.cc
void Contestant(std::istream& in, std::ostream& out);

}  // namespace algorace::prizes
