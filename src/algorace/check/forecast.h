// Foretells a call's time and memory from the calls before it, so that what would take too long is
// never started. The scale of a call is its input's size, or the steps that it declares.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <string>
#include <utility>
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
  double last_scale() const { return points_.back().scale; }
  size_t size() const { return points_.size(); }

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
  // A neighbour's load would bend the curve, so it is left out of a call that does not wait. That
  // takes two calls to the kernel, which are too dear for the quickest.
  struct Stopwatch {
    explicit Stopwatch(bool careful);
    double Seconds() const;

    long waits;
    double processor;
    double start;
  };

  explicit Forecast(double most_seconds) : most_seconds_(most_seconds) {}

  double Seconds(double scale) const { return seconds_.At(scale); }

  // Why a call at this scale is out of reach, or nothing if it is not. `what` names the call.
  std::string Objection(double scale, const std::string& what = "a call") const;

  // Whether calls are slow already, and `goal` so far out of reach that climbing on is a waste.
  bool Hopeless(double goal) const;

  // Makes the call, which has to be repeatable, and learns from it.
  auto Watch(double scale, const auto& call) {
    const double foretold = seconds_.At(scale);
    const bool large = foretold > 1e-3;  // Less is no time to fill much memory.
    if (large) ResetPeakBytes();
    const double resident = large ? PeakBytes() : 0;
    const bool new_scale = scale > std::exchange(scale_, std::max(scale, scale_));
    const long faults = new_scale ? PageFaults() : 0;
    // The wait for a thread to wake differs widely between two calls, so it is no sign of memory.
    const bool by_cpu_time = new_scale && OtherThreadsRan();
    double work = 0;
    const auto timed = [&](bool careful) {
      const double processor = by_cpu_time ? ProcessSeconds() : 0;
      const Stopwatch watch(careful);
      auto result = call();
      const double seconds = watch.Seconds();
      work = by_cpu_time ? ProcessSeconds() - processor : seconds;
      return std::pair(std::move(result), seconds);
    };
    const double start = Now();
    auto [result, first] = timed(foretold > 2 * kLeastSeconds);
    if (first > 0.02) load_ = (Now() - start) / first;
    if (large) bytes_.Record(scale, PeakBytes() - resident);
    // Less what it may have paid for memory that it was the first to touch.
    const double own = new_scale ? work - 3e-6 * static_cast<double>(PageFaults() - faults) : 0;
    const bool probed = own > 2 * kLeastSeconds && first < 0.1 && std::abs(recalls_) < kRecalls;
    // Perhaps an interruption, or work done once.
    const bool surprising = first > std::max(3 * foretold, 2e-4);
    const double again = probed || surprising ? timed(true).second : first;
    if (probed) recalls_ = own > 10 * work ? std::max(recalls_, 0) + 1 : std::min(recalls_, 0) - 1;
    seconds_.Record(scale, Remembers() ? first : std::min(first, again));
    return std::move(result);
  }

  // Whether, at several scales in a row, a call was far quicker the second time.
  bool Remembers() const { return recalls_ >= kRecalls; }

 private:
  static constexpr double kLeastSeconds = 1e-5;
  static constexpr int kRecalls = 4;

  double most_seconds_;
  double load_ = 1;  // The wall clock over the stopwatch, on the last long call.
  double scale_ = 0;
  int recalls_ = 0;  // How many in a row showed that it remembers, or minus those that did not.
  Curve seconds_{kLeastSeconds};
  Curve bytes_{1 << 24};
};

}  // namespace algorace
