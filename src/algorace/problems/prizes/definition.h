#pragma once

#include <algorithm>

#include "algorace/core/definition.h"
#include "algorace/problems/prizes/prizes.h"

namespace algorace::prizes {

inline constexpr Bounds kArrivals = {.judge = {1, 50}, .algorace = {0, 100'000'000}};
inline constexpr Bounds kPoints = {.judge = {1, 1'000'000'000}, .algorace = {0, kMostPoints}};
inline constexpr Bounds kPrices = {.judge = {1, 1'000'000'000}, .algorace = {1, kMostPoints}};

struct Prizes {
  using Input = Offer;
  using Answer = Winnings;

  // variants.cc
  static ProblemInfo Info();
  static std::vector<Variant> Variants();
  static size_t Items(const Input& offer) { return std::max<size_t>(offer.points.size(), 1); }

  // text.cc
  static void Read(Reader& reader, Input& offer);
  static void WriteInput(const Input& offer, Writer& writer);
  static void WriteAnswer(const Answer& answer, Writer& writer);

  // contestant.cc
  static void Contestant(std::istream& in, std::ostream& out);

  // workloads.cc
  static std::vector<Workload<Input>> Workloads();

  // cases.cc
  static std::vector<Input> SmallCases(Limits limits);
  static std::vector<Input> EdgeCases(Limits limits);
  static std::vector<Input> Smaller(const Input& offer, Limits limits);
};

}  // namespace algorace::prizes
