#include "algorace/report/results_report.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/race/standings.h"
#include "algorace/report/plot.h"

namespace algorace {
namespace {

std::string Title(const RacedProblem& problem) {
  if (problem.kind == "text") return problem.name + ", from text to answer";
  return problem.name + (problem.kind == "program" ? ", as whole programs" : "");
}

bool OnlyStartup(const RacedProblem& problem) {
  return std::ranges::all_of(problem.races, [](const RaceResult& race) {
    return IsTimed(race) && std::ranges::all_of(race.samples, [](const Samples& samples) {
             return !samples.skipped.empty() || IsMostlyStartup(samples);
           });
  });
}

bool Tied(const RacedProblem& problem, size_t variant, size_t other) {
  return std::ranges::all_of(problem.races, [&](const RaceResult& race) {
    if (!race.samples[variant].skipped.empty() || !race.samples[other].skipped.empty()) return true;
    const Estimate speedup = Speedup(problem, race.samples[variant], race.samples[other]);
    return speedup.low <= 1 && speedup.high >= 1;
  });
}

std::string Winner(const RacedProblem& problem) {
  const std::vector<Overall> ranking = OverallRanking(problem);
  if (ranking.size() < 2) return "no contest";
  std::string winner = problem.variants[ranking[0].variant].name;
  if (Tied(problem, ranking[0].variant, ranking[1].variant)) {
    winner += " tied with " + problem.variants[ranking[1].variant].name;
  } else if (winner != problem.baseline) {
    winner += " (" + Rounded(ranking[0].speedup) + "× " + problem.baseline + ")";
  }
  return winner;
}

std::string Summary(const Results& results) {
  std::vector<std::string> winners;
  std::vector<std::string> wrong;
  bool counted = false;
  for (const RacedProblem& problem : results.problems) {
    for (const RaceResult& race : problem.races) {
      counted |= !IsTimed(race) && std::ranges::count(race.samples, "", &Samples::skipped) > 0;
    }
    if (problem.kind != "text") winners.push_back(Winner(problem) + " for " + Title(problem));
    for (const RacedVariant& variant : problem.variants) {
      if (!variant.failure.empty()) wrong.push_back(variant.name);
    }
  }
  return (wrong.empty() ? "" : "Failed: " + absl::StrJoin(wrong, ", ") + ". ") +
         (counted ? "Fewest instructions overall: " : "Fastest overall: ") +
         absl::StrJoin(winners, "; ") + ".";
}

std::string Note(const RacedVariant& variant, const Samples& samples) {
  if (!samples.skipped.empty()) return "skipped: " + samples.skipped;
  return IsMostlyStartup(samples) ? "mostly start-up"
         : variant.floor          ? variant.summary
                                  : samples.note;
}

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
               {"Complexity"},
               {"Note"}}};
  for (const RaceResult& race : problem.races) {
    std::string input = race.workload + " " + SizeName(race.size);
    for (const Standing& standing : Standings(problem, race)) {
      const RacedVariant& variant = problem.variants[standing.variant];
      const Samples& samples = race.samples[standing.variant];
      const bool timed = standing.cost && IsTimed(race);
      const auto& speedup = standing.speedup;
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
           variant.time, Note(variant, samples)});
    }
  }
  return table;
}

Figures Plots(const RacedProblem& problem) {
  Figures figures;
  for (auto first = problem.races.begin(); first != problem.races.end();) {
    const auto last = std::find_if(first, problem.races.end(), [&](const RaceResult& race) {
      return race.workload != first->workload;
    });
    if (last - first > 1) figures.svgs.push_back(TimePlot(problem, first->workload));
    const auto shown = std::ranges::find(first, last - 1, problem.judge_size, &RaceResult::size);
    figures.svgs.push_back(SpeedupPlot(problem, *shown));
    first = last;
  }
  return figures;
}

