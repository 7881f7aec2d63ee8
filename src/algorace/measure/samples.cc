#include "algorace/measure/samples.h"

#include <algorithm>

#include "algorace/measure/intervals.h"

namespace algorace {

const std::vector<double>& Side::Of(Metric metric, Stage stage) const {
  static const std::vector<double> kNone;
  const auto found = amounts.find({metric, stage});
  return found == amounts.end() ? kNone : found->second;
}

std::optional<double> Side::MedianOf(Metric metric) const {
  return Of(metric).empty() ? std::nullopt : std::optional(Median(Of(metric)));
}

Sharing Needs(const SampleTable& table) {
  return std::ranges::max_element(table, {}, &Side::needs)->needs;
}

}  // namespace algorace
