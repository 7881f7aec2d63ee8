#include "algorace/report/causes.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/decide/standings.h"

namespace algorace {
namespace {

constexpr const char* kProfileMethod =
    "Valgrind counts the instructions, and simulates a branch predictor and caches of 32 KiB and 1 "
    "MiB. Shares of time come from sampling the call stack, in a separate run.";

std::string Percent(double share) { return absl::StrFormat("%.0f%%", 100 * share); }

// Such as "16 times the cache misses (1 against 0.0625 per item, simulated)".
std::string Compared(double slower, double faster, const std::string& what,
                     const std::string& unit) {
  constexpr double kAlike = 0.015;  // A relative difference.
  constexpr double kLeastShownAsTimes = 1.5;
  constexpr double kMostShownAsTimes = 1e6;
  const double ratio = slower / faster;
  const std::string how_many =
      FormatCount(slower) == FormatCount(faster) || std::abs(ratio - 1) < kAlike ? "about as many"
      : ratio < 1                                               ? Percent(1 - ratio) + " fewer"
      : ratio < kLeastShownAsTimes                              ? Percent(ratio - 1) + " more"
      : ratio < kMostShownAsTimes && FormatCount(faster) != "0" ? FormatCount(ratio) + " times the"
                                                                : "more";
  return absl::StrFormat("%s %s (%s against %s%s)", how_many, what, FormatCount(slower),
                         FormatCount(faster), unit);
}

// The figures of two profiles that have counts, as phrases.
struct CountPhrases {
  std::string Of(double SimulatedCounts::*count, const char* what, const char* unit = "") const {
    return Compared(slower.*count, faster.*count, what, unit);
  }
  std::string Instructions() const {
    return Of(&SimulatedCounts::instructions, "instructions", (" per " + item).c_str());
  }
  std::string Branches() const {
    return Of(&SimulatedCounts::branch_misses, "branch misses", ", simulated");
  }
  // Misses of the outer cache cost far more, so they are shown unless they are far fewer.
  std::string Cache() const {
    constexpr double kOuterWeight = 7;
    const bool outer = kOuterWeight * (slower.outer_cache_misses - faster.outer_cache_misses) >
                       std::abs(slower.cache_misses - faster.cache_misses);
    return outer ? Of(&SimulatedCounts::outer_cache_misses, "L2 cache misses", ", simulated")
                 : Of(&SimulatedCounts::cache_misses, "L1 cache misses", ", simulated");
  }

