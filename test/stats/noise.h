#pragma once

#include <cmath>

#include "algorace/random.h"

namespace algorace {

// A factor with median 1 whose logarithm has this standard deviation, and heavy tails (Laplace).
inline double Noise(Random& random, double deviation) {
  const double size = -std::log(static_cast<double>(random.Between(1, 1U << 30)) / (1U << 30));
  return std::exp((random() % 2 == 0 ? size : -size) * deviation / std::sqrt(2.0));
}

}  // namespace algorace
