#include "algorace/stats/noise.h"

#include <algorithm>
#include <cmath>

namespace algorace {

NoiseShape::NoiseShape(std::span<const double> ratios, double centre, double least_width)
    : width_(least_width) {
  for (const double ratio : ratios.first(std::min<size_t>(ratios.size(), 40)))
    offsets_.push_back(std::abs(std::log(ratio / centre)));

  // The width is the one at which the samples foretell each other best.
  double best = -HUGE_VAL;
  for (int step = 0; step < 12; ++step) {
    const double width = least_width * std::pow(1.5, step);
    double score = 0;
    for (const double& offset : offsets_) score += std::log(Density(offset, width, &offset));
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
double NoiseShape::Density(double offset, double width, const double* left_out) const {
  const auto kernel = [&](double gap) {
    const double base = 1 + gap * gap / (5 * width * width);
    return 1 / (base * base * base);
  };
  double sum = 0;
  for (const double& known : offsets_) {
    if (&known != left_out) sum += kernel(offset - known) + kernel(offset + known);
  }
  return sum / width;
}

}  // namespace algorace
