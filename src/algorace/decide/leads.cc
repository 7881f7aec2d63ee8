#include "algorace/decide/leads.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

namespace algorace {
namespace {

// An interval is wide if its upper end is more than this many times its lower end.
constexpr double kWideInterval = 1.25;

// An empty `for (auto _ : state)` takes one cycle, which is at most kEmptyLoopNanoseconds. An empty
// `while (state.KeepRunning())` keeps its counter in memory, and may take up to
// kCountingLoopNanoseconds. Real work can be that fast too, so such a time counts as empty only if
// it is kImplausibleLead times faster than every benchmark that clearly does work.
constexpr double kEmptyLoopNanoseconds = 0.5;
constexpr double kCountingLoopNanoseconds = 2.5;
constexpr double kImplausibleLead = 100;

std::vector<Standing> Ranked(const RaceResult& race, const Heat& heat) {
  std::vector<Standing> standings = Standings(race, heat);
  std::erase_if(standings, [](const Standing& standing) { return standing.place == 0; });
  return standings;
}

}  // namespace

bool LooksEmpty(const RaceResult& race, const Heat& heat, const Side& side) {
  const double time = side.MedianOf(Metric::kTime).value_or(INFINITY);
  if (race.kind != "suite" || side.failure || time >= kCountingLoopNanoseconds) return false;
  std::set<double> working;
  for (const Side& rival : heat.table) {
    const double its_time = rival.MedianOf(Metric::kTime).value_or(0);
    if (!rival.failure && its_time >= kCountingLoopNanoseconds) working.insert(its_time);
  }
  return time < kEmptyLoopNanoseconds ||
         (!working.empty() && *working.begin() > kImplausibleLead * time);
}

Doubt DoubtAbout(const RaceResult& race, const Heat& heat) {
  const std::vector<Standing> ranked = Ranked(race, heat);
  if (ranked.size() < 2) return {};
  const Side& best = heat.table[ranked[0].entrant];
  if (LooksEmpty(race, heat, best)) return {Doubt::kEmptyLoop, {ranked[0].entrant}};
  Doubt doubt;
  for (const Standing& standing : std::span(ranked).subspan(1)) {
    if (Beats(race, heat, ranked[0], standing)) continue;
    const Side& rival = heat.table[standing.entrant];
    const std::set<size_t> both = {ranked[0].entrant, standing.entrant};
    if (LackedCores(best) || LackedCores(rival)) return {Doubt::kBusyMachine, both};
    const Estimate ratio = Speedup(race, best, rival);
    if (doubt.kind == Doubt::kNone && ratio.high > kWideInterval * ratio.low)
      doubt = {Doubt::kWideIntervals, both};
  }
  return doubt;
}

std::vector<Lead> Leads(const RaceResult& race, const Sweep& sweep) {
  std::vector<Lead> leads;
  std::map<size_t, uint64_t> last_behind;  // By entrant.
  bool sure = false;                       // Whether the last lead has a heat without doubt.
  for (const Heat* heat : sweep) {
    const std::vector<Standing> ranked = Ranked(race, *heat);
    const Doubt::Kind doubt = DoubtAbout(race, *heat).kind;
    if (ranked.empty() || IsUncontested(race, *heat) || doubt == Doubt::kBusyMachine ||
        doubt == Doubt::kEmptyLoop)
      continue;
    std::set<size_t> winners;
    std::set<size_t> unbeaten;
    for (const Standing& standing : ranked) {
      if (standing.place == 1) winners.insert(standing.entrant);
      const auto beats = [&](const Standing& other) {
        return other.place == 1 && Beats(race, *heat, other, standing);
      };
      if (standing.place == 1 || std::ranges::none_of(ranked, beats))
        unbeaten.insert(standing.entrant);
    }
    std::set<size_t> holders = leads.empty() ? std::set<size_t>() : leads.back().leaders;
    std::erase_if(holders, [&](size_t entrant) { return !unbeaten.contains(entrant); });
    if (holders.empty()) {
      const uint64_t behind =
          last_behind.try_emplace(*winners.begin(), sweep[0]->size).first->second;
      leads.push_back({winners, heat->size, heat->size, behind});
      sure = false;
    } else {
      leads.back().leaders = holders;
    }
    // Sizes with wide intervals are claimed only by a lead that has no others.
    if (doubt == Doubt::kNone && !std::exchange(sure, true)) leads.back().first = heat->size;
    if (doubt == Doubt::kNone || !sure) leads.back().last = heat->size;
    for (size_t entrant = 0; entrant < race.entrants.size(); ++entrant) {
      if (!unbeaten.contains(entrant)) last_behind[entrant] = heat->size;
    }
  }
  return leads;
}

}  // namespace algorace
