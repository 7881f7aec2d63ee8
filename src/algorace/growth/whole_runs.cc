#include "algorace/growth/whole_runs.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace algorace {
namespace {

constexpr size_t kFewestSizes = 5;
// A size is used if its net count is this many times the noise.
constexpr double kLeastOverNoise = 40;
// Counts that rise by no more than this many times the noise are level.
constexpr double kLeastRiseOverNoise = 4;

// A pass needs this much work at the largest size, in items, so that a higher order has room to
// show.
constexpr double kLeastWork = 1024;
constexpr double kAdvisedSpan = 256;  // From the least to the most of the sizes that are advised.

double SizeAt(const Series& series, size_t index) {
  return static_cast<double>(series.sizes[index]);
}

// The counts less `fixed`, from the size after the last at which that is lost in the noise.
Series Less(const Series& counts, double fixed, double noise) {
  Series net = {counts.workload};
  for (size_t at = 0; at < counts.sizes.size(); ++at) {
    net.sizes.push_back(counts.sizes[at]);
    net.amounts.push_back(counts.amounts[at] - fixed);
    if (net.amounts.back() <= kLeastOverNoise * noise) net = {counts.workload};
  }
  return net;
}

// The smallest power of two at which the geometric mean of the size and the limit is enough work.
double LeastSizeToPass(const Formula& limit) {
  double size = 1;
  while (size * std::max(size, limit.At({&size, 1})) < kLeastWork * kLeastWork) size *= 2;
  return size;
}

LimitVerdict Unclear(LimitVerdict::Obstacle obstacle, double most) {
  constexpr double kMostAdvised = 0x1p40;
  const uint64_t top = std::bit_ceil(static_cast<uint64_t>(std::min(most, kMostAdvised)));
  return {Compliance::kUnclear, obstacle,
          std::max<uint64_t>(top / static_cast<uint64_t>(kAdvisedSpan), 1), top};
}

}  // namespace

// The fixed cost is found by extrapolating from the smallest sizes to a size of nothing. An error
// in it is about the work at the smallest size, which the fit takes up in its constant term.
NetCounts WithoutFixedCost(const Series& counts, double noise) {
  constexpr double kLeastSteepening = 1.5;
  const std::vector<double>& amounts = counts.amounts;
  if (amounts.empty()) return {counts};
  const size_t last = amounts.size() - 1;
  NetCounts net = {counts, 0, counts.sizes[last], amounts.size(), amounts[last] - amounts[0],
                   noise};
  if (amounts.size() < 3 || net.rise <= kLeastRiseOverNoise * noise) return net;

  // A logarithm adds as much with each doubling as with the first, and any power adds ever more.
  const size_t middle = last / 2;
  const auto per_doubling = [&](size_t from, size_t to) {
    return (amounts[to] - amounts[from]) / std::log2(SizeAt(counts, to) / SizeAt(counts, from));
  };
  const bool is_power = per_doubling(middle, last) > kLeastSteepening * per_doubling(0, middle);
  const double per_item = (amounts[1] - amounts[0]) / (SizeAt(counts, 1) - SizeAt(counts, 0));
  const double first_work = is_power ? per_item * SizeAt(counts, 0)
                                     : per_doubling(0, last) * std::log2(SizeAt(counts, 0));
  const double fixed = std::clamp(amounts[0] - first_work, 0.0, amounts[0]);
  const Series rest = Less(counts, fixed, is_power ? noise : 0);
  if (!is_power && OrderOf(rest) != Order{0, 1}) return net;
  net.series = rest;
  net.fixed = fixed;
  return net;
}

LimitVerdict JudgeLimit(const NetCounts& counts, const Bound& limit) {
  const Compliance fitted = JudgeGrowth(counts.series, limit);
  if (fitted == Compliance::kBeyond) return {fitted};
  const auto largest = static_cast<double>(counts.largest);
  const double least_size = LeastSizeToPass(limit.formula);
  if (counts.size_count < kFewestSizes)
    return Unclear(LimitVerdict::kTooFewSizes, std::max(largest, least_size));
  if (largest < least_size) return Unclear(LimitVerdict::kTooSmallSizes, 2 * least_size);

  // Counts that are nearly all fixed cost fit the order 1, whatever that hides. They are within the
  // limit only if they leave no room for one instruction per unit of it.
  const bool hidden = counts.noise > 0 && (counts.series.sizes.size() < kFewestSizes ||
                                           NearestOrder(counts.series) == Order{});
  if (hidden) {
    const double room = std::max(counts.rise, 0.0) + counts.noise;
    if (room < std::min(largest, limit.formula.At({&largest, 1}))) return {Compliance::kWithin};
    // With linear growth, this would lift five sizes clear of the noise.
    const double factor = (2 << kFewestSizes) * kLeastOverNoise * counts.noise / room;
    return Unclear(LimitVerdict::kFixedCost, largest * std::max(factor, 2.0));
  }
  constexpr double kAdvisedRise = 8;
  return fitted == Compliance::kWithin
             ? LimitVerdict{fitted}
             : Unclear(LimitVerdict::kNoClearTrend, kAdvisedRise * largest);
}

}  // namespace algorace
