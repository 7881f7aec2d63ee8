#include "algorace/rank/families.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "algorace/base/json.h"
#include "algorace/subjects/benchmark/subject.h"

namespace algorace {
namespace {

// The time that Google Benchmark is asked to run for one sample. A budget may shorten it.
constexpr double kMostSampleSeconds = 0.02;
constexpr double kLeastSampleSeconds = 0.001;

// A sample's process takes about this many times as long as the sample, because of the runs that
// find the number of iterations.
constexpr double kProcessOverSample = 2;

// A budget is divided up for this many rounds.
constexpr double kPlannedRounds = 24;

// A timed loop that ends within this time has only read the clock.
constexpr double kClockSeconds = 2e-6;

// The benchmarks of one heat. If one of them asks for real time, waits or uses threads, the whole
// round is timed by the wall clock.
class RankedBenchmarks : public WrappedSubject {
 public:
  RankedBenchmarks(const std::vector<SuiteSide>& sides, double sample_seconds)
      : WrappedSubject(BenchmarkSubject(sides)), sides_(sides), sample_seconds_(sample_seconds) {}

  Samples Take(const Round& asked) override {
    Round round = asked;
    if (round.stage != Stage::kProfiled) round.seconds = sample_seconds_;
    Samples samples = inner().Take(round);
    for (auto& [side, sample] : samples) {
      if (!sample.amounts.contains(Metric::kTime)) continue;
      sample.amounts[Metric::kTime] = sample.amounts[Metric::kRealTime];
      if (HasPart(sides_[side].benchmark.name, "manual_time")) continue;
      if (sample.beyond_cpu_time)
        sample.note = "it waits or uses threads, so this input is timed by the wall clock";
      if (sample.amounts[Metric::kLoopSeconds] < kClockSeconds)
        sample.failure = {Failure::kSkipped, 0,
                          "its loop takes no time, as when the compiler has removed it; see "
                          "benchmark::DoNotOptimize"};
    }
    return samples;
  }

 private:
  std::vector<SuiteSide> sides_;
  double sample_seconds_;
};

Roster RosterOf(const std::string& name, const std::vector<Benchmark>& benchmarks, Suite& suite,
                double sample_seconds) {
  Roster roster = {{name, "suite", "iteration"}, {}, kProcessOverSample * sample_seconds};
  std::vector<Entrant>& entrants = roster.race.entrants;
  std::map<std::pair<std::string, uint64_t>, std::map<size_t, Benchmark>> heats;
  for (const Benchmark& benchmark : benchmarks) {
    const NameParts parts = SplitName(AsParsed(benchmark.name));
    std::map<size_t, Benchmark>& heat = heats[{parts.workload, parts.size}];
    // A family may have the same arguments twice, as under two clocks. It is then numbered.
    for (size_t occurrence = 1;; ++occurrence) {
      const std::string variant = NumberedName(parts.family, occurrence);
      const auto entrant = static_cast<size_t>(
          std::ranges::find(entrants, variant, &Entrant::name) - entrants.begin());
      if (entrant == entrants.size()) entrants.push_back({variant});
      if (heat.try_emplace(entrant, benchmark).second) break;
    }
  }
  for (const auto& [input, members] : heats) {
    SampleTable table(entrants.size(), {{{Failure::kSkipped, 0, "it has no such argument"}}});
    std::vector<SuiteSide> sides(entrants.size());
    for (const auto& [entrant, benchmark] : members) {
      table[entrant] = {};
      sides[entrant] = {&suite, benchmark};
    }
    roster.race.heats.push_back({input.first, input.second, table});
    roster.subjects.push_back(std::make_shared<RankedBenchmarks>(sides, sample_seconds));
  }
  return roster;
}

}  // namespace

NameParts SplitName(const std::string& name) {
  static const Pattern kSetting(
      "^((min_time|min_warmup_time|iterations|repeats):.*|(real|manual|process)_time)$");
  static const Pattern kArgument("^([^:]*:)?-?[0-9]+$");
  NameParts parts;
  bool sized = false;
  for (const std::string& part : std::vector<std::string>(absl::StrSplit(name, '/'))) {
    const bool first = parts.family.empty();
    if (!first && kSetting.FoundIn(part)) continue;
    const bool argument = !first && kArgument.FoundIn(part);
    if (argument && !sized && !part.starts_with("threads:") &&
        (sized = absl::SimpleAtoi(part.substr(part.find(':') + 1), &parts.size)))
      continue;
    std::string& home = argument ? parts.workload : parts.family;
    home += (home.empty() ? "" : "/") + part;
  }
  return parts;
}

std::vector<Roster> RostersOfSuite(Suite& suite, const std::string& filter,
                                   const std::optional<Pattern>& group,
                                   std::optional<double> budget) {
  const std::string own_name = AsParsed(std::filesystem::path(suite.path).filename().string());
  std::map<std::string, std::vector<Benchmark>> groups;
  const std::vector<Benchmark> all = suite.List(filter);
  for (const Benchmark& benchmark : all) {
    const std::string key =
        group ? group->Capture(AsParsed(benchmark.name)).value_or("") : own_name;
    groups[key.empty() ? "the rest" : key].push_back(benchmark);
  }
  if (groups.empty())
    throw Error(suite.path + " has no benchmark" +
                (filter.empty() ? "" : " that matches --filter"));
  const double samples = kPlannedRounds * static_cast<double>(all.size());
  const double sample_seconds = std::clamp(budget.value_or(INFINITY) / samples / kProcessOverSample,
                                           kLeastSampleSeconds, kMostSampleSeconds);
  std::vector<Roster> rosters;
  rosters.reserve(groups.size());
  for (const auto& [name, benchmarks] : groups)
    rosters.push_back(RosterOf(name, benchmarks, suite, sample_seconds));
  if (suite.IsSanitized()) rosters[0].race.warnings.emplace_back(kSanitizedWarning);
  return rosters;
}

}  // namespace algorace
