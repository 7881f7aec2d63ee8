#include "algorace/problems/painting/definition.h"

namespace algorace::painting {
namespace {

template <int PerSegment>
double Linear(const Street& street) {
  return PerSegment * static_cast<double>(street.size());
}

Race<Street> MakeRace(Limits limits) {
  Race race = WithWorkloads(limits);
  race.About("five buckets along a street").Per("segment", Linear<1>).Baseline("simulation");
  race.Add("simulation", Simulation)
      .Idea("five walks and a painted flag per segment")
      .Complexity("Θ(n); 5n steps", "Θ(n)")
      .Steps(Linear<5>);
  race.Add("single-pass", SinglePass)
      .Idea("one walk with the set of open runs")
      .Complexity("Θ(n); n steps", "Θ(1)")
      .Steps(Linear<3>);
  race.Add("automaton", Automaton)
      .Idea("the 32 sets of open runs as a table")
      .Complexity("Θ(n); n steps", "Θ(1)")
      .Steps(Linear<1>);
  race.Add("bit-parallel", BitParallel)
      .Idea("SIMD bit masks; an addition's carry fills each run")
      .Complexity("Θ(n); 5n/64 steps", "Θ(1)")
      .Steps(Linear<1>);
  race.Add("lookahead", Lookahead)
      .Idea("a 64-segment word in each lane, joined by carry lookahead")
      .Complexity("Θ(n); 5n/(64 × lanes) steps", "Θ(1)")
      .Steps(Linear<1>);
  race.Add("stripes", Stripes)
      .Idea("a stripe of the street in each lane, from a guess that is corrected")
      .Complexity("Θ(n); 5n/(64 × lanes) steps", "Θ(1)")
      .Steps(Linear<1>);
  return race.Cases("small", [=] { return SmallCases(limits); })
      .Cases("edge", [=] { return EdgeCases(limits); })
      .Shrinker([=](const Street& street) { return Smaller(street, limits); });
}

}  // namespace

Problem Define() {
  return WithJudge(MakeRace,
                   Format<Street, Kilograms>{
                       .read = Read,
                       .write_input = WriteInput,
                       .write_answer = WriteAnswer,
                       .size = [](const Street& street) -> uint64_t { return street.size(); },
                       .fastest = "stripes",
                       .takes_separators = true,
                       .gives_many_cases = true,
                       .contestant = Contestant,
                       .diagnose = Diagnose,
                       .solve_clean = PaintAbreast});
}

}  // namespace algorace::painting
