#include "algorace/rank/roster_growth.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "algorace/base/decimal.h"
#include "algorace/base/names.h"
#include "algorace/check/forecast.h"
#include "algorace/decide/standings.h"
#include "algorace/growth/whole_runs.h"
#include "algorace/measure/rounds.h"

namespace algorace {
namespace {

// The most instructions of one run, beyond its fixed cost. The first limit holds once more sizes
// could not change the outcome, and takes Valgrind some seconds. The second takes it minutes.
constexpr double kDecidedInstructions = 1e9;
constexpr double kMostInstructions = 3e10;

// Two counts of a command may agree by chance, and the length of its arguments changes them a
// little. So its noise is taken as twice their difference, and at least this share of the count.
constexpr double kLeastNoiseShare = 1e-4;

const std::vector<double>& CountsOf(const Side& side) {
  return side.Of(Metric::kInstructions, Stage::kGrowth);
}

NetCounts NetCountsOf(const Sweep& sweep, size_t entrant) {
  Series series = {sweep[0]->workload};
  double noise = 0;
  for (const Heat* heat : sweep) {
    const std::vector<double>& counts = CountsOf(heat->table[entrant]);
    if (counts.empty() || heat->size == 0 || !heat->table[entrant].uncountable.empty()) continue;
    series.sizes.push_back(heat->size);
    series.amounts.push_back(counts[0]);
    if (counts.size() > 1)
      noise = std::max({noise, 2 * std::abs(counts[1] - counts[0]), kLeastNoiseShare * counts[0]});
  }
  return WithoutFixedCost(series, noise);
}

// Why an entrant should not be counted at this size, going by the smaller ones, or an empty string.
std::string WhyTooLarge(const NetCounts& so_far, uint64_t size, const std::optional<Bound>& limit) {
  if (so_far.series.sizes.size() < 2) return "";
  Curve curve(1);
  for (size_t at = 0; at < so_far.series.sizes.size(); ++at)
    curve.Record(static_cast<double>(so_far.series.sizes[at]), so_far.series.amounts[at]);
  const double predicted = curve.At(static_cast<double>(size));
  if (predicted <= kDecidedInstructions) return "";
  // A pass needs all the sizes that can be had, since a higher order may show only at the largest.
  const bool decided = limit ? JudgeGrowth(so_far.series, *limit) == Compliance::kBeyond
                             : OrderOf(so_far.series) >= Order{2};
  if (!decided && predicted <= kMostInstructions) return "";
  return absl::StrFormat("too slow: it would take about %.0e instructions", predicted);
}

// Counts every side that is left. A command's first size is counted twice, to see how its counts
// vary.
void CountHeat(const RaceResult& race, Heat& heat, const SharedSubject& subject, size_t rounds,
               double deadline) {
  const auto rule = [&](const SampleTable& table) {
    const auto lacks = [&](const Side& side) {
      return !side.failure && side.uncountable.empty() && CountsOf(side).size() < rounds;
    };
    const Request request = {{Stage::kGrowth, 0, /*counted=*/true, Sharing::kAnyCore}};
    return std::ranges::any_of(table, lacks) ? std::optional(request) : std::nullopt;
  };
  std::vector<Comparison> comparisons = {
      {absl::StrCat("counting ", race.name, " at size ", heat.size), &heat.table, subject, rule}};
  const double share = 1 / static_cast<double>(race.heats.size());
  RunRounds(comparisons, {.deadline = deadline, .progress_share = share});
  for (Side& side : heat.table) {
    for (const Metric metric : {Metric::kInstructions, Metric::kAllocations})
      side.At(metric) = side.Of(metric, Stage::kGrowth);
  }
}

// Continues a sentence that starts with the entrant's name.
std::string WhyUndecided(const RaceResult& race, const NetCounts& counts,
                         const LimitVerdict& verdict) {
  std::string why =
      "has counts that neither level off against the limit nor clearly outgrow it, up to size " +
      std::to_string(counts.largest);
  if (verdict.obstacle == LimitVerdict::kTooFewSizes)
    why = "was counted at " + Plural(counts.size_count, "size") + ", which is too few";
  if (verdict.obstacle == LimitVerdict::kTooSmallSizes)
    why = absl::StrFormat("goes only up to size %d, where a higher order may not show yet",
                          counts.largest);
  if (verdict.obstacle == LimitVerdict::kFixedCost)
    why =
        absl::StrFormat("does too little up to size %d to be told from the noise of its fixed cost",
                        counts.largest);
  return why + (race.kind == "suite"
                    ? absl::StrFormat(". Try ->RangeMultiplier(2)->Range(%d, %d)", verdict.least,
                                      verdict.most)
                    : absl::StrFormat(". Try --size %d..%d", verdict.least, verdict.most));
}

void HoldToLimit(const RaceResult& race, const Sweep& sweep, size_t index, const NetCounts& counts,
                 const Bound& limit, Entrant& entrant) {
  const std::string where = sweep[0]->workload.empty() ? "" : "with " + sweep[0]->workload + " ";
  const LimitVerdict verdict = JudgeLimit(counts, limit);
  if (verdict.compliance == Compliance::kBeyond) {
    const std::optional<Order> order = OrderOf(counts.series);
    entrant.breach = absl::StrFormat("%sgrows faster than %s: %s", where, limit.text,
                                     order ? FormatOrder(order) : "an unclear but higher order");
    return;
  }
  if (verdict.compliance == Compliance::kUnclear)
    entrant.undecided = where + WhyUndecided(race, counts, verdict);
  for (const Heat* heat : sweep) {
    const Side& side = heat->table[index];
    if (!side.uncountable.empty()) {
      entrant.undecided = where + "cannot be counted: " + side.uncountable;
    } else if (!side.failure && CountsOf(side).empty()) {
      entrant.undecided = where + "was not counted at all sizes within the budget";
    }
  }
}

}  // namespace

void CountRosterGrowth(RaceResult& race, const std::vector<SharedSubject>& subjects,
                       const std::optional<Bound>& limit, double deadline) {
  for (const Sweep& sweep : Sweeps(race)) {
    std::vector<Failure> stopped(race.entrants.size());
    for (const Heat* step : sweep) {
      const auto index = static_cast<size_t>(step - race.heats.data());
      Heat& heat = race.heats[index];
      for (size_t entrant = 0; entrant < heat.table.size(); ++entrant) {
        Failure& failure = heat.table[entrant].failure;
        if (failure) continue;
        const std::string reason = WhyTooLarge(NetCountsOf(sweep, entrant), heat.size, limit);
        failure = reason.empty() ? stopped[entrant] : Failure{Failure::kSkipped, 0, reason};
      }
      CountHeat(race, heat, subjects[index], race.kind == "command" && step == sweep[0] ? 2 : 1,
                deadline);
      for (size_t entrant = 0; entrant < heat.table.size(); ++entrant) {
        const Failure& failure = heat.table[entrant].failure;
        if (failure && failure.kind != Failure::kSkipped)
          stopped[entrant] = {Failure::kSkipped, 0, "it failed on another input"};
      }
    }
  }
}

void SetRosterGrowth(RaceResult& race, const std::optional<Bound>& limit) {
  constexpr int kStoredDigits = 6;
  if (limit) race.at_most = limit->text;
  for (size_t index = 0; index < race.entrants.size(); ++index) {
    Entrant& entrant = race.entrants[index];
    if (!entrant.failure.empty()) continue;
    for (const Sweep& sweep : Sweeps(race)) {
      const auto runs = [&](const Heat* heat) { return !heat->table[index].failure; };
      if (std::ranges::none_of(sweep, runs)) continue;
      NetCounts counts = NetCountsOf(sweep, index);
      for (double& amount : counts.series.amounts)
        amount = RoundToSignificant(amount, kStoredDigits);
      entrant.growth.push_back(
          {.instructions = counts.series, .fixed_instructions = std::round(counts.fixed)});
      if (limit && entrant.breach.empty()) HoldToLimit(race, sweep, index, counts, *limit, entrant);
    }
    if (limit && entrant.growth.empty()) entrant.undecided = "was skipped at every size";
    if (!entrant.breach.empty()) entrant.undecided.clear();
  }
}

}  // namespace algorace
