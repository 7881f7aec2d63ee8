// In order, each addition waits for the one before. std::reduce may regroup them, which changes
// the rounding, so the sums agree only within a tolerance.
#include <algorace/race.h>

#include <numeric>

int main(int argc, char** argv) {
  algorace::Race race("sum", [](size_t size, algorace::Random& random) {
    std::vector<double> terms(size);
    for (double& term : terms) term = 1.0 / random.Between(1, 1000);
    return terms;
  });
  race.Add("accumulate", [](const auto& v) { return std::accumulate(v.begin(), v.end(), 0.0); });
  race.Add("reduce", [](const auto& v) { return std::reduce(v.begin(), v.end()); });
  return race.Tolerance(1e-9).Main(argc, argv);
}
