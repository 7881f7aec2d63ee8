#include <bit>

#include "algorace/problems/digits/definition.h"

namespace algorace::digits {
namespace {

// Estimates the number of decimal digits of N.
double Places(const uint64_t& rooms) {
  constexpr double kDigitsPerBit = 0.3;  // About log10(2).
  return 1 + kDigitsPerBit * static_cast<double>(std::bit_width(rooms));
}

double PerDigitCounted(const uint64_t& rooms) { return static_cast<double>(rooms) * Places(rooms); }

double TenPerPlace(const uint64_t& rooms) { return 10 * Places(rooms); }

Race<uint64_t> MakeRace(Limits limits) {
  Race race = WithWorkloads(limits);
  race.About("plastic digits for room numbers")
      .Per("query", [](uint64_t) { return 1; })
      .Baseline("per-position");
  race.Add("enumeration", Enumeration)
      .Idea("spell out 1..N")
      .Complexity("Θ(N log N); N log₁₀ N steps", "Θ(1)")
      .Steps(PerDigitCounted);
  race.Add("per-position", PerPosition)
      .Idea("ten counts per position from its high, current and low parts")
      .Complexity("Θ(log N); 10 log₁₀ N steps", "Θ(1)")
      .Steps(TenPerPlace);
  race.Add("closed-form", ClosedForm)
      .Idea("one common term, one pass and a suffix sum")
      .Complexity("Θ(log N); log₁₀ N + 10 steps", "Θ(1)")
      .Steps(Places);
  race.Add("table", Table)
      .Idea("three places per step from a prefix-count table, in SIMD")
      .Complexity("Θ(log N); log₁₀₀₀ N steps", "Θ(1)")
      .Steps(Places);
  return race.Cases("small", [=] { return SmallCases(limits); })
      .Cases("edge", [=] { return EdgeCases(limits); })
      .Shrinker([=](const uint64_t& rooms) { return Smaller(rooms, limits); });
}

}  // namespace

Problem Define() {
  return WithJudge(MakeRace,
                   Format<uint64_t, Counts>{.read = Read,
                                            .write_input = WriteInput,
                                            .write_answer = WriteAnswer,
                                            .size = [](const uint64_t& rooms) { return rooms; },
                                            .fastest = "table",
                                            .takes_separators = false,
                                            .gives_many_cases = false,
                                            .contestant = Contestant,
                                            .solve_clean = SolveInDecimal});
}

}  // namespace algorace::digits
