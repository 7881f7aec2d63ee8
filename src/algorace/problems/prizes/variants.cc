#include <numeric>

#include "algorace/problems/prizes/definition.h"

namespace algorace::prizes {
namespace {

double PerArrival(const Offer& offer) { return kPrizes * static_cast<double>(offer.points.size()); }

double PerPurchase(const Offer& offer) {
  const auto counts = Division(offer).counts;
  return std::accumulate(
      counts.begin(), counts.end(), PerArrival(offer),
      [](double sum, uint64_t count) { return sum + static_cast<double>(count); });
}

}  // namespace

ProblemInfo Prizes::Info() {
  return {.name = "prizes",
          .summary = "greedy exchange of points",
          .item = "point",
          .baseline = "division",
          .fastest = "carry",
          .sizes = kArrivals,
          .quick_sizes = {50, 65536},
          .all_sizes = {1, 8, 50, 1000, 65536},
          .takes_separators = true,
          .judge_gives_many_cases = false};
}

std::vector<Variant> Prizes::Variants() {
  return {
      {"loop", "buy one prize at a time", "O(n + prizes)", "O(1)", Loop, PerPurchase},
      {"division", "quotient and remainder, dearest prize first", "O(n)", "O(1)", Division,
       PerArrival},
      {"reciprocal", "multiply by precomputed reciprocals", "O(n)", "O(1)", Reciprocal, PerArrival},
      {"carry", "divisions leave the dependency chain and run in SIMD", "O(n)", "O(1)", Carry,
       PerArrival},
  };
}

}  // namespace algorace::prizes
