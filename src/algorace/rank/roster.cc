#include "algorace/rank/roster.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_format.h"
#include "algorace/base/names.h"
#include "algorace/decide/standings.h"
#include "algorace/os/terminal.h"
#include "algorace/rank/heats.h"
#include "algorace/rank/roster_growth.h"
#include "algorace/rank/why.h"

namespace algorace {
namespace {

// A first run is slow if it exceeds the median both by this factor and by this many nanoseconds.
constexpr double kSlowFirstFactor = 2;
constexpr double kSlowFirstNanoseconds = 1e7;
constexpr double kFirstRoundShare = 0.1;    // Of the progress bar.
constexpr double kSecondsWorthSaying = 10;  // A longer wait is announced.

// Adds a comparison for each heat, which takes rounds until every side has the metric.
void AddUntilMeasured(Roster& roster, size_t number, const char* verb, Metric metric,
                      const Effort& effort, std::vector<Comparison>& comparisons) {
  const auto rule = [=](const SampleTable& table) {
    const auto lacks = [&](const Side& side) {
      const bool uncountable = effort.counted && !side.uncountable.empty();
      return !side.failure && !uncountable && side.Of(metric, effort.stage).empty();
    };
    return std::ranges::any_of(table, lacks) ? std::optional(Request{effort}) : std::nullopt;
  };
  for (size_t i = 0; i < roster.subjects.size(); ++i) {
    comparisons.push_back(
        {verb + roster.race.name, &roster.race.heats[i].table, roster.subjects[i], rule, number});
  }
}

double SecondsLeft(const std::vector<Comparison>& comparisons) {
  double seconds = 0;
  for (const Comparison& comparison : comparisons) seconds += SecondsAhead(comparison);
  return seconds;
}

// The races as they stand, with their baselines. Throws Error if none has the one that was named.
std::vector<RaceResult> RacesSoFar(const std::vector<Roster>& rosters, const RosterRules& rules) {
  std::vector<RaceResult> races;
  for (const Roster& roster : rosters) {
    std::ranges::move(
        PrintsRows(roster.race) ? RacesOfRows(roster.race, rules.rows) : std::vector{roster.race},
        std::back_inserter(races));
  }
  std::vector<std::string> all;
  for (RaceResult& race : races) {
    const std::vector<std::string> names = NamesOf(race.entrants);
    race.baseline = std::ranges::count(names, rules.baseline) > 0 ? *rules.baseline : names[0];
    race.settles_early = rules.budget.has_value();
    all.insert(all.end(), names.begin(), names.end());
  }
  if (rules.baseline) IndexOf(all, *rules.baseline, "variant");
  return races;
}

// After the first round, it is known which commands print rows. Those need as many rounds as the
// intervals of their rows do, and the times of their whole runs settle nothing.
void PlanRoundsOfRows(std::vector<Roster>& rosters, const RosterRules& rules) {
  const std::vector<RaceResult> races = RacesSoFar(rosters, rules);
  for (Roster& roster : rosters) {
    RaceResult& race = roster.race;
    const bool selects_rows =
        !rules.rows.filter.empty() || rules.rows.group || !rules.rows.higher_is_better.empty();
    if (!PrintsRows(race) && selects_rows && FailuresIn(race).empty())
      throw Error(
          "--filter, --group and --higher-is-better are for the rows that a command prints; see "
          "--read");
    if (!PrintsRows(race)) continue;
    race.comparisons = std::ranges::max(races, {}, &RaceResult::comparisons).comparisons;
    race.settles_early = false;
  }
}

// Returns whether all was measured within the budget.
bool MeasureAll(std::vector<Roster>& rosters, const RosterRules& rules) try {
  const double deadline = Now() + rules.budget.value_or(INFINITY);
  std::vector<Comparison> timed;
  std::vector<Comparison> counted;
  double least_seconds = 0;
  for (size_t number = 0; number < rosters.size(); ++number) {
    Roster& roster = rosters[number];
    RaceResult& race = roster.race;
    if (rules.growth) CountRosterGrowth(race, roster.subjects, rules.at_most, deadline);
    if (rules.metrics.time || rules.metrics.memory) {
      std::ranges::move(HeatComparisons(race, race.heats, roster.subjects, number),
                        std::back_inserter(timed));
      for (const Heat& heat : race.heats) {
        least_seconds +=
            roster.sample_seconds * static_cast<double>(heat.Runners() * LeastRounds(race));
      }
    }
    if (rules.metrics.NeedsValgrind()) {
      AddUntilMeasured(roster, number, "counting ", Metric::kInstructions,
                       {.counted = true, .sharing = Sharing::kAnyCore}, counted);
    }
    if (rules.metrics.memory) {
      AddUntilMeasured(roster, number, "measuring the memory of ", Metric::kPeakBytes,
                       {.stage = Stage::kPeakMemory, .sharing = Sharing::kAnyCore}, counted);
    }
  }
  if (!rules.budget && least_seconds >= kSecondsWorthSaying) {
    Announce(absl::StrFormat("This will take about %.0f s or more. --budget SECONDS sets a limit.",
                             least_seconds));
  }
  RunRounds(timed, {.last_priority = 0, .deadline = deadline, .progress_share = kFirstRoundShare});
  PlanRoundsOfRows(rosters, rules);
  if (const double seconds = SecondsLeft(timed); seconds >= kSecondsWorthSaying)
    Announce(
        absl::StrFormat("The first round is done. The others would take about %.0f s.", seconds));
  RunRounds(timed, {.deadline = deadline});
  RunRounds(counted, {.deadline = deadline});
  return true;
} catch (const Stopped&) {
  if (!rules.budget || InterruptGuard::Interrupted()) throw;
  return false;
}

// Drops the metrics that were not asked for, and counts that cannot be trusted.
void KeepWanted(Side& side, const Metrics& metrics) {
  const bool uncountable = !side.uncountable.empty() && metrics.NeedsValgrind();
  if (uncountable) side.note = "not counted: " + side.uncountable;
  if (uncountable && !metrics.time && !metrics.memory)
    side.failure = {Failure::kSkipped, 0, side.note};
  side.At(Metric::kBranchMisses).clear();  // They are not simulated.
  if (uncountable || !metrics.instructions) side.At(Metric::kInstructions).clear();
  if (uncountable || !metrics.memory) side.At(Metric::kAllocations).clear();
  side.At(Metric::kPeakBytes) = side.Of(Metric::kPeakBytes, Stage::kPeakMemory);
}

void NoteSpentBudget(RaceResult& race, const Metrics& metrics) {
  race.over_budget = metrics.NeedsValgrind();  // Counts come last.
  for (Heat& heat : race.heats) {
    for (Side& side : heat.table) {
      if (side.failure) continue;
      const size_t rounds = side.Of(Metric::kTime).size();
      race.over_budget |= rounds < kLeastEarlyRounds;
      if (rounds == 0 && side.Of(Metric::kInstructions).empty())
        side.failure = {Failure::kSkipped, 0, "the budget ran out"};
    }
  }
  race.warnings.emplace_back(
      race.over_budget ? "the budget ran out before all was measured; give a larger --budget"
                       : "the budget cut the rounds short, so the intervals are wider than usual");
}

void WarnOfSlowFirstRuns(RaceResult& race) {
  for (const Heat& heat : race.heats) {
    for (size_t entrant = 0; entrant < heat.table.size(); ++entrant) {
      const Side& side = heat.table[entrant];
      if (!HadSlowFirstRun(side)) continue;
      race.entrants[entrant].warnings = {absl::StrFormat(
          "took %.1fx as long on its first run as on the timed ones.\n"
          "If it keeps its results on disk, this is the time of a look-up; delete them with "
          "--prepare.\n",
          *side.MedianOf(Metric::kFirstTime) / *side.MedianOf(Metric::kTime))};
    }
  }
}

// The memory of a whole process is all that can be seen of its data. So this takes the growth of
// its peak since the smallest size, where that is more than the peak varies by.
void EstimateDataSizes(RaceResult& race) {
  constexpr double kLeastBytes = 256 << 10;
  std::map<std::pair<std::string, size_t>, double> smallest;  // By workload and entrant.
  for (Heat& heat : race.heats) {
    for (size_t entrant = 0; entrant < heat.table.size(); ++entrant) {
      const std::optional<double> peak = heat.table[entrant].MedianOf(Metric::kPeakBytes);
      if (!peak) continue;
      const double rise =
          *peak - smallest.try_emplace({heat.workload, entrant}, *peak).first->second;
      if (rise >= kLeastBytes) heat.table[entrant].At(Metric::kDataBytes) = {rise};
    }
  }
}

// If the baseline ran in no heat, the first entrant that did replaces it.
void ReplaceIdleBaseline(RaceResult& race) {
  const auto ran = [&](size_t entrant) {
    return std::ranges::any_of(race.heats,
                               [&](const Heat& heat) { return !heat.table[entrant].failure; });
  };
  for (size_t entrant = 0; entrant < race.entrants.size() && !ran(race.BaselineIndex());
       ++entrant) {
    if (ran(entrant)) race.baseline = race.entrants[entrant].name;
  }
}

}  // namespace

std::vector<RaceResult> RunRosters(std::vector<Roster> rosters, const RosterRules& rules) {
  for (Roster& roster : rosters) roster.race.settles_early = rules.budget.has_value();
  const bool finished = MeasureAll(rosters, rules);
  std::vector<RaceResult> races = RacesSoFar(rosters, rules);
  for (size_t number = 0; number < races.size(); ++number) {
    RaceResult& race = races[number];
    for (const auto& [entrant, failure] : FailuresIn(race))
      Disqualify(race, entrant, failure, rules.invocation);
    if (rules.growth) SetRosterGrowth(race, rules.at_most);
    if (rules.why) EstimateDataSizes(race);
    if (race.kind != "value") ShortenTimes(race.heats);
    for (Heat& heat : race.heats) {
      for (Side& side : heat.table) KeepWanted(side, rules.metrics);
    }
    if (!finished) NoteSpentBudget(race, rules.metrics);
    WarnOfSlowFirstRuns(race);
    ReplaceIdleBaseline(race);
    if (rules.why && race.RanksRows()) {
      race.warnings.emplace_back("--why does not apply to the numbers that a program prints");
    } else if (rules.why && !race.over_budget) {
      ExplainGaps(race, rosters[number].subjects);
    }
  }
  return races;
}

bool HadSlowFirstRun(const Side& side) {
  const std::optional<double> first = side.MedianOf(Metric::kFirstTime);
  const std::optional<double> usual = side.MedianOf(Metric::kTime);
  return first && usual && *first > std::ranges::max(side.Of(Metric::kTime)) &&
         *first > std::max(kSlowFirstFactor * *usual, *usual + kSlowFirstNanoseconds);
}

}  // namespace algorace
