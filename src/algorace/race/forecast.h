// Foretells a call's time and memory from the calls before it, so that what would take too long is
// never started. The scale of a call is its input's size, or the steps that it declares.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "algorace/os/process.h"
#include "algorace/os/resources.h"

namespace algorace {

// An amount that grows with the scale.
class Curve {
 public:
  // Amounts below `floor` are mostly noise, and count as that much.
  explicit Curve(double floor) : floor_(floor) {}

  void Record(double scale, double amount);

  // Extends a power law. The further ahead it looks, the further back it takes the exponent from.
  double At(double scale) const;

  double last() const { return points_.empty() ? floor_ : points_.back().amount; }

 private:
  struct Point {
    double scale;
    double amount;
  };

  double floor_;
  std::vector<Point> points_;
};

class Forecast {
 public:
  explicit Forecast(double most_seconds) : most_seconds_(most_seconds) {}

  // Why a call at this scale is out of reach, or nothing if it is not.
  std::string Objection(double scale) const;

  // Whether calls are slow already, and `goal` so far out of reach that climbing on is a waste.
  bool Hopeless(double goal) const;

  // Makes the call, which has to be repeatable, and learns from it.
  auto Watch(double scale, const auto& call) {
    const double foretold = seconds_.At(scale);
    const bool large = foretold > 1e-3;  // Less is no time to fill much memory.
    if (large) ResetPeakBytes();
    const double resident = large ? PeakBytes() : 0;
    double start = Now();
    auto result = call();
    double seconds = Now() - start;
    if (large) bytes_.Record(scale, PeakBytes() - resident);
    if (seconds > std::max(3 * foretold, 2e-4)) {  // Perhaps an interruption, or work done once.
      start = Now();
      call();
      seconds = std::min(seconds, Now() - start);
    }
    seconds_.Record(scale, seconds);
    return result;
  }

 private:
  double most_seconds_;
  Curve seconds_{1e-5};
  Curve bytes_{1 << 24};
};

}  // namespace algorace
