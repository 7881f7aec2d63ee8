#include "algorace/rank/why.h"

#include <algorithm>
#include <map>
#include <set>

#include "algorace/decide/standings.h"
#include "algorace/os/machine.h"
#include "algorace/os/terminal.h"
#include "algorace/why/cause.h"
#include "algorace/why/profiler.h"

namespace algorace {
namespace {

// The heat's leader, if it beats this entrant.
std::optional<size_t> LeaderOver(const RaceResult& race, const Heat& heat, size_t entrant) {
  const std::vector<Standing> standings = Standings(race, heat);
  const Standing& own = *std::ranges::find(standings, entrant, &Standing::entrant);
  const bool behind = own.place > 1 && Beats(race, heat, standings[0], own);
  return behind ? std::optional(standings[0].entrant) : std::nullopt;
}

// The largest size at which the entrant ran. If its calls are too long there, this goes down
// through the sizes for as long as it stays behind the leader.
const Heat* HeatToExplain(const RaceResult& race, const Sweep& sweep, size_t entrant) {
  const Heat* chosen = nullptr;
  for (const Heat* heat : Sweep(sweep.rbegin(), sweep.rend())) {
    if (heat->table[entrant].failure) continue;
    if (chosen != nullptr && LeaderOver(race, *chosen, entrant) &&
        !LeaderOver(race, *heat, entrant))
      break;
    chosen = heat;
    if (IsQuickToProfile(chosen->table[entrant])) break;
  }
  return chosen;
}

// Whether none of the sides waits or uses threads. That is not known of a command.
bool StayOnOneCore(const RaceResult& race, const Heat& heat) {
  if (race.kind == "kernel") return !race.real_time;
  return race.kind == "suite" && Needs(heat.table) == Sharing::kAtOnce;
}

void ExplainHeat(RaceResult& race, const Heat& heat, const std::set<size_t>& entrants,
                 Subject& subject) {
  std::set<size_t> sides = entrants;
  for (const size_t entrant : entrants)
    sides.insert(LeaderOver(race, heat, entrant).value_or(entrant));
  std::map<size_t, Profiled> profiled = ProfileSides(
      subject, heat.table, {sides.begin(), sides.end()}, {.fine_clock = StayOnOneCore(race, heat)});
  for (auto& [entrant, side] : profiled) {
    if (!side.profile.counts || side.uncountable.empty()) continue;
    side.profile.counts.reset();
    side.profile.missing.push_back("There are no counts: " + side.uncountable + ".");
  }
  for (const auto& [entrant, side] : profiled) {
    Diagnosis& diagnosis = race.entrants[entrant].diagnoses.emplace_back(
        Diagnosis{heat.workload, heat.size, side.profile});
    const std::optional<size_t> leader = LeaderOver(race, heat, entrant);
    if (!leader) continue;
    const double faster = *heat.table[*leader].MedianOf(Metric::kTime);
    const double ratio = Speedup(race, heat.table[*leader], heat.table[entrant]).value;
    diagnosis.behind = race.entrants[*leader].name;
    diagnosis.cause =
        CauseOfGap(side.profile, profiled.at(*leader).profile, {ratio * faster, faster});
  }
}

}  // namespace

void ExplainGaps(RaceResult& race, const std::vector<SharedSubject>& subjects) {
  race.cache_bytes = CacheSizes();
  std::map<const Heat*, std::set<size_t>> wanted;
  for (const Sweep& sweep : Sweeps(race)) {
    for (size_t entrant = 0; entrant < race.entrants.size(); ++entrant) {
      const Heat* heat = HeatToExplain(race, sweep, entrant);
      if (heat != nullptr && IsTimed(*heat)) wanted[heat].insert(entrant);
    }
  }
  BeginStage();
  double done = 0;
  for (const auto& [heat, entrants] : wanted) {
    ShowProgress(done++ / static_cast<double>(wanted.size()), "profiling " + race.name);
    ExplainHeat(race, *heat, entrants, *subjects[static_cast<size_t>(heat - race.heats.data())]);
  }
}

bool IsQuickToProfile(const Side& side) {
  constexpr double kMostNanoseconds = 1.5e8;
  const std::optional<double> call = side.MedianOf(Metric::kCallTime);
  return call.value_or(side.MedianOf(Metric::kTime).value_or(0)) <= kMostNanoseconds;
}

}  // namespace algorace
