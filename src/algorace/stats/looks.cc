#include "algorace/stats/looks.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "algorace/stats/intervals.h"

namespace algorace {

size_t LeastPairs(double error_rate) { return static_cast<size_t>(1 - std::log2(error_rate)); }

size_t LeastUnpaired(double error_rate) {
  double orders = 1;  // Of n samples a side. In one of them, all of HEAD's are above all of BASE's.
  double n = 0;
  for (; orders * error_rate <= 1; ++n) orders *= (4 * n + 2) / (n + 1);
  return static_cast<size_t>(n);
}

double MeanRatio(const Paired& pairs) {
  return std::reduce(pairs.head.begin(), pairs.head.end()) /
         std::reduce(pairs.base.begin(), pairs.base.end());
}

Outliers FindOutliers(const Paired& pairs, double least) {
  const double median = PairedRatio(pairs.head, pairs.base).value;
  std::vector<double> factors;
  for (size_t i = 0; i < pairs.size(); ++i) {
    const double factor = pairs.head[i] / pairs.base[i] / median;
    factors.push_back(std::max(factor, 1 / factor));
  }
  const double far = std::max(std::pow(Median(factors).value, 5), least);
  Outliers outliers;
  for (size_t i = 0; i < pairs.size(); ++i) {
    if (factors[i] > far)
      ++(pairs.head[i] / pairs.base[i] > median ? outliers.slow : outliers.fast);
  }
  return outliers;
}

}  // namespace algorace
