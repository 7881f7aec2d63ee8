#include "algorace/check/forecast.h"

#include <cmath>

#include "absl/strings/str_format.h"
#include "algorace/base/decimal.h"

namespace algorace {
namespace {

constexpr double kGibibyte = 1 << 30;

}  // namespace

void Curve::Record(double scale, double amount) {
  scale = std::max(scale, 1.0);
  if (points_.empty() || scale > points_.back().scale) points_.push_back({scale, last()});
  Point& newest = points_.back();
  if (scale == newest.scale) newest.amount = std::max(newest.amount, amount);
}

double Curve::At(double scale) const {
  if (points_.empty()) return floor_;
  const Point& newest = points_.back();
  const double ahead = scale / newest.scale;
  if (ahead <= 1) return std::max(floor_, newest.amount * ahead);
  if (points_.size() == 1) return newest.amount;
  // On a logarithmic scale, the two points span at least this share of the distance ahead, if the
  // curve is long enough.
  constexpr double kLookBackShare = 0.7;
  auto older = points_.end() - 2;
  while (older != points_.begin() && newest.scale / older->scale < std::pow(ahead, kLookBackShare))
    --older;
  const double exponent =
      std::log(newest.amount / older->amount) / std::log(newest.scale / older->scale);
  return newest.amount * std::pow(ahead, exponent);
}

Forecast::Stopwatch::Stopwatch(bool careful)
    : waits(careful ? VoluntarySwitches() : -1),
      processor(careful ? ProcessSeconds() : 0),
      start(Now()) {}

double Forecast::Stopwatch::Seconds() const {
  const double real = Now() - start;
  return waits >= 0 && VoluntarySwitches() == waits ? std::min(real, ProcessSeconds() - processor)
                                                    : real;
}

std::string Forecast::WhyUnaffordable(double scale, const std::string& what) const {
  constexpr double kHourSeconds = 3600;
  const double seconds = seconds_.At(scale) * load_;
  if (seconds > most_seconds_) {
    const std::string time = seconds > kHourSeconds
                                 ? "hours"
                                 : absl::StrFormat("about %g s", RoundToSignificant(seconds, 2));
    return "too slow: " + what + " would take " + time;
  }
  return bytes_.At(scale) > kGibibyte ? "too large: " + what + " would take over 1 GiB" : "";
}

bool Forecast::FarOutOfReach(double goal) const {
  constexpr int kSlowCallDivisor = 20;  // A call is slow from this fraction of the time limit.
  constexpr int kFarOverLimit = 4;
  return seconds_.last() > most_seconds_ / kSlowCallDivisor &&
         (seconds_.At(goal) > kFarOverLimit * most_seconds_ ||
          bytes_.At(goal) > kFarOverLimit * kGibibyte);
}

}  // namespace algorace
