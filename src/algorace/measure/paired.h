// Two sides' samples from the same rounds, and what they say of the ratio between the sides. Ranks,
// verdicts and bisection all rest on this.
//
// A ratio is taken within each round, where drift of the machine hits both sides alike. The
// estimate is the median ratio, and its confidence intervals come from the sign test.
//
//   const PairedSamples pairs = {base.Of(Metric::kTime), head.Of(Metric::kTime)};
//   const bool head_is_slower = pairs.Interval(0.01).low > 1;
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "algorace/measure/intervals.h"

namespace algorace {

struct PairedSamples {
  size_t size() const { return std::min(base.size(), head.size()); }

  // head[i] / base[i], for each round.
  std::vector<double> Ratios() const;

  // The ratio of the two means, which unlike the median shows a few very slow rounds.
  double MeanRatio() const;

  // For a number of rounds that was chosen without looking at their ratios.
  Estimate Interval(double error_rate) const;

  // A sequential test: its error rates hold however often it is made as the rounds come in. Each
  // end of the interval has its own rate.
  Estimate SequentialInterval(double low_rate, double high_rate) const;

  std::vector<double> base{};
  std::vector<double> head{};
};

}  // namespace algorace
