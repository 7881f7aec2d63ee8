#include "algorace/race/standings.h"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace algorace {
namespace {

const Entry& BaselineEntry(const Contest& contest, const Race& race) {
  const auto found = std::ranges::find(contest.entrants, contest.baseline, &Entrant::name);
  return race.entries[static_cast<size_t>(found - contest.entrants.begin())];
}

Estimate Exactly(double value) { return {value, value, value}; }

std::string Leaders(const Contest& contest, const Race& race) {
  std::vector<std::string> names;
  for (const Standing& standing : Standings(contest, race)) {
    if (standing.rank == 1) names.push_back(contest.entrants[standing.entrant].name);
  }
  std::ranges::sort(names);
  return names.empty() ? "nobody" : absl::StrJoin(names, " tied with ");
}

}  // namespace

bool IsTimed(const Race& race) {
  return std::ranges::any_of(race.entries,
                             [](const Entry& entry) { return !entry.nanoseconds.empty(); });
}

bool IsMostlyStartup(const Entry& entry) {
  return entry.startup_nanoseconds && !entry.nanoseconds.empty() &&
         Median(entry.nanoseconds).value < 1.5 * *entry.startup_nanoseconds;
}

Estimate Speedup(const Entry& entry, const Entry& other) {
  return entry.nanoseconds.empty() ? Exactly(*other.instructions / *entry.instructions)
                                   : PairedRatio(other.nanoseconds, entry.nanoseconds);
}

std::vector<Standing> Standings(const Contest& contest, const Race& race) {
  const Entry& baseline = BaselineEntry(contest, race);
  std::vector<Standing> standings;
  for (size_t i = 0; i < race.entries.size(); ++i) {
    const Entry& entry = race.entries[i];
    Standing& standing = standings.emplace_back(Standing{i});
    if (!entry.skipped.empty()) continue;
    standing.cost = IsTimed(race) ? Median(entry.nanoseconds) : Exactly(*entry.instructions);
    if (baseline.skipped.empty()) standing.speedup = Speedup(entry, baseline);
  }
  const auto ranked = [&](const Standing& standing) {
    return standing.cost && !contest.entrants[standing.entrant].floor;
  };
  std::ranges::stable_sort(standings, {}, [&](const Standing& standing) {
    return ranked(standing) ? standing.cost->value : std::numeric_limits<double>::max();
  });
  for (size_t i = 0; i < standings.size() && ranked(standings[i]); ++i) {
    standings[i].rank = i + 1;
    if (i == 0) continue;
    Standing& ahead = standings[i - 1];
    if (Speedup(race.entries[ahead.entrant], race.entries[standings[i].entrant]).low <= 1) {
      standings[i].rank = ahead.rank;
      standings[i].tied = ahead.tied = true;
    }
  }
  return standings;
}

std::vector<Overall> OverallRanking(const Contest& contest) {
  std::map<size_t, std::vector<double>> speedups;
  size_t shared = 0;
  for (const Race& race : contest.races) {
    if (BaselineEntry(contest, race).skipped.empty()) ++shared;
    for (const Standing& standing : Standings(contest, race)) {
      if (standing.rank == 0 || !standing.speedup) continue;
      speedups[standing.entrant].push_back(standing.speedup->value);
    }
  }
  std::vector<Overall> ranking;
  for (const auto& [entrant, values] : speedups) {
    if (values.size() == shared) ranking.push_back({entrant, GeometricMean(values)});
  }
  std::ranges::stable_sort(ranking, std::ranges::greater(), &Overall::speedup);
  return ranking;
}

std::vector<std::string> DescribeLeads(const Contest& contest) {
  std::vector<std::pair<std::string, std::string>> stories;  // A workload, and who leads on it.
  std::string leaders;
  bool changes = false;
  for (const Race& race : contest.races) {
    const std::string previous = std::exchange(leaders, Leaders(contest, race));
    changes |= !stories.empty() && leaders != previous;
    if (stories.empty() || stories.back().first != race.workload) {
      stories.emplace_back(race.workload, leaders);
    } else if (leaders != previous) {
      absl::StrAppend(&stories.back().second, ", then from ", SizeName(race.size), " ", leaders);
    }
  }
  if (contest.races.size() == 1) return {};
  if (!changes) return {"In the lead throughout: " + leaders + "."};
  std::vector<std::string> sentences;
  sentences.reserve(stories.size());
  for (const auto& [workload, story] : stories) {
    sentences.push_back(absl::StrCat("In the lead on ", workload, ": ", story, "."));
  }
  return sentences;
}

std::string SizeName(uint64_t size) {
  std::string digits = std::to_string(size);
  const bool power = digits[0] == '1' && digits.find_first_not_of('0', 1) == std::string::npos;
  return power && digits.size() > 6 ? absl::StrCat("10^", digits.size() - 1) : digits;
}

}  // namespace algorace
