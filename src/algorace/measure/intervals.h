// Estimates and their confidence intervals. The intervals are nonparametric, so they assume nothing
// about the distribution of the noise.
//
// All samples must be positive, and there must be at least one. An interval misses the true value
// with a probability of at most `error_rate`.
//
//   const Estimate time = MedianInterval(nanoseconds, /*error_rate=*/0.01);
//   if (time.bounded()) std::printf("%g ns, between %g and %g\n", time.value, time.low, time.high);
#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

namespace algorace {

// A point estimate of a positive quantity, with its confidence interval. With too few samples, the
// interval runs from 0 to infinity.
struct Estimate {
  bool bounded() const { return high < std::numeric_limits<double>::infinity(); }

  double value = 0;
  double low = 0;
  double high = std::numeric_limits<double>::infinity();
};

// For an even number of samples, this is the geometric mean of the middle two, so that the median
// of the reciprocals is the reciprocal of the median.
double Median(std::vector<double> samples);

// The median, with the interval between the samples of these ranks from either end. Neither may lie
// past the median, and a rank of 0 leaves that end unbounded.
Estimate BetweenRanks(std::vector<double> samples, size_t from_below, size_t from_above);

// The median, with the sign test's confidence interval.
Estimate MedianInterval(std::vector<double> samples, double error_rate = 0.01);

// The median of top[i] / bottom[j] over all i and j, which is the Hodges-Lehmann estimate on
// logarithms, with the Mann-Whitney test's confidence interval.
Estimate UnpairedRatioInterval(std::span<const double> top, std::span<const double> bottom,
                               double error_rate = 0.01);

// The fewest samples per side with which a one-sided Mann-Whitney test can be significant.
size_t MannWhitneyMinimum(double error_rate);

// The p-value of a sequential sign test. It bounds the probability that a fair coin, however long
// it is tossed, ever favours tails as strongly as this result does. It may exceed 1.
double SequentialPValue(size_t heads, size_t tosses);

double GeometricMean(std::span<const double> values);

// A robust estimate of the standard deviation of the ratios' logarithms: their median absolute
// deviation, scaled to match the standard deviation of normal noise.
double RobustDeviation(std::vector<double> ratios, double median);

struct Outliers {
  double far = 0;   // An outlier's logarithm is further than this from the median's.
  size_t slow = 0;  // How many lie above the median.
  size_t fast = 0;  // How many lie below it.
  double cost = 0;  // How much they add to the mean logarithm, all together.
};

Outliers OutliersOf(const std::vector<double>& ratios, double median, double far);

}  // namespace algorace
