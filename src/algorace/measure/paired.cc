#include "algorace/measure/paired.h"

#include <bit>
#include <numeric>

namespace algorace {

std::vector<double> PairedSamples::Ratios() const {
  std::vector<double> ratios(size());
  for (size_t i = 0; i < ratios.size(); ++i) ratios[i] = head[i] / base[i];
  return ratios;
}

double PairedSamples::MeanRatio() const {
  return std::reduce(head.begin(), head.end()) / std::reduce(base.begin(), base.end());
}

Estimate PairedSamples::Interval(double error_rate) const {
  return MedianInterval(Ratios(), error_rate);
}

Estimate PairedSamples::SequentialInterval(double low_rate, double high_rate) const {
  const size_t n = size();
  // The largest count such that the sequential sign test rejects a median with only count - 1
  // samples beyond it. It is found by binary search, and is the rank of that end of the interval.
  const auto outside = [&](double rate) {
    size_t count = 0;
    for (size_t step = std::bit_floor(n); step > 0; step /= 2) {
      if (2 * (count + step - 1) < n && SequentialPValue(count + step - 1, n) <= rate)
        count += step;
    }
    return count;
  };
  return BetweenRanks(Ratios(), outside(low_rate), outside(high_rate));
}

}  // namespace algorace