  const SimulatedCounts& slower;
  const SimulatedCounts& faster;
  const std::string& item;
};

// The rest of the sentence for a cause that the sampler has shown.
std::string ObservedEvidence(const Profile& slower, const Profile& faster, const Gap& gap) {
  const auto spends = [&](double TimeShares::*share, const char* where) {
    return absl::StrFormat(" because it spends %s of its time %s, against %s",
                           Percent((*slower.shares).*share), where,
                           Percent((*faster.shares).*share));
  };
  if (gap.cause == Cause::kWaiting) return spends(&TimeShares::waiting, "waiting");
  if (gap.cause == Cause::kSystem) return spends(&TimeShares::system, "in the kernel");
  std::string text = spends(&TimeShares::allocation, "in the allocator or in page faults");
  if (!slower.counts || !faster.counts || FormatCount(slower.counts->allocations) == "0")
    return text;
  return text + ", with " +
         Compared(slower.counts->allocations, faster.counts->allocations, "allocations",
                  " per " + gap.item);
}

// The rest of the sentence for any other.
std::string CountedEvidence(const NamedProfile& slower, const NamedProfile& faster,
                            const Gap& gap) {
  if (!slower.profile.counts || !faster.profile.counts)
    return ", and without counts the cause is unclear";
  const CountPhrases counts = {*slower.profile.counts, *faster.profile.counts, gap.item};
  switch (gap.cause) {
    case Cause::kInstructions:
      return " because it runs " + counts.Instructions();
    case Cause::kScalar:
      return absl::StrFormat(
          " because its hot loop is scalar, and that of %s is vectorised, %d bits wide: it runs %s",
          faster.name, faster.profile.loop.value_or(HotLoop()).vector_bits, counts.Instructions());
    case Cause::kBranches:
      return " because it has " + counts.Branches() + ", with " + counts.Instructions();
    case Cause::kCache:
      return " because it has " + counts.Cache() + ", with " + counts.Instructions();
    case Cause::kLatency:
      return absl::StrFormat(
          " because of latency: %s of its time is in one loop that stalls, with %s and too few "
          "simulated misses to account for the gap",
          Percent(slower.profile.loop.value_or(HotLoop()).share), counts.Instructions());
    default:
      return absl::StrFormat(", and the cause is unclear: it has %s, %s and %s",
                             counts.Instructions(), counts.Branches(), counts.Cache());
  }
}

std::string Listed(const std::vector<HotSpot>& spots) {
  constexpr double kLeastShown = 0.005;
  size_t width = 0;
  size_t indent = SIZE_MAX;
  for (const HotSpot& spot : spots) {
    width = std::max(width, spot.place.size() - (spot.place.rfind('/') + 1));
    indent = std::min(indent, spot.text.find_first_not_of(' '));
  }
  std::string text;
  for (const HotSpot& spot : spots) {
    absl::StrAppendFormat(&text, "%4s %-*s %s\n",
                          spot.share < kLeastShown ? "" : Percent(spot.share), width,
                          spot.place.substr(spot.place.rfind('/') + 1),
                          spot.text.substr(std::min(indent, spot.text.size())));
  }
  return text;
}

const char* CostName(const Profile& profile) { return profile.by_time ? "time" : "instructions"; }

std::string LoopKind(const HotLoop& loop) {
  return loop.vector_bits == 0 ? "scalar"
                               : absl::StrFormat("vectorised, %d bits wide", loop.vector_bits);
}

// An entrant that is behind, with the leader in the same heat.
struct ExplainedGap {
  const Heat* heat;
  NamedProfile slower;
  NamedProfile faster;
  Gap gap;
};

// The gaps of each workload, from the largest size down and from the smallest gap up.
std::vector<ExplainedGap> GapsOf(const RaceResult& race) {
  std::vector<ExplainedGap> gaps;
  for (const Sweep& sweep : Sweeps(race)) {
    for (const Heat* heat : Sweep(sweep.rbegin(), sweep.rend())) {
      const std::vector<Standing> standings = Standings(race, *heat);
      const Entrant& leader = race.entrants[standings[0].entrant];
      const Diagnosis* of_leader = leader.DiagnosisAt(heat->workload, heat->size);
      for (const Standing& standing : standings) {
        const Entrant& entrant = race.entrants[standing.entrant];
        const Diagnosis* own = entrant.DiagnosisAt(heat->workload, heat->size);
        if (own == nullptr || of_leader == nullptr || own->behind != leader.name || !standing.cost)
          continue;
        const double ratio =
            Speedup(race, heat->table[standings[0].entrant], heat->table[standing.entrant]).value;
        gaps.push_back({heat,
                        {entrant.name, own->profile},
                        {leader.name, of_leader->profile},
                        {ratio, own->cause, race.item}});
      }
    }
  }
  return gaps;
}

std::string InputName(const std::string& workload, uint64_t size) {
  return absl::StrCat(workload, workload.empty() || size == 0 ? "" : " ",
                      size == 0 ? "" : SizeName(size));
}

// Each entrant's hot lines at the largest size at which it was profiled, for each workload.
Table HotLinesTable(const RaceResult& race) {
  Table table("Variant|Input|>Time|>Instructions|Hot line|Source");
  if (race.kind == "command") table.columns[0].title = "Command";
  for (const Entrant& entrant : race.entrants) {
    std::map<std::string, const Diagnosis*> largest;
    for (const Diagnosis& diagnosis : entrant.diagnoses) largest[diagnosis.workload] = &diagnosis;
    for (const auto& [workload, diagnosis] : largest) {
      std::string name = entrant.name;
      std::string input = race.heats.size() > 1 ? InputName(workload, diagnosis->size) : "";
      const bool by_time = diagnosis->profile.by_time;
      for (const HotSpot& line : diagnosis->profile.lines) {
        table.rows.push_back({std::exchange(name, ""), std::exchange(input, ""),
                              by_time ? Percent(line.share) : "",
                              by_time ? "" : Percent(line.share), line.place,
                              std::string(absl::StripLeadingAsciiWhitespace(line.text))});
      }
    }
  }
  return table;
}

// What could not be found out, each thing once, with the entrants that it concerns.
void AddMissing(const RaceResult& race, Document& document) {
  std::map<std::string, std::set<std::string>> names;
  for (const Entrant& entrant : race.entrants) {
    for (const Diagnosis& diagnosis : entrant.diagnoses) {
      for (const std::string& sentence : diagnosis.profile.missing)
        names[sentence].insert(entrant.name);
    }
  }
  for (const auto& [sentence, entrants] : names)
    document.emplace_back(Paragraph{absl::StrJoin(entrants, ", ") + ": " + sentence});
}

}  // namespace

std::string DescribeGap(const NamedProfile& slower, const NamedProfile& faster, const Gap& gap) {
  const bool observed = gap.cause == Cause::kAllocation || gap.cause == Cause::kSystem ||
                        gap.cause == Cause::kWaiting;
  const std::string start =
      absl::StrFormat("%s is %s× slower than %s", slower.name, Rounded(gap.ratio), faster.name);
  if (slower.profile.parallel || faster.profile.parallel)
    return start +
           ", and the cause is unclear, since counts do not explain work on other threads or in "
           "other processes.";
  if (observed && slower.profile.shares && faster.profile.shares)
    return start + ObservedEvidence(slower.profile, faster.profile, gap) + ".";
  return start + CountedEvidence(slower, faster, gap) + ".";
}

SideBySide HotLoops(const NamedProfile& slower, const NamedProfile& faster) {
  SideBySide listings;
  for (const auto& [name, profile] : {slower, faster}) {
    if (!profile.loop) continue;
    const HotLoop& loop = *profile.loop;
    // A library's loop has no source of the user's, so the line that calls it is shown.
    const size_t callers = loop.source.empty() && !profile.lines.empty() ? 1 : 0;
    const std::vector<HotSpot> calling(profile.lines.begin(),
                                       profile.lines.begin() + static_cast<ptrdiff_t>(callers));
    listings.columns.push_back(
        {absl::StrFormat("%s: %s of its %s, %s", name, Percent(loop.share), CostName(profile),
                         LoopKind(loop)),
         absl::StrCat(loop.loops ? "A loop in " : "All of ", loop.function, "\n \n",
                      Listed(calling), Listed(loop.source), " \n", Listed(loop.assembly))});
  }
  return listings;
}

void AddCauses(const RaceResult& race, bool with_loops, Document& document) {
  if (std::ranges::all_of(race.entrants, &std::vector<Diagnosis>::empty, &Entrant::diagnoses))
    return;
  document.emplace_back(Heading{"Why", 3});
  const std::vector<ExplainedGap> gaps = GapsOf(race);
  if (gaps.empty()) document.emplace_back(Paragraph{"Nothing is clearly behind the leader."});
  for (const auto& [heat, slower, faster, gap] : gaps) {
    const std::string input = race.heats.size() > 1 ? InputName(heat->workload, heat->size) : "";
    const std::string where =
        input.empty() ? "" : (heat->workload.empty() ? "At size " : "On ") + input + ", ";
    document.emplace_back(Paragraph{where + DescribeGap(slower, faster, gap)});
    if (const SideBySide loops = HotLoops(slower, faster); with_loops && !loops.columns.empty())
      document.emplace_back(loops);
  }
  if (const Table lines = HotLinesTable(race); !lines.rows.empty()) document.emplace_back(lines);
  AddMissing(race, document);
  if (with_loops) document.emplace_back(Paragraph{kProfileMethod});
}

}  // namespace algorace
