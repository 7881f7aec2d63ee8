#include "algorace/report/results_tables.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "algorace/rank/standings.h"

namespace algorace {
namespace {

std::string Note(const RacedVariant& variant, const Samples& samples) {
  if (!samples.skipped.empty()) return "skipped: " + samples.skipped;
  return IsMostlyStartup(samples) ? "mostly start-up"
         : variant.floor          ? variant.summary
                                  : samples.note;
}

}  // namespace

Table RankingTable(const RacedProblem& problem) {
  Table table{{{"Input"},
               {"Rank", true},
               {problem.kind == "kernel" ? "Variant" : "Program"},
               {"Per " + problem.item, true},
               {"Speed-up", true},
               {"99% interval", true},
               {"To prepare", true},
               {"Instructions", true},
               {"Branch misses", true},
               {"Allocations per call", true},
               {"Peak memory", true},
               {.title = "Note", .below = true}}};
  for (const RaceResult& race : problem.races) {
    std::string input =
        race.workload +
        (race.size == 0 && problem.races.size() == 1 ? "" : " " + SizeName(race.size));
    for (const Standing& standing : Standings(problem, race)) {
      const RacedVariant& variant = problem.variants[standing.variant];
      const Samples& samples = race.samples[standing.variant];
      const bool timed = standing.cost && IsTimed(race);
      const Estimate* speedup =
          problem.variants.size() > 1 && standing.speedup ? &*standing.speedup : nullptr;
      table.rows.push_back(
          {std::exchange(input, ""),
           standing.rank.place == 0
               ? ""
               : absl::StrCat(standing.rank.tied ? "=" : "", standing.rank.place),
           variant.name, timed ? Duration(standing.cost->value) : "",
           speedup ? Rounded(speedup->value) + "×" : "",
           !timed || !speedup ? ""
           : variant.name == problem.baseline
               ? "baseline"
               : Rounded(speedup->low) + "–" + Rounded(speedup->high),
           samples.prepare_nanoseconds ? Duration(*samples.prepare_nanoseconds) : "",
           samples.instructions ? Rounded(*samples.instructions) : "",
           samples.branch_misses ? absl::StrFormat("%.3f", *samples.branch_misses) : "",
           samples.allocations ? Tallied(*samples.allocations) : "",
           !samples.peak_bytes             ? ""
           : *samples.peak_bytes < 1 << 20 ? "under 1 MiB"
                                           : Bytes(*samples.peak_bytes),
           Note(variant, samples)});
    }
  }
  return table;
}

Table IdeasTable(const RacedProblem& problem) {
  Table table{{{"Variant"}, {"Idea"}, {"Time"}, {"Steps"}}};
  bool declared = false;
  for (const RacedVariant& variant : problem.variants) {
    const std::pair<std::string, std::string> time =
        absl::StrSplit(variant.time, absl::MaxSplits("; ", 1));
    table.rows.push_back({variant.name, variant.summary, time.first, time.second});
    declared |= !variant.summary.empty() || !variant.time.empty();
  }
  if (!declared) table.rows.clear();
  return table;
}

Table FlatTable(const Results& results) {
  Table table;
  for (const char* title : {"problem",
                            "kind",
                            "workload",
                            "size",
                            "variant",
                            "baseline",
                            "rank",
                            "tied",
                            "ns_per_item",
                            "ns_low",
                            "ns_high",
                            "speedup",
                            "speedup_low",
                            "speedup_high",
                            "instructions",
                            "branch_misses",
                            "complexity",
                            "note",
                            "prepare_ns_per_item",
                            "allocations_per_call",
                            "peak_bytes"}) {
    table.columns.push_back({title});
  }
  for (const RacedProblem& problem : results.problems) {
    for (const RaceResult& race : problem.races) {
      for (const Standing& standing : Standings(problem, race)) {
        const RacedVariant& variant = problem.variants[standing.variant];
        const Samples& samples = race.samples[standing.variant];
        std::vector<std::string> row = {
            problem.name,
            problem.kind,
            race.workload,
            absl::StrCat(race.size),
            variant.name,
            problem.baseline,
            standing.rank.place == 0 ? "" : absl::StrCat(standing.rank.place),
            standing.rank.tied ? "true" : "false"};
        for (const auto& estimate :
             {IsTimed(race) ? standing.cost : std::nullopt, standing.speedup}) {
          for (const auto part : {&Estimate::value, &Estimate::low, &Estimate::high}) {
            row.push_back(estimate ? absl::StrCat((*estimate).*part) : "");
          }
        }
        const auto bare = [](std::optional<double> amount) {
          return amount ? absl::StrCat(*amount) : "";
        };
        row.insert(row.end(),
                   {bare(samples.instructions), bare(samples.branch_misses), variant.time,
                    Note(variant, samples), bare(samples.prepare_nanoseconds),
                    bare(samples.allocations), bare(samples.peak_bytes)});
        table.rows.push_back(row);
      }
    }
  }
  return table;
}

}  // namespace algorace
