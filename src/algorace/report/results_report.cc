#include "algorace/report/results_report.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/base/names.h"
#include "algorace/report/causes.h"
#include "algorace/report/headline.h"
#include "algorace/report/plot.h"
#include "algorace/report/results_tables.h"

namespace algorace {
namespace {

std::string Title(const RaceResult& race) {
  if (race.kind == "text") return race.name + ", from text to answer";
  return race.name + (race.kind == "program" ? ", as whole programs" : "");
}

Figures Plots(const RaceResult& race) {
  constexpr size_t kMostNameBytes = 40;
  Figures figures;
  for (const Sweep& sweep : Sweeps(race)) {
    const std::string& workload = sweep[0]->workload;
    const auto add = [&](const char* kind, const std::string& svg) {
      if (svg.empty()) return;
      figures.plots.push_back({absl::StrCat(race.name.substr(0, kMostNameBytes), "-",
                                            workload.substr(0, kMostNameBytes), "-", kind),
                               svg});
    };
    if (sweep.size() > 1 && race.kind != "value") add("time", TimePlot(race, sweep));
    const auto shown =
        std::ranges::find(sweep.begin(), sweep.end() - 1, race.judge_size, &Heat::size);
    if (race.entrants.size() > 1) add("speed-up", SpeedupPlot(race, **shown));
    add("growth", GrowthPlot(race, workload, /*worst=*/false));
    add("worst", GrowthPlot(race, workload, /*worst=*/true));
  }
  return figures;
}

// The start of each input on which a variant grows faster than on its workload.
void AddWorstInputs(const RaceResult& race, Document& document) {
  for (const Entrant& entrant : race.entrants) {
    for (const Growth& growth : entrant.growth) {
      if (!growth.worst || growth.worst->example.empty()) continue;
      document.emplace_back(Paragraph{absl::StrFormat(
          "The worst order found for %s is %s, on %s. Such an input starts:", entrant.name,
          FormatOrder(OrderOf(*growth.worst), race.names[0]), growth.worst->workload)});
      document.emplace_back(Listing{growth.worst->example});
    }
  }
}

// Who wins from what size, in a sentence per workload.
void AddLeads(const RaceResult& race, Document& document) {
  if (race.Survivors() < 2) return;
  for (const Sweep& sweep : Sweeps(race)) {
    std::string text;
    for (const Lead& lead : Leads(race, sweep)) {
      absl::StrAppend(&text, text.empty() ? "" : ", then ",
                      JoinNames(race, lead.leaders, " tied with "),
                      text.empty() ? " from size " : " from ", SizeName(lead.first));
    }
    const std::string doubts = DescribeDoubts(race, sweep);
    // Without sizes, the table says as well who leads.
    const bool sizeless = race.heats.size() == 1 || (sweep.size() == 1 && sweep[0]->size == 0);
    if (race.heats.size() == 1 && !doubts.empty())
      document.emplace_back(Paragraph{doubts.substr(1)});
    if (sizeless || (text.empty() && doubts.empty())) continue;
    document.emplace_back(
        Paragraph{"In the lead" + (sweep[0]->workload.empty() ? "" : " on " + sweep[0]->workload) +
                  ": " + (text.empty() ? "nobody" : text) + "." + doubts});
  }
}

void AddOverall(const RaceResult& race, Document& document) {
  const std::vector<Overall> ranking = OverallRanking(race);
  if (!WhyNoWinner(race, ranking).empty() || ranking[0].heats < 2) return;
  const auto place = [&](std::string* text, const Overall& overall) {
    *text += race.entrants[overall.entrant].name + " " + Rounded(overall.speedup) + "×";
  };
  document.emplace_back(Paragraph{absl::StrCat("Geometric mean over ", ranking[0].heats,
                                               " inputs, of the variants that ran on all of them: ",
                                               absl::StrJoin(ranking, ", ", place), ".")});
}

// Lists the entrants by toolchain, if they were not all built alike.
void AddToolchains(const Results& results, Document& document) {
  std::map<std::string, std::vector<std::string>> names;
  for (const RaceResult& race : results.races) {
    for (const Entrant& entrant : race.entrants) {
      if (!entrant.compiler.empty())
        names[entrant.compiler + " " + entrant.flags].push_back(entrant.name);
    }
  }
  for (const auto& [toolchain, variants] : names) {
    document.emplace_back(
        Paragraph{"Built with " + toolchain + ": " + absl::StrJoin(variants, ", ") + "."});
  }
}

// Says on how many cases the answers of the entrants that passed were checked.
std::string DescribeChecks(const RaceResult& race) {
  const bool failures = race.Survivors() < race.entrants.size();
  std::string text = failures ? "The other answers" : "The answers";
  if (race.kind != "program") {
    return absl::StrCat(text, race.checked_cases > 1 ? " agreed on all " : " agreed on the ",
                        Plural(race.checked_cases, "case"), " that two or more variants answered.");
  }
  absl::StrAppend(&text, " agreed with the reference on ",
                  Plural(race.checked_cases, race.checked_cases > 1 ? "different case" : "case"),
                  race.checked_size > 0 ? ", up to size " + SizeName(race.checked_size) : "", ".");
  if (race.voted_cases + race.unchecked_cases > 0)
    text += " On the others it was too slow or too large.";
  if (race.voted_cases > 0)
    absl::StrAppend(&text, " The programs agreed with each other on ", race.voted_cases, " more.");
  if (race.unchecked_cases > 0)
    absl::StrAppend(&text, " On ", race.unchecked_cases, " more, a lone answer is unchecked.");
  return text;
}

}  // namespace

void AddFindings(const RaceResult& race, bool with_plots, Document& document) {
  const auto say = [&](const std::string& text) { document.emplace_back(Paragraph{text}); };
  AddFaults(race, document);
  if (race.Survivors() == 0) return;
  // A limit is on each entrant by itself, so they may do different jobs.
  if (race.at_most.empty()) AddLeads(race, document);
  if (race.checked_cases > 0) {
    say(DescribeChecks(race));
  } else if (race.kind == "kernel") {
    say("No answer was checked, since no two variants ran on one input.");
  }
  if (OnlyStartup(race)) {
    say("Process start-up is all that was measured: each program takes about as long on the "
        "smallest input.");
  }
  if (race.real_time)
    say("A variant waits or uses threads, so all were timed by the wall clock, on all cores.");
  if (with_plots) document.emplace_back(Plots(race));
  if (const Table ideas = IdeasTable(race); !ideas.rows.empty()) document.emplace_back(ideas);
  if (const Table growth = GrowthTable(race); !growth.rows.empty()) {
    document.emplace_back(growth);
    if (race.kind == "kernel")
      say("Heap memory is an order too, so 1 means constant. Where no worse pattern was found, "
          "other "
          "inputs may still be worse.");
    if (with_plots) AddWorstInputs(race, document);
  }
  const Table all = RankingTable(race);
  const auto [times, others] = with_plots ? SplitRanking(all) : std::pair(all, Table());
  document.emplace_back(times);
  if (!others.rows.empty()) document.emplace_back(others);
  if (race.at_most.empty()) AddOverall(race, document);
  AddCauses(race, /*with_loops=*/with_plots, document);
}

void AddFaults(const RaceResult& race, Document& document) {
  for (const Entrant& entrant : race.entrants) {
    if (!entrant.failure.empty())
      document.emplace_back(Listing{entrant.name + ": " + entrant.failure});
    if (!entrant.breach.empty())
      document.emplace_back(Paragraph{entrant.name + " " + entrant.breach + "."});
    if (!entrant.undecided.empty())
      document.emplace_back(Paragraph{entrant.name + " " + entrant.undecided + "."});
    for (const std::string& warning : entrant.warnings)
      document.emplace_back(Listing{"Warning: " + entrant.name + " " + warning});
  }
  for (const std::string& note : race.notes) document.emplace_back(Paragraph{note});
}

std::string DescribeContext(const Context& context) {
  const std::string toolchain =
      context.compiler.empty() ? "" : context.compiler + " " + context.flags + "; ";
  return absl::StrFormat("%s, %s, %s, %s; %salgorace %s, seed %d, %s.", context.machine.cpu,
                         Plural(context.machine.cores, "core"), context.target,
                         context.machine.system, toolchain, context.commit, context.seed,
                         context.machine.date);
}

std::string DrawResults(const Results& results, const std::string& format, bool colour) {
  if (format == "json") return FormatResults(results);
  if (format == "csv") return ToCsv(FlatTable(results));
  const std::string title = "algorace results";
  Document document;
  if (format != "text") document.emplace_back(Heading{title, 1});
  document.emplace_back(Paragraph{Headline(results)});
  for (const std::string& warning : results.context.warnings) {
    document.emplace_back(Paragraph{"Warning: " + warning + "."});
  }
  for (const RaceResult& race : results.races) {
    document.emplace_back(Heading{Title(race)});
    if (!race.summary.empty()) document.emplace_back(Paragraph{race.summary});
    AddFindings(race, /*with_plots=*/format == "html", document);
  }
  document.emplace_back(Heading{"Machine"});
  Context context = results.context;
  if (results.races[0].kind != "kernel") context.compiler.clear();  // Theirs is unknown.
  document.emplace_back(Paragraph{DescribeContext(context)});
  AddToolchains(results, document);
  if (format == "text") return ToText(document, colour);
  document.emplace_back(Paragraph{
      "Times are medians of short rounds, and speed-ups are medians of the ratios within a round. "
      "Intervals are at 99%, allowing for their number where the results record that, and = marks "
      "ranks that the data cannot separate."});
  return format == "html" ? ToHtml(document, title) : ToMarkdown(document);
}

}  // namespace algorace
