#include "algorace/measure/noise.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace algorace {
namespace {

constexpr size_t kMostOffsets = 80;

// The kernel's width is chosen from this many, each wider than the last by this factor.
constexpr int kWidths = 12;
constexpr double kWidthFactor = 1.5;

// The search for the likeliest centre tries at most this many.
constexpr double kMostCentres = 60;

// The share of ratios that QuietSupport expects to be quiet. The others have the usual noise.
constexpr double kQuietShare = 0.8;

// Student's t distribution with five degrees of freedom, so that no outlier is impossible. The
// offset is in units of the width. The constant factor is left out, since it cancels in a ratio.
float Kernel(float offset) {
  constexpr float kPerDegreeOfFreedom = 1.0F / 5;
  const float root = 1 / (1 + offset * offset * kPerDegreeOfFreedom);
  return root * root * root;
}

}  // namespace

NoiseShape::NoiseShape(std::span<const double> ratios, double centre, double least_width)
    : centre_(centre), least_width_(least_width), width_(least_width) {
  for (const double ratio : ratios.first(std::min<size_t>(ratios.size(), kMostOffsets)))
    offsets_.push_back(static_cast<float>(std::abs(std::log(ratio / centre))));
  // The width is chosen by leave-one-out cross-validation: it is the one at which the other samples
  // predict each sample best.
  double best = -HUGE_VAL;
  for (int step = 0; step < kWidths; ++step) {
    const double width = least_width * std::pow(kWidthFactor, step);
    // No density is over 1 / width, so from here on no width could have a better score.
    if (-std::log(width) * static_cast<double>(offsets_.size()) <= best) break;
    double score = 0;
    for (size_t i = 0; i < offsets_.size(); ++i) score += std::log(Density(offsets_[i], width, i));
    if (score <= best) continue;
    best = score;
    width_ = width;
  }
}

double NoiseShape::Support(std::span<const double> ratios, double bound, double direction,
                           double enough) const {
  std::vector<double> beyond;
  beyond.reserve(ratios.size());
  for (const double ratio : ratios) beyond.push_back(direction * std::log(ratio / bound));
  const double furthest = std::max(std::ranges::max(beyond) + std::ranges::max(offsets_), 0.0);
  const double step = std::max(width_, furthest / kMostCentres);
  double best = -HUGE_VAL;
  for (int steps = 0; steps * step <= furthest && best <= enough; ++steps) {
    double support = 0;
    for (const double at : beyond) support += std::log(Density(at - steps * step, width_));
    best = std::max(best, support);
  }
  return best;
}

double NoiseShape::QuietSupport(std::span<const double> ratios) const {
  double support = 0;
  for (const double ratio : ratios) {
    const double offset = std::log(ratio / centre_);
    const double quiet = Kernel(static_cast<float>(offset / least_width_)) / least_width_;
    support += std::log(std::lerp(Density(offset, width_), quiet, kQuietShare));
  }
  return support;
}

double NoiseShape::Density(double offset, double width, size_t left_out) const {
  constexpr double kLeastDensity = 1e-30;  // Keeps its logarithm finite.
  const auto per_width = static_cast<float>(1 / width);
  const auto at = static_cast<float>(offset);
  std::array<float, kMostOffsets> terms;
  // Each sample has a kernel at its offset and one at the opposite offset.
  for (size_t i = 0; i < offsets_.size(); ++i)
    terms[i] = Kernel((at - offsets_[i]) * per_width) + Kernel((at + offsets_[i]) * per_width);
  if (left_out < terms.size()) terms[left_out] = 0;
  const auto kernels = static_cast<double>(2 * offsets_.size());
  return (std::reduce(terms.begin(), terms.begin() + std::ssize(offsets_)) + kLeastDensity) /
         (kernels * width);
}

}  // namespace algorace
