#include "algorace/report/headline.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/report/document.h"

namespace algorace {
namespace {

// Whether neither beats the other in any heat.
bool Tied(const RaceResult& race, size_t variant, size_t other) {
  return std::ranges::all_of(race.heats, [&](const Heat& heat) {
    if (IsMostlyStartup(heat) || heat.table[variant].failure || heat.table[other].failure)
      return true;
    const std::vector<Standing> standings = Standings(race, heat);
    const Standing& one = *std::ranges::find(standings, variant, &Standing::entrant);
    const Standing& two = *std::ranges::find(standings, other, &Standing::entrant);
    return !Beats(race, heat, one, two) && !Beats(race, heat, two, one);
  });
}

// Names the overall winner with its speed-up, or the two that tied. The ranking has at least two.
std::string Winner(const RaceResult& race, const std::vector<Overall>& ranking) {
  const std::string& first = race.entrants[ranking[0].entrant].name;
  const std::string& second = race.entrants[ranking[1].entrant].name;
  const std::string lead = " (" + Rounded(ranking[0].speedup) + "× " + race.baseline + ")";
  if (Tied(race, ranking[0].entrant, ranking[1].entrant)) {
    const bool ahead = first != race.baseline && second != race.baseline;
    return first + (ahead ? lead : "") + " tied with " + second;
  }
  if (first != race.baseline) return first + lead;
  return first + " (" + Rounded(1 / ranking[1].speedup) + "× " + second + ")";
}

// Which heats and which variants the overall figure does not cover, if any.
std::string LeftOutOfOverall(const RaceResult& race, const std::vector<Overall>& ranking) {
  std::vector<bool> ranked(race.entrants.size());
  for (const Overall& overall : ranking) ranked[overall.entrant] = true;
  std::vector<std::string> absent;
  for (size_t i = 0; i < race.entrants.size(); ++i) {
    const Entrant& entrant = race.entrants[i];
    if (!ranked[i] && entrant.failure.empty() && !entrant.yardstick) absent.push_back(entrant.name);
  }
  std::vector<std::string> gaps;
  if (ranking[0].heats < race.heats.size()) {
    gaps.push_back(absl::StrFormat("covers only the %d of %d inputs that rank %s", ranking[0].heats,
                                   race.heats.size(), race.baseline));
  }
  if (!absent.empty())
    gaps.push_back("leaves out " + absl::StrJoin(absent, ", ") +
                   ", which did not run on all inputs");
  return gaps.empty() ? "" : "For " + race.name + " that " + absl::StrJoin(gaps, ", and ") + ".";
}

// Whether some family with a result has no arguments in common with this one.
bool MissesARival(const RaceResult& race, size_t family) {
  std::set<size_t> ran;
  std::set<size_t> met;
  for (const Heat& heat : race.heats) {
    for (size_t other = 0; other < heat.table.size(); ++other) {
      if (heat.table[other].failure) continue;
      ran.insert(other);
      if (!heat.table[family].failure) met.insert(other);
    }
  }
  return met != ran;
}

// Who is not known to stay within the limit of --at-most, and who does.
std::vector<std::string> DescribeLimit(const Results& results) {
  std::vector<std::string> undecided;
  std::vector<std::string> within;
  for (const RaceResult& race : results.races) {
    for (const Entrant& entrant : race.entrants) {
      if (!entrant.Failed())
        (entrant.undecided.empty() ? within : undecided).push_back(entrant.name);
    }
  }
  const std::string& limit = results.races[0].at_most;
  std::vector<std::string> sentences;
  if (!undecided.empty())
    sentences.push_back("Not known to be within " + limit + ": " + absl::StrJoin(undecided, ", ") +
                        ".");
  if (!within.empty())
    sentences.push_back("Within " + limit + ": " + absl::StrJoin(within, ", ") + ".");
  return sentences;
}

}  // namespace

std::string WhyNoWinner(const RaceResult& race, const std::vector<Overall>& ranking) {
  const std::string no_contest = "No contest for " + race.name;
  if (race.entrants.size() == 1) {
    const bool unchecked = race.kind == "kernel" && race.checked_cases == 0;
    const bool passed = !unchecked && (race.kind == "program" || race.kind == "kernel");
    return race.entrants[0].name + (passed ? " passed, and" : "") + " had no rival" +
           (unchecked ? ", so its answers are unchecked." : ".");
  }
  if (ranking.size() < 2) {
    const auto contested = [](const Heat& heat) { return heat.Runners() > 1; };
    if (OnlyStartup(race)) return no_contest + ", since only start-up was measured.";
    return no_contest + (race.Survivors() < 2 ? ", since only one variant is left to time."
                         : std::ranges::any_of(race.heats, contested)
                             ? " overall, since no two variants ran on every input."
                             : ", since no two variants have a result on one input.");
  }
  if (race.RanksNames() && MissesARival(race, ranking[0].entrant))
    return no_contest + " overall, since some families have no arguments in common.";
  for (const Heat& heat : race.heats) {
    const Doubt::Kind doubt = DoubtAbout(race, heat).kind;
    const Standing best = Standings(race, heat).front();
    if (doubt == Doubt::kBusyMachine) {
      return "The machine was too busy to tell the fastest for " + race.name +
             ": other processes took the cores that its threads need.";
    }
    if (doubt == Doubt::kEmptyLoop) {
      return "No winner for " + race.name + ": " + race.entrants[best.entrant].name +
             " is as quick as an empty loop, so the compiler may have removed its work.";
    }
    if (best.speedup && !best.speedup->bounded())
      return "No winner for " + race.name + ", since there were too few rounds to tell.";
  }
  return "";
}

std::string Headline(const Results& results) {
  std::vector<std::string> failed;
  std::vector<std::string> warned;
  std::vector<std::string> winners;
  std::vector<std::string> sentences;
  bool counted = false;
  bool by_value = false;
  bool averaged = false;
  bool partial = false;
  for (const RaceResult& race : results.races) {
    for (const Entrant& entrant : race.entrants) {
      if (!entrant.failure.empty()) failed.push_back(entrant.name);
      if (!entrant.breach.empty())
        failed.push_back((race.at_most.empty() ? "the declared complexity of " : "the growth of ") +
                         entrant.name);
      if (!entrant.warnings.empty()) warned.push_back(entrant.name);
    }
    if (race.kind == "text" || std::ranges::none_of(race.heats, &Heat::Runners)) continue;
    const std::vector<Overall> ranking = OverallRanking(race);
    if (const std::string reason = WhyNoWinner(race, ranking); !reason.empty()) {
      sentences.push_back(reason);
      continue;
    }
    counted |= std::ranges::none_of(race.heats, IsTimed);
    by_value |= race.kind == "value";
    averaged |= ranking[0].heats > 1;
    if (const std::string gaps = LeftOutOfOverall(race, ranking); !gaps.empty()) {
      partial = true;
      sentences.push_back(gaps);
    }
    winners.push_back(Winner(race, ranking) + " for " + race.name);
  }
  const RaceResult& first = results.races[0];
  const bool of_one_program =
      first.kind == "suite" || (first.RanksNames() && first.heats[0].workload.empty());
  if (results.races.size() == 1 && of_one_program && first.entrants.size() > 1) {
    sentences.push_back(
        absl::StrFormat("This takes its %d %s to do the same job. If they do not, rank each job "
                        "apart, as with --group 'Parse|Print'.",
                        first.entrants.size(), first.kind == "suite" ? "families" : "rows"));
  }
  std::vector<std::string> all;
  if (!failed.empty()) all.push_back("Failed: " + absl::StrJoin(failed, ", ") + ".");
  if (!first.at_most.empty()) {  // A limit is on each one by itself, so they may do different jobs.
    std::ranges::copy(DescribeLimit(results), std::back_inserter(all));
    return absl::StrJoin(all, " ");
  }
  const std::string best = counted    ? "Fewest instructions overall: "
                           : by_value ? "Best overall: "
                                      : "Fastest overall: ";
  if (!winners.empty()) all.push_back(best + absl::StrJoin(winners, "; ") + ".");
  if (!warned.empty()) all.push_back("See the warnings on " + absl::StrJoin(warned, ", ") + ".");
  if (averaged)
    all.push_back(std::string("Overall means the geometric mean of the speed-ups") +
                  (partial ? "." : " at every size and workload below."));
  all.insert(all.end(), sentences.begin(), sentences.end());
  return all.empty() ? "No variant was ranked." : absl::StrJoin(all, " ");
}

std::string JoinNames(const RaceResult& race, const std::set<size_t>& entrants, const char* word) {
  std::set<std::string> names;
  for (const size_t entrant : entrants) names.insert(race.entrants[entrant].name);
  return absl::StrJoin(names, word);
}

std::string DescribeDoubts(const RaceResult& race, const Sweep& sweep) {
  std::map<std::string, std::vector<std::string>> sizes;  // By the reason.
  for (const Heat* heat : sweep) {
    const auto [kind, entrants] = DoubtAbout(race, *heat);
    if (kind == Doubt::kNone) continue;
    const std::string names = JoinNames(race, entrants, " from ");
    const std::string reason = kind == Doubt::kEmptyLoop ? names + " is as quick as an empty loop"
                               : kind == Doubt::kBusyMachine
                                   ? "the machine was too busy to tell " + names
                                   : "the intervals are too wide to tell " + names;
    sizes[reason].push_back(SizeName(heat->size));
  }
  std::string text;
  for (const auto& [reason, names] : sizes) {
    if (race.heats.size() == 1) return " Here " + reason + ".";
    absl::StrAppendFormat(&text, " At %s %s, %s.", names.size() > 1 ? "sizes" : "size",
                          absl::StrJoin(names, " and "), reason);
  }
  return text;
}

bool OnlyStartup(const RaceResult& race) {
  return std::ranges::all_of(race.heats, [](const Heat& heat) { return IsMostlyStartup(heat); });
}

}  // namespace algorace
