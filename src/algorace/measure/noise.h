// The shape of the noise in a ratio, learnt from samples of it.
//
// A benchmark's time often has a few sharp modes, between which each process chooses. Their
// standard deviation is large, yet a few more ratios show plainly whether the modes have moved.
//
//   const NoiseShape noise(short_ratios, /*centre=*/1.0, /*least_width=*/0.007);
//   const double for_a_rise = noise.Support(ratios, 1.05, 1) - noise.Support(ratios, 1.0, -1);
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace algorace {

// A kernel density estimate of the logarithms, which is symmetric, since noise hits both sides
// alike.
class NoiseShape {
 public:
  // No feature is taken to be sharper than `least_width`.
  NoiseShape(std::span<const double> ratios, double centre, double least_width);

  // The logarithm of the likelihood of other ratios, from the likeliest centre that is at `bound`
  // or beyond it: above if `direction` is 1, and below if it is -1. The search ends at the first
  // centre that gives more than `enough`.
  double Support(std::span<const double> ratios, double bound, double direction,
                 double enough = HUGE_VAL) const;

  // The logarithm of the likelihood of other ratios if they have the same centre, but most of them
  // are as little noisy as `least_width` allows. That is common for longer runs.
  double QuietSupport(std::span<const double> ratios) const;

 private:
  double Density(double offset, double width, size_t left_out = SIZE_MAX) const;

  std::vector<float> offsets_;
  double centre_;
  double least_width_;
  double width_;
};

}  // namespace algorace