// Sentences on where the lead changes hands.
std::vector<std::string> DescribeLeads(const RacedProblem& problem) {
  if (problem.races.size() == 1) return {};
  const std::vector<Lead> leads = Leads(problem);
  const auto names = [](const Lead& lead) {
    return lead.names.empty() ? "nobody" : absl::StrJoin(lead.names, " tied with ");
  };
  if (std::ranges::count(leads, leads[0].names, &Lead::names) == std::ssize(leads)) {
    return {"In the lead throughout: " + names(leads[0]) + "."};
  }
  std::vector<std::string> sentences;
  for (size_t i = 0; i < leads.size(); ++i) {
    if (i == 0 || leads[i].workload != leads[i - 1].workload) {
      sentences.push_back("In the lead on " + leads[i].workload + ": " + names(leads[i]) + ".");
    } else {
      sentences.back().back() = ',';
      sentences.back() += " then from " + SizeName(leads[i].size) + " " + names(leads[i]) + ".";
    }
  }
  return sentences;
}

// Who was built how, where that differs.
void AddToolchains(const Results& results, Document& document) {
  std::map<std::string, std::vector<std::string>> names;
  for (const RacedProblem& problem : results.problems) {
    for (const RacedVariant& variant : problem.variants) {
      if (!variant.compiler.empty())
        names[variant.compiler + " " + variant.flags].push_back(variant.name);
    }
  }
  for (const auto& [toolchain, variants] : names) {
    document.emplace_back(
        Paragraph{"Built with " + toolchain + ": " + absl::StrJoin(variants, ", ") + "."});
  }
}

void AddProblem(const RacedProblem& problem, Document& document) {
  document.emplace_back(Heading{Title(problem)});
  for (const RacedVariant& variant : problem.variants) {
    if (!variant.failure.empty())
      document.emplace_back(Listing{variant.name + ": " + variant.failure});
  }
  document.emplace_back(Plots(problem));
  document.emplace_back(RankingTable(problem));
  if (OnlyStartup(problem)) {
    document.emplace_back(Paragraph{
        "Process start-up is all that was measured: each program takes about as long on the "
        "smallest input."});
  }
  if (problem.real_time) {
    document.emplace_back(Paragraph{
        "A variant waits or uses threads, so all were timed by the wall clock, on all cores."});
  }
  for (const std::string& sentence : DescribeLeads(problem))
    document.emplace_back(Paragraph{sentence});
  std::vector<std::string> places;
  for (const Overall& overall : OverallRanking(problem)) {
    places.push_back(problem.variants[overall.variant].name + " " + Rounded(overall.speedup) + "×");
  }
  if (problem.races.size() > 1 && !places.empty()) {
    document.emplace_back(
        Paragraph{"Geometric mean, of those never skipped: " + absl::StrJoin(places, ", ") + "."});
  }
}

// One row per samples, with bare numbers.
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

}  // namespace

std::string DescribeContext(const Context& context) {
  return absl::StrFormat("%s, %d cores, %s, %s; %s %s; commit %s, seed %d, %s.",
                         context.machine.cpu, context.machine.cores, context.target,
                         context.machine.system, context.compiler, context.flags, context.commit,
                         context.seed, context.machine.date);
}

std::string DrawResults(const Results& results, const std::string& format, bool colour) {
  if (format == "csv") return ToCsv(FlatTable(results));
  const std::string title = "algorace results";
  Document document;
  if (format != "text") document.emplace_back(Heading{title, 1});
  document.emplace_back(Paragraph{Summary(results)});
  for (const std::string& warning : results.context.warnings) {
    document.emplace_back(Paragraph{"Warning: " + warning + "."});
  }
  for (const RacedProblem& problem : results.problems) AddProblem(problem, document);
  document.emplace_back(Heading{"Machine"});
  document.emplace_back(Paragraph{DescribeContext(results.context)});
  AddToolchains(results, document);
  if (format == "text") return ToText(document, colour);
  document.emplace_back(Paragraph{
      "Times are medians of short rounds, and speed-ups are medians of the ratios within a round. "
      "Intervals are at 99%, allowing for their number where the results record that, and = marks "
      "ranks that the data cannot separate."});
  return format == "html" ? ToHtml(document, title) : ToMarkdown(document);
}

}  // namespace algorace
