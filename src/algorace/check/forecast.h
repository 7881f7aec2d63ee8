// Predicts a call's time and memory from earlier calls, so that one that would take too long is
// never started. The scale of a call is its input's size, or the number of steps that it declares.
//
//   Forecast forecast(/*most_seconds=*/2);
//   for (double n = 1; forecast.WhyUnaffordable(n).empty(); n *= 2)
//     forecast.Watch(n, [&] { return Solve(n); });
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

  // Adds a point. Amounts never fall as the scale grows, and a scale below the last is ignored.
  void Record(double scale, double amount);

  // Extrapolates with a power law through the newest point and an older one. The further ahead it
  // looks, the older that point is.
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
  // Load from other processes would distort the curve. So a careful stopwatch reads CPU time, if
  // that is less and the call did not wait. That takes two system calls, which cost too much for
  // the quickest calls, so the other kind reads only the wall clock.
  struct Stopwatch {
    explicit Stopwatch(bool careful);
    double Seconds() const;

    long waits;
    double processor;
    double start;
  };

  explicit Forecast(double most_seconds) : most_seconds_(most_seconds) {}

  double Seconds(double scale) const { return seconds_.At(scale); }

  // Why a call at this scale is too slow or too large, or an empty string if it is neither. `what`
  // names the call in that message.
  std::string WhyUnaffordable(double scale, const std::string& what = "a call") const;

  // Whether calls are slow already, and `goal` so far out of reach that climbing on is a waste.
  bool FarOutOfReach(double goal) const;

  // Makes the call, records its time and memory, and returns its result. The call must be
  // repeatable: it is made again if it was unexpectedly slow, or to test whether it caches answers.
  auto Watch(double scale, const auto& call) {
    const double predicted = seconds_.At(scale);
    const bool large = predicted > kLeastSecondsToFillMemory;
    if (large) ResetPeakBytes();
    const double resident = large ? PeakBytes() : 0;
    const bool new_scale = scale > std::exchange(scale_, std::max(scale, scale_));
    const long faults = new_scale ? PageFaults() : 0;
    // The wait for a thread to wake varies widely between calls, and would be mistaken for caching.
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
    auto [result, first] = timed(predicted > 2 * kLeastSeconds);
    if (first > kLeastSecondsForLoad) load_ = (Now() - start) / first;
    if (large) bytes_.Record(scale, PeakBytes() - resident);
    // The first call's work, less the cost of the pages that it was the first to touch.
    const double own =
        new_scale ? work - kPageFaultSeconds * static_cast<double>(PageFaults() - faults) : 0;
    const bool probed =
        own > 2 * kLeastSeconds && first < kMostProbedSeconds && std::abs(recalls_) < kRecalls;
    // An unexpectedly slow call may have been interrupted, or have done some one-time setup.
    const bool surprising = first > std::max(kSurpriseFactor * predicted, kLeastSurpriseSeconds);
    const double again = probed || surprising ? timed(true).second : first;
    if (probed)
      recalls_ =
          own > kCachedSpeedup * work ? std::max(recalls_, 0) + 1 : std::min(recalls_, 0) - 1;
    seconds_.Record(scale, CachesAnswers() ? first : std::min(first, again));
    return std::move(result);
  }

  // Whether the callee seems to cache its answers: at several scales in a row, a call was far
  // quicker the second time.
  bool CachesAnswers() const { return recalls_ >= kRecalls; }

 private:
  static constexpr double kLeastSeconds = 1e-5;   // A shorter time is mostly noise.
  static constexpr double kLeastBytes = 1 << 24;  // A smaller amount of memory is mostly noise.
  static constexpr double kLeastSecondsToFillMemory = 1e-3;  // A quicker call cannot use much.
  static constexpr double kLeastSecondsForLoad = 0.02;       // A longer call updates `load_`.
  static constexpr double kPageFaultSeconds = 3e-6;

  // A call is timed again if it exceeds both this multiple of its prediction and this time.
  static constexpr int kSurpriseFactor = 3;
  static constexpr double kLeastSurpriseSeconds = 2e-4;

  // The test for caching repeats calls that take less than kMostProbedSeconds, and looks for a
  // speedup of kCachedSpeedup. It ends when kRecalls results in a row agree.
  static constexpr double kMostProbedSeconds = 0.1;
  static constexpr int kCachedSpeedup = 10;
  static constexpr int kRecalls = 4;

  double most_seconds_;
  double load_ = 1;   // Wall time divided by the stopwatch's time, on the last long call.
  double scale_ = 0;  // The largest so far.
  // How many tests in a row showed caching. If negative, how many in a row showed none.
  int recalls_ = 0;
  Curve seconds_{kLeastSeconds};
  Curve bytes_{kLeastBytes};
};

}  // namespace algorace
