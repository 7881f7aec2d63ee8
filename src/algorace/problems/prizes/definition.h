// Declares the parts that make `prizes` a contest problem: its limits, workloads, fixed cases and
// text format. prizes.h has the statement and the variants.
//
//   CatalogAccess::Add(catalog, prizes::Define());
#pragma once

#include "algorace/judge/clean.h"
#include "algorace/judge/format.h"
#include "algorace/problems/prizes/prizes.h"

namespace algorace::prizes {

inline constexpr Bounds kArrivals = {.judge = {1, 50}, .algorace = {0, 100'000'000}};
inline constexpr Bounds kPoints = {.judge = {1, 1'000'000'000}, .algorace = {0, kMostPoints}};
inline constexpr Bounds kPrices = {.judge = {1, 1'000'000'000}, .algorace = {1, kMostPoints}};

// race.cc puts the parts below and the variants together.
Problem Define();

// workloads.cc starts a race that has the input generators, but no variants yet.
Race<Offer> WithWorkloads(Limits limits);

// cases.cc has the fixed test cases, and the candidates for shrinking a failing input.
std::vector<Offer> SmallCases(Limits limits);
std::vector<Offer> EdgeCases(Limits limits);
std::vector<Offer> Smaller(const Offer& offer, Limits limits);

// text.cc has the text format. Format, in judge/format.h, describes these functions.
void Read(Reader& reader, Offer& offer);
void WriteInput(const Offer& offer, Writer& writer);
inline void WriteAnswer(const Winnings& answer, Writer& writer) {
  writer.Line(answer.counts);
  writer.Line(answer.balance);
}

// abreast.cc has the fast path of `solve`.
CleanCases ExchangeAbreast(const char*& cursor, const char* end, Writer& writer);

// contestant.cc solves the problem as a contestant would, with iostreams and the baseline.
void Contestant(std::istream& in, std::ostream& out);

}  // namespace algorace::prizes
