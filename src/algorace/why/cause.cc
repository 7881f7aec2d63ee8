#include "algorace/why/cause.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace algorace {
namespace {

// A cause has to account for this part of the gap, and for this many times what any other does.
constexpr double kLeastPartOfGap = 0.4;
constexpr double kLeastLead = 1.3;

// Linux finds its own share of the time by sampling too, at its ticks, and a run has about this
// many. A difference in a sampled time is evidence only if it is this many standard errors (a
// z-test).
constexpr double kTicks = 60;
constexpr double kLeastStandardErrors = 3;

// The nanoseconds that an event costs on a recent core.
struct Prices {
  double instruction;
  double branch_miss;
  double cache_miss;
  double outer_cache_miss;
};
constexpr Prices kLowest = {0.06, 2, 0, 0};  // A prefetcher can hide a cache miss entirely.
constexpr Prices kTypical = {0.1, 6, 1.5, 10};
constexpr Prices kHighest = {INFINITY, 10, 10, 100};

// Latency is named only for a gap of this ratio, which the placement of code seldom causes, in a
// loop that has this share of the time, and that runs fewer instructions per nanosecond than this.
constexpr double kLeastLatencyRatio = 1.25;
constexpr double kLeastDecisiveShare = 0.5;
constexpr double kMostLatencyRate = 6;
// No other cause may be able to account for this part of the gap.
constexpr double kMostPartBesideLatency = 0.25;

// The binomial standard error of a sampled share. One tick is added to each outcome, so that a
// share of 0 or 1 is not taken as exact.
double StandardError(double share) {
  const double smoothed = (share * kTicks + 1) / (kTicks + 2);
  return std::sqrt(smoothed * (1 - smoothed) / kTicks);
}

// Waiting, the allocator and the kernel are observed, and need no model.
std::optional<Cause> ObservedCause(const TimeShares& slower, const TimeShares& faster,
                                   const GapTimes& times) {
  std::optional<Cause> found;
  double most = kLeastPartOfGap * times.gap();
  for (const auto& [cause, share] : {std::pair(Cause::kAllocation, &TimeShares::allocation),
                                     std::pair(Cause::kSystem, &TimeShares::system),
                                     std::pair(Cause::kWaiting, &TimeShares::waiting)}) {
    const double part = slower.*share * times.slower - faster.*share * times.faster;
    const double error = std::hypot(StandardError(slower.*share) * times.slower,
                                    StandardError(faster.*share) * times.faster);
    if (part < std::max(most, kLeastStandardErrors * error)) continue;
    most = part;
    found = cause;
  }
  return found;
}

// The part of the gap that one kind of event may account for.
struct Account {
  Cause cause;
  double
      typical;  // At typical prices, scaled so that all of the slower side's events give its time.
  double most;  // At the highest prices that its measured time leaves room for.
};

// The further instructions are taken to run as fast as those of the quicker side. But two loops can
// differ severalfold in their rates, which is a small matter beside a ratio of a hundred. So they
// may be the whole gap if their ratio is nearly that of the times on a logarithmic scale.
double MostCostOfInstructions(const SimulatedCounts& slower, const SimulatedCounts& faster,
                              const GapTimes& times) {
  constexpr double kNearlyAllExponent = 0.75;
  const double ratio = slower.instructions / faster.instructions;
  const double cost =
      (slower.instructions - faster.instructions) *
      std::min(times.slower / slower.instructions, times.faster / faster.instructions);
  if (ratio >= std::pow(times.slower / times.faster, kNearlyAllExponent))
    return std::max(cost, times.gap());
  return cost;
}

// The accounts of the three kinds of event that Callgrind counts, the likeliest first.
std::array<Account, 3> AccountsOf(const SimulatedCounts& slower, const SimulatedCounts& faster,
                                  const GapTimes& times) {
  const auto cache_cost = [](const SimulatedCounts& counts, const Prices& prices) {
    return counts.cache_misses * prices.cache_miss +
           counts.outer_cache_misses * prices.outer_cache_miss;
  };
  const double instructions = slower.instructions - faster.instructions;
  const double branch_misses = slower.branch_misses - faster.branch_misses;
  // The time beyond what the instructions need is all that misses can have cost. If the simulated
  // branch misses do not fit in the time, the real predictor has learnt what the simulated cannot.
  const double stalled = times.slower - slower.instructions * kLowest.instruction;
  const double miss_price =
      slower.branch_misses * kLowest.branch_miss > times.slower ? 0 : kTypical.branch_miss;
  const double scale =
      times.slower / (slower.instructions * kTypical.instruction +
                      slower.branch_misses * miss_price + cache_cost(slower, kTypical));
  std::array accounts = {
      Account{Cause::kInstructions, scale * instructions * kTypical.instruction,
              MostCostOfInstructions(slower, faster, times)},
      Account{Cause::kBranches, scale * branch_misses * miss_price,
              std::min(stalled, branch_misses * kHighest.branch_miss)},
      Account{Cause::kCache, scale * (cache_cost(slower, kTypical) - cache_cost(faster, kTypical)),
              std::min(stalled, cache_cost(slower, kHighest) - cache_cost(faster, kHighest))}};
  for (Account& account : accounts) {
    account.most /= times.gap();
    account.typical = std::min(account.typical / times.gap(), account.most);
  }
  std::ranges::stable_sort(accounts, std::greater(), &Account::typical);
  return accounts;
}

bool HasHotLoop(const Profile& profile, double least_share = kLeastDecisiveShare) {
  return profile.loop && profile.loop->loops && profile.loop->share >= least_share;
}

// Whether vector instructions can explain why the faster side runs fewer. Unrolling saves some
// more, but a far larger ratio means a better algorithm.
bool LacksVectors(const Profile& slower, const Profile& faster) {
  constexpr double kMostSavingBesideLanes = 4;
  constexpr uint64_t kNarrowestElementBits = 8;
  constexpr double kLeastScalarShare = 0.4;  // The compiler may have made two copies of the loop.
  if (!HasHotLoop(slower, kLeastScalarShare) || !HasHotLoop(faster) || slower.loop->vector_bits > 0)
    return false;
  const uint64_t lanes =
      faster.loop->vector_bits / std::max(slower.loop->access_bits, kNarrowestElementBits);
  return slower.counts->instructions <=
         kMostSavingBesideLanes * static_cast<double>(lanes) * faster.counts->instructions;
}

bool IsBoundByLatency(const Profile& slower, const GapTimes& times) {
  return slower.by_time && HasHotLoop(slower) && slower.loop->own &&
         times.slower >= kLeastLatencyRatio * times.faster &&
         slower.counts->instructions / times.slower < kMostLatencyRate;
}

}  // namespace

Cause CauseOfGap(const Profile& slower, const Profile& faster, const GapTimes& times) {
  // With several cores at work, the wall-clock time is not the sum of what was counted.
  if (slower.parallel || faster.parallel || !(times.gap() > 0)) return Cause::kUnclear;
  if (slower.shares && faster.shares) {
    if (const std::optional<Cause> cause = ObservedCause(*slower.shares, *faster.shares, times))
      return *cause;
  }
  if (!slower.counts || !faster.counts) return Cause::kUnclear;

  const std::array<Account, 3> accounts = AccountsOf(*slower.counts, *faster.counts, times);
  const Account& likeliest = accounts[0];
  if (likeliest.typical >= std::max(kLeastPartOfGap, kLeastLead * accounts[1].typical)) {
    const bool scalar = likeliest.cause == Cause::kInstructions && LacksVectors(slower, faster);
    return scalar ? Cause::kScalar : likeliest.cause;
  }
  const bool nothing_else =
      std::ranges::max(accounts, {}, &Account::most).most < kMostPartBesideLatency;
  return nothing_else && IsBoundByLatency(slower, times) ? Cause::kLatency : Cause::kUnclear;
}

}  // namespace algorace
