#include "algorace/measure/noise.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace algorace {

constexpr size_t kMostOffsets = 80;

NoiseShape::NoiseShape(std::span<const double> ratios, double centre, double least_width)
    : width_(least_width) {
  for (const double ratio : ratios.first(std::min<size_t>(ratios.size(), kMostOffsets)))
    offsets_.push_back(static_cast<float>(std::abs(std::log(ratio / centre))));

  // The width is the one at which the samples foretell each other best.
  double best = -HUGE_VAL;
  for (int step = 0; step < 12; ++step) {
    const double width = least_width * std::pow(1.5, step);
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
  const double step = std::max(width_, furthest / 60);
  double best = -HUGE_VAL;
  for (int steps = 0; steps * step <= furthest; ++steps) {
    double support = 0;
    for (const double at : beyond) support += std::log(Density(at - steps * step, width_));
    best = std::max(best, support);
  }
  return best;
}

// The kernel is Student's t with five degrees of freedom, so that no outlier is impossible.
double NoiseShape::Density(double offset, double width, size_t left_out) const {
  const auto scale = static_cast<float>(1 / (5 * width * width));
  const auto kernel = [&](float gap) {
    const float root = 1 / (1 + gap * gap * scale);
    return root * root * root;
  };
  const auto at = static_cast<float>(offset);
  std::array<float, kMostOffsets> terms{};
  for (size_t i = 0; i < offsets_.size(); ++i)
    terms[i] = kernel(at - offsets_[i]) + kernel(at + offsets_[i]);
  if (left_out < terms.size()) terms[left_out] = 0;
  return (std::reduce(terms.begin(), terms.end()) + 1e-30) / width;
}

}  // namespace algorace
