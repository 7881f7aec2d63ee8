#include "algorace/problems/painting/definition.h"

namespace algorace::painting {
namespace {

template <int PerSegment>
double Linear(const Street& street) {
  return PerSegment * static_cast<double>(street.size());
}

}  // namespace

ProblemInfo Painting::Info() {
  return {.name = "painting",
          .summary = "five buckets along a street",
          .item = "segment",
          .baseline = "simulation",
          .fastest = "bit-parallel",
          .sizes = kSegments,
          .quick_sizes = {1000, 1048576},
          .all_sizes = {1, 10, 100, 1000, 1048576},
          .takes_separators = true,
          .judge_gives_many_cases = true};
}

std::vector<Variant> Painting::Variants() {
  return {
      {"simulation", "five walks and a painted flag per segment", "O(5n)", "O(n)", Simulation,
       Linear<5>},
      {"single-pass", "one walk with the set of open runs", "O(n)", "O(1)", SinglePass, Linear<3>},
      {"automaton", "the 32 sets of open runs as a table", "O(n)", "O(1)", Automaton, Linear<1>},
      {"bit-parallel", "SIMD bit masks; an addition's carry fills each run", "O(n/64)", "O(1)",
       BitParallel, Linear<1>},
  };
}

}  // namespace algorace::painting
