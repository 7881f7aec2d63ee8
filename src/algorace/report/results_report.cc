#include "algorace/report/results_report.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/race/standings.h"
#include "algorace/report/plot.h"

namespace algorace {
namespace {

std::string Title(const Contest& contest) {
  if (contest.kind == "text") return contest.problem + ", from text to answer";
  return contest.problem + (contest.kind == "program" ? ", as whole programs" : "");
}

bool OnlyStartup(const Contest& contest) {
  return std::ranges::all_of(contest.races, [](const Race& race) {
    return IsTimed(race) && std::ranges::all_of(race.entries, [](const Entry& entry) {
             return !entry.skipped.empty() || IsMostlyStartup(entry);
           });
  });
}

bool Tied(const Contest& contest, size_t entrant, size_t other) {
  return std::ranges::all_of(contest.races, [&](const Race& race) {
    if (!race.entries[entrant].skipped.empty() || !race.entries[other].skipped.empty()) return true;
    const Estimate speedup = Speedup(race.entries[entrant], race.entries[other]);
    return speedup.low <= 1 && speedup.high >= 1;
  });
}

std::string Winner(const Contest& contest) {
  const std::vector<Overall> ranking = OverallRanking(contest);
  if (ranking.size() < 2) return "no contest";
  std::string winner = contest.entrants[ranking[0].entrant].name;
  if (Tied(contest, ranking[0].entrant, ranking[1].entrant)) {
    winner += " tied with " + contest.entrants[ranking[1].entrant].name;
  } else if (winner != contest.baseline) {
    winner += " (" + Rounded(ranking[0].speedup) + "× " + contest.baseline + ")";
  }
  return winner;
}

std::string Verdict(const Results& results) {
  std::vector<std::string> winners;
  std::vector<std::string> wrong;
  bool timed = false;
  for (const Contest& contest : results.contests) {
    timed |= std::ranges::any_of(contest.races, IsTimed);
    if (contest.kind != "text") winners.push_back(Winner(contest) + " for " + Title(contest));
    for (const Entrant& entrant : contest.entrants) {
      if (!entrant.failure.empty()) wrong.push_back(entrant.name);
    }
  }
  return (wrong.empty() ? "" : "Failed: " + absl::StrJoin(wrong, ", ") + ". ") +
         (timed ? "Fastest overall: " : "Fewest instructions overall: ") +
         absl::StrJoin(winners, "; ") + ".";
}

std::string Note(const Entrant& entrant, const Entry& entry) {
  if (!entry.skipped.empty()) return "skipped: " + entry.skipped;
  return IsMostlyStartup(entry) ? "mostly start-up" : entrant.floor ? entrant.summary : entry.note;
}

Table RankingTable(const Contest& contest) {
  Table table{{{"Input"},
               {"Rank", true},
               {contest.kind == "kernel" ? "Variant" : "Program"},
               {"Per " + contest.item, true},
               {"Speed-up", true},
               {"99% interval", true},
               {"Instructions", true},
               {"Branch misses", true},
               {"Complexity"},
               {"Note"}}};
  for (const Race& race : contest.races) {
    std::string input = race.workload + " " + SizeName(race.size);
    for (const Standing& standing : Standings(contest, race)) {
      const Entrant& entrant = contest.entrants[standing.entrant];
      const Entry& entry = race.entries[standing.entrant];
      const bool timed = standing.cost && IsTimed(race);
      const auto& speedup = standing.speedup;
      table.rows.push_back(
          {std::exchange(input, ""),
           standing.rank == 0 ? "" : absl::StrCat(standing.tied ? "=" : "", standing.rank),
           entrant.name, timed ? Duration(standing.cost->value) : "",
           speedup ? Rounded(speedup->value) + "×" : "",
           !timed || !speedup ? ""
           : entrant.name == contest.baseline
               ? "baseline"
               : Rounded(speedup->low) + "–" + Rounded(speedup->high),
           entry.instructions ? Rounded(*entry.instructions) : "",
           entry.branch_misses ? absl::StrFormat("%.3f", *entry.branch_misses) : "", entrant.time,
           Note(entrant, entry)});
    }
  }
  return table;
}

Figures Plots(const Contest& contest) {
  Figures figures;
  for (auto first = contest.races.begin(); first != contest.races.end();) {
    const auto last = std::find_if(first, contest.races.end(), [&](const Race& race) {
      return race.workload != first->workload;
    });
    if (last - first > 1) figures.svgs.push_back(TimePlot(contest, first->workload));
    const auto shown = std::ranges::find(first, last - 1, contest.judge_size, &Race::size);
    figures.svgs.push_back(SpeedupPlot(contest, *shown));
    first = last;
  }
  return figures;
}

void AddContest(const Contest& contest, Document& document) {
  document.emplace_back(Heading{Title(contest)});
  for (const Entrant& entrant : contest.entrants) {
    if (!entrant.failure.empty())
      document.emplace_back(Listing{entrant.name + ": " + entrant.failure});
  }
  document.emplace_back(Plots(contest));
  document.emplace_back(RankingTable(contest));
  if (OnlyStartup(contest)) {
    document.emplace_back(Paragraph{
        "Process start-up is all that was measured: each program takes about as long on the "
        "smallest input."});
  }
  for (const std::string& sentence : DescribeLeads(contest))
    document.emplace_back(Paragraph{sentence});
  std::vector<std::string> places;
  for (const Overall& overall : OverallRanking(contest)) {
    places.push_back(contest.entrants[overall.entrant].name + " " + Rounded(overall.speedup) + "×");
  }
  if (contest.races.size() > 1 && !places.empty()) {
    document.emplace_back(
        Paragraph{"Geometric mean, of those never skipped: " + absl::StrJoin(places, ", ") + "."});
  }
}

// One row per entry, with bare numbers.
Table FlatTable(const Results& results) {
  Table table;
  for (const char* title :
       {"problem", "kind", "workload", "size", "variant", "baseline", "rank", "tied", "ns_per_item",
        "ns_low", "ns_high", "speedup", "speedup_low", "speedup_high", "instructions",
        "branch_misses", "complexity", "note"}) {
    table.columns.push_back({title});
  }
  for (const Contest& contest : results.contests) {
    for (const Race& race : contest.races) {
      for (const Standing& standing : Standings(contest, race)) {
        const Entrant& entrant = contest.entrants[standing.entrant];
        const Entry& entry = race.entries[standing.entrant];
        std::vector<std::string> row = {contest.problem,
                                        contest.kind,
                                        race.workload,
                                        absl::StrCat(race.size),
                                        entrant.name,
                                        contest.baseline,
                                        standing.rank == 0 ? "" : absl::StrCat(standing.rank),
                                        standing.tied ? "true" : "false"};
        for (const auto& estimate :
             {IsTimed(race) ? standing.cost : std::nullopt, standing.speedup}) {
          for (const auto part : {&Estimate::value, &Estimate::low, &Estimate::high}) {
            row.push_back(estimate ? absl::StrCat((*estimate).*part) : "");
          }
        }
        for (const auto& count : {entry.instructions, entry.branch_misses}) {
          row.push_back(count ? absl::StrCat(*count) : "");
        }
        row.insert(row.end(), {entrant.time, Note(entrant, entry)});
        table.rows.push_back(row);
      }
    }
  }
  return table;
}

}  // namespace

std::string DescribeContext(const Context& context) {
  return absl::StrFormat("%s, %d cores, %s, %s; %s %s; commit %s, seed %d, %s.", context.cpu,
                         context.cores, context.target, context.system, context.compiler,
                         context.flags, context.commit, context.seed, context.date);
}

std::string DrawResults(const Results& results, const std::string& format, bool colour) {
  if (format == "csv") return ToCsv(FlatTable(results));
  const std::string title = "algorace results";
  Document document;
  if (format != "text") document.emplace_back(Heading{title, 1});
  document.emplace_back(Paragraph{Verdict(results)});
  for (const Contest& contest : results.contests) AddContest(contest, document);
  document.emplace_back(Heading{"Machine"});
  document.emplace_back(Paragraph{DescribeContext(results.context)});
  if (format == "text") return ToText(document, colour);
  document.emplace_back(Paragraph{
      "Times are medians of short rounds, and speed-ups are medians of the ratios within a round. "
      "Intervals are at 99%, and = marks ranks that the data cannot separate."});
  return format == "html" ? ToHtml(document, title) : ToMarkdown(document);
}

}  // namespace algorace
