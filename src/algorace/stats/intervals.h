// Estimates with confidence intervals that assume nothing about the shape of the noise.
#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

namespace algorace {

// A positive quantity. With too few samples, the interval is all positive numbers.
struct Estimate {
  bool bounded() const { return high < std::numeric_limits<double>::infinity(); }

  double value = 0;
  double low = 0;
  double high = std::numeric_limits<double>::infinity();
};

// In all of these, samples are positive and there is at least one. The interval misses the truth
// with a probability of at most `error_rate`.

// The median, with the sign test's interval.
Estimate Median(std::vector<double> samples, double error_rate = 0.01);

// The median of top[i] / bottom[i], for samples taken in the same rounds.
Estimate PairedRatio(std::span<const double> top, std::span<const double> bottom,
                     double error_rate = 0.01);

// The median of top[i] / bottom[j] over all i and j (Hodges-Lehmann on logarithms), with the
// Mann-Whitney test's interval.
Estimate UnpairedRatio(std::span<const double> top, std::span<const double> bottom,
                       double error_rate = 0.01);

// The chance of at most `heads` heads in so many tosses of a fair coin.
double ChanceOfAtMost(size_t heads, size_t tosses);

double GeometricMean(std::span<const double> values);

}  // namespace algorace
