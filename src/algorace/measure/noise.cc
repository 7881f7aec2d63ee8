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

}  // namespace

NoiseShape::NoiseShape(std::span<const double> ratios, double centre, double least_width)
    : width_(least_width) {
  for (const double ratio : ratios.first(std::min<size_t>(ratios.size(), kMostOffsets)))
    offsets_.push_back(static_cast<float>(std::abs(std::log(ratio / centre))));
  // The width is chosen by leave-one-out cross-validation: it is the one at which the other samples
  // predict each sample best.
  double best = -HUGE_VAL;
  for (int step = 0; step < kWidths; ++step) {
    const double width = least_width * std::pow(kWidthFactor, step);
    double score = 0;
    for (size_t i = 0; i < offsets_.size(); ++i) score += std::log(Density(offsets_[i], width, i));
    if (score <= best) continue;
    best = score;
    width_ = width;
  }
}

double NoiseShape::Support(std::span<const double> ratios, double bound, double direction) const {
  std::vector<double> beyond;
  beyond.reserve(ratios.size());
  for (const double ratio : ratios) beyond.push_back(direction * std::log(ratio / bound));
  const double furthest = std::max(std::ranges::max(beyond) + std::ranges::max(offsets_), 0.0);
  const double step = std::max(width_, furthest / kMostCentres);
  double best = -HUGE_VAL;
  for (int steps = 0; steps * step <= furthest; ++steps) {
    double support = 0;
    for (const double at : beyond) support += std::log(Density(at - steps * step, width_));
    best = std::max(best, support);
  }
  return best;
}

// The kernel is Student's t distribution, so that no outlier is impossible.
double NoiseShape::Density(double offset, double width, size_t left_out) const {
  constexpr double kDegreesOfFreedom = 5;
  constexpr double kLeastDensity = 1e-30;  // Keeps its logarithm finite.
  const auto scale = static_cast<float>(1 / (kDegreesOfFreedom * width * width));
  const auto at = static_cast<float>(offset);
  std::array<float, kMostOffsets> terms{};
  for (size_t i = 0; i < offsets_.size(); ++i) {
    // Each sample has a kernel at its offset and one at the opposite offset.
    const float near = 1 / (1 + (at - offsets_[i]) * (at - offsets_[i]) * scale);
    const float far = 1 / (1 + (at + offsets_[i]) * (at + offsets_[i]) * scale);
    terms[i] = near * near * near + far * far * far;
  }
  if (left_out < terms.size()) terms[left_out] = 0;
  return (std::reduce(terms.begin(), terms.end()) + kLeastDensity) / width;
}

}  // namespace algorace
