#include "algorace/measure/intervals.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

namespace algorace {
namespace {

// Returns the median, and leaves the upper one of the middle samples at its sorted position.
double PartitionAtMedian(std::vector<double>& samples) {
  const auto upper = samples.begin() + std::ssize(samples) / 2;
  std::nth_element(samples.begin(), upper, samples.end());
  const double lower = samples.size() % 2 == 1 ? *upper : *std::max_element(samples.begin(), upper);
  return lower == *upper ? lower : std::sqrt(lower) * std::sqrt(*upper);
}

// A confidence interval from order statistics, for a test that counts how many of the values lie
// below the true one. `at_most(k)` is the probability that this count is k or less. It is called
// with k = 0, 1, 2, ... in that order.
Estimate OrderStatisticInterval(std::vector<double> values, double error_rate, auto at_most) {
  size_t outside = 0;
  while (2 * outside < values.size() && at_most(outside) <= error_rate / 2) ++outside;
  return BetweenRanks(std::move(values), outside, outside);
}

// The probability of exactly this many heads from a fair coin.
double BinomialProbability(size_t heads, size_t tosses) {
  const auto k = static_cast<double>(heads);
  const auto n = static_cast<double>(tosses);
  return std::exp(std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1) -
                  n * std::log(2.0));
}

// The exact null distribution of the Mann-Whitney U statistic for m against n samples. The
// recurrence has two cases: the largest sample is one of the m, and adds n to U, or it is one of
// the n, and adds nothing.
std::vector<double> MannWhitney(size_t m, size_t n) {
  std::vector<std::vector<double>> chances(n + 1, {1.0});
  for (size_t i = 1; i <= m; ++i) {
    for (size_t j = 1; j <= n; ++j) {
      const double share = static_cast<double>(i) / static_cast<double>(i + j);
      std::vector<double> next(i * j + 1);
      for (size_t u = 0; u < chances[j].size(); ++u) next[u + j] += share * chances[j][u];
      for (size_t u = 0; u < chances[j - 1].size(); ++u) next[u] += (1 - share) * chances[j - 1][u];
      chances[j] = std::move(next);
    }
  }
  return chances[n];
}

// Keeps at most kMostSamples evenly spaced samples, which bounds the number of pairs.
std::vector<double> Thinned(std::span<const double> samples) {
  constexpr size_t kMostSamples = 500;
  std::vector<double> kept(std::min<size_t>(samples.size(), kMostSamples));
  for (size_t i = 0; i < kept.size(); ++i) kept[i] = samples[i * samples.size() / kept.size()];
  return kept;
}

}  // namespace

// The statistic is a mixture of likelihood ratios. Picture a gambler who splits a stake equally
// over several strategies, each of which bets a fixed share of its wealth on tails at every toss.
// With a fair coin the total wealth is a martingale, so by Ville's inequality the probability that
// it ever grows by a factor of x is at most 1 / x.
double SequentialPValue(size_t heads, size_t tosses) {
  constexpr std::array kBets = {0.1, 0.2, 0.4, 0.6, 0.8, 1.0};
  double wealth = 0;
  for (const double bet : kBets) {
    const double lost = heads == 0 ? 0 : static_cast<double>(heads) * std::log1p(-bet);
    wealth += std::exp(lost + static_cast<double>(tosses - heads) * std::log1p(bet));
  }
  return kBets.size() / wealth;
}

double Median(std::vector<double> samples) { return PartitionAtMedian(samples); }

Estimate BetweenRanks(std::vector<double> samples, size_t from_below, size_t from_above) {
  Estimate estimate = {PartitionAtMedian(samples)};
  const auto middle = samples.begin() + std::ssize(samples) / 2;
  if (from_below > 0) {
    const auto low = samples.begin() + static_cast<ptrdiff_t>(from_below - 1);
    std::nth_element(samples.begin(), low, middle);
    estimate.low = *low;
  }
  if (from_above > 0) {
    const auto high = samples.end() - static_cast<ptrdiff_t>(from_above);
    std::nth_element(middle, high, samples.end());
    estimate.high = *high;
  }
  return estimate;
}

Estimate MedianInterval(std::vector<double> samples, double error_rate) {
  const size_t n = samples.size();
  // The loop sums the binomial distribution's lower tail until that exceeds half the error rate.
  // The interval then runs between the samples of rank `outside` from either end. The sum starts
  // this many times sqrt(n) below the mean, since the terms before that are negligible.
  constexpr double kNegligibleTail = 6;
  size_t outside = n / 2 - std::min(n / 2, static_cast<size_t>(kNegligibleTail * std::sqrt(n)));
  double chance = BinomialProbability(outside, n);
  for (double sum = chance; 2 * outside < n && sum <= error_rate / 2; sum += chance, ++outside)
    chance *= static_cast<double>(n - outside) / static_cast<double>(outside + 1);
  return BetweenRanks(std::move(samples), outside, outside);
}

size_t MannWhitneyMinimum(double error_rate) {
  // The number of ways to interleave n samples of each side, which is 2n choose n. Only one of them
  // puts all of HEAD above all of BASE, so the smallest p-value is 1 / orders.
  double orders = 1;
  double n = 0;
  for (; orders * error_rate <= 1; ++n) orders *= (4 * n + 2) / (n + 1);
  return static_cast<size_t>(n);
}

Estimate UnpairedRatioInterval(std::span<const double> top, std::span<const double> bottom,
                               double error_rate) {
  const std::vector<double> tops = Thinned(top);
  const std::vector<double> bottoms = Thinned(bottom);
  std::vector<double> ratios;
  for (const double above : tops) {
    for (const double below : bottoms) ratios.push_back(above / below);
  }
  constexpr size_t kMostPairsForExactTest = 900;
  if (ratios.size() <= kMostPairsForExactTest) {
    thread_local std::map<std::pair<size_t, size_t>, std::vector<double>> distributions;
    std::vector<double>& chances = distributions[{tops.size(), bottoms.size()}];
    if (chances.empty()) chances = MannWhitney(tops.size(), bottoms.size());
    return OrderStatisticInterval(std::move(ratios), error_rate,
                                  [&, sum = 0.0](size_t k) mutable { return sum += chances[k]; });
  }
  // This is the normal approximation to U, with a continuity correction. Its tails are heavier than
  // the exact ones, so it errs on the safe side.
  const auto pairs = static_cast<double>(ratios.size());
  const double variance = pairs * static_cast<double>(tops.size() + bottoms.size() + 1) / 12;
  return OrderStatisticInterval(std::move(ratios), error_rate, [&](size_t k) {
    return std::erfc((pairs / 2 - static_cast<double>(k) - 0.5) / std::sqrt(2 * variance)) / 2;
  });
}

double GeometricMean(std::span<const double> values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

double RobustDeviation(std::vector<double> ratios, double median) {
  constexpr double kNormalPerMedianDeviation = 1.4826;
  for (double& ratio : ratios) ratio = std::max(ratio / median, median / ratio);
  return kNormalPerMedianDeviation * std::log(Median(ratios));
}

Outliers OutliersOf(const std::vector<double>& ratios, double median, double far) {
  Outliers outliers = {far};
  const double factor = std::exp(far);
  for (const double ratio : ratios) {
    if (ratio <= median * factor && ratio >= median / factor) continue;
    ++(ratio > median ? outliers.slow : outliers.fast);
    outliers.cost += std::log(ratio / median) / static_cast<double>(ratios.size());
  }
  return outliers;
}

}  // namespace algorace
