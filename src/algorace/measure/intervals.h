// Estimates, and their confidence intervals, that assume nothing about the shape of the noise.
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

double Median(std::vector<double> samples);  // The median alone.

// The median, with the sign test's interval.
Estimate MedianInterval(std::vector<double> samples, double error_rate = 0.01);

// The median of top[i] / bottom[j] over all i and j (Hodges-Lehmann on logarithms), with the
// Mann-Whitney test's interval.
Estimate UnpairedRatioInterval(std::span<const double> top, std::span<const double> bottom,
                               double error_rate = 0.01);

// How few samples a side can show a rise in that test.
size_t LeastUnpaired(double error_rate);

// A bound on the chance that a fair coin, however long it is tossed, ever looks as unfair as with
// only so many heads in so many tosses.
double SequentialChance(size_t heads, size_t tosses);

double GeometricMean(std::span<const double> values);

// The standard deviation of the logarithms of ratios, widened for few samples about as by Student's
// t.
double DeviationBound(std::span<const double> ratios);

// How ratios scatter round their median, in logarithms: as the standard deviation of normal noise,
// but deaf to outliers.
double Deviation(std::vector<double> ratios);

struct Outliers {
  double far = 0;   // The logarithm of an outlier is further than this from the median's.
  size_t slow = 0;  // Those above it,
  size_t fast = 0;  // and those below.
  double cost = 0;  // What they all add to the mean logarithm.
};

Outliers OutliersOf(const std::vector<double>& ratios, double far);

}  // namespace algorace
