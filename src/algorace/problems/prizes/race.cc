#include <numeric>

#include "algorace/problems/prizes/definition.h"

namespace algorace::prizes {
namespace {

// These two estimate the steps that a variant takes on a case, for the work cap.
double PerArrival(const Offer& offer) { return kPrizes * static_cast<double>(offer.points.size()); }

double PrizesWon(const Offer& offer) {
  const auto counts = Division(offer).counts;
  return std::accumulate(counts.begin(), counts.end(), 0.0, [](double sum, uint64_t count) {
    return sum + static_cast<double>(count);
  });
}

double PerPurchase(const Offer& offer) { return PerArrival(offer) + PrizesWon(offer); }

Race<Offer> MakeRace(Limits limits) {
  Race race = WithWorkloads(limits);
  race.About("greedy exchange of points")
      .Per("point", [](const Offer& offer) { return static_cast<double>(offer.points.size()); })
      .Quantity("prizes", PrizesWon)
      .Baseline("division");
  race.Add("loop", Loop)
      .Idea("buy one prize at a time")
      .Complexity("Θ(n + prizes); 5n + prizes steps", "Θ(1)")
      .Steps(PerPurchase);
  race.Add("division", Division)
      .Idea("quotient and remainder, most expensive prize first")
      .Complexity("Θ(n); 5n serial steps", "Θ(1)")
      .Steps(PerArrival);
  race.Add("reciprocal", Reciprocal)
      .Idea("multiply by precomputed reciprocals")
      .Complexity("Θ(n); 5n serial steps", "Θ(1)")
      .Steps(PerArrival);
  race.Add("carry", Carry)
      .Idea("divisions leave the dependency chain and run in SIMD")
      .Complexity("Θ(n); n serial steps", "Θ(1)")
      .Steps(PerArrival);
  race.Add("sparse", Sparse)
      .Idea("visit only the loud arrivals, whose purchases depend on the balance")
      .Complexity("Θ(n); a serial step per loud one", "Θ(1)")
      .Steps(PerArrival);
  race.Add("hybrid", Hybrid)
      .Idea("sparse if the prices are far apart, or else carry")
      .Complexity("Θ(n); at most n serial steps", "Θ(1)")
      .Steps(PerArrival);
  return race.Cases("small", [=] { return SmallCases(limits); })
      .Cases("edge", [=] { return EdgeCases(limits); })
      .Shrinker([=](const Offer& offer) { return Smaller(offer, limits); });
}

}  // namespace

Problem Define() {
  return WithJudge(MakeRace, Format<Offer, Winnings>{.read = Read,
                                                     .write_input = WriteInput,
                                                     .write_answer = WriteAnswer,
                                                     .size = [](const Offer& offer) -> uint64_t {
                                                       return offer.points.size();
                                                     },
                                                     .fastest = "hybrid",
                                                     .takes_separators = true,
                                                     .gives_many_cases = false,
                                                     .contestant = Contestant,
                                                     .solve_clean = ExchangeAbreast});
}

}  // namespace algorace::prizes
