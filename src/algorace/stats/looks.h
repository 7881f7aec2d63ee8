// For a test that looks at pairs again and again as they come in.
#pragma once

#include <cstddef>
#include <vector>

namespace algorace {

// One sample of each side per pair.
struct Paired {
  size_t size() const { return base.size(); }

  void Add(double before, double after) {
    base.push_back(before);
    head.push_back(after);
  }

  std::vector<double> base{};
  std::vector<double> head{};
};

// The fewest pairs with which the sign test can show a rise at this error rate, and the same for
// the Mann-Whitney test. To look earlier would spend error rate on nothing.
size_t LeastPairs(double error_rate);
size_t LeastUnpaired(double error_rate);

// HEAD's mean over BASE's.
double MeanRatio(const Paired& pairs);

// The pairs whose ratio is far from the median, which the median does not feel.
struct Outliers {
  size_t slow = 0;  // On HEAD's side.
  size_t fast = 0;
};

// Far is over five median deviations, and over the factor `least`.
Outliers FindOutliers(const Paired& pairs, double least);

}  // namespace algorace
