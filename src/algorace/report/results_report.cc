#include "algorace/report/results_report.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/rank/standings.h"
#include "algorace/report/plot.h"
#include "algorace/report/results_tables.h"

namespace algorace {
namespace {

std::string Title(const RacedProblem& problem) {
  if (problem.kind == "text") return problem.name + ", from text to answer";
  return problem.name + (problem.kind == "program" ? ", as whole programs" : "");
}

bool AnyRan(const RaceResult& race) {
  return std::ranges::count(race.samples, "", &Samples::skipped) > 0;
}

bool OnlyStartup(const RacedProblem& problem) {
  return std::ranges::all_of(problem.races,
                             [](const RaceResult& race) { return IsMostlyStartup(race); });
}

bool Tied(const RacedProblem& problem, size_t variant, size_t other) {
  return std::ranges::all_of(problem.races, [&](const RaceResult& race) {
    if (IsMostlyStartup(race) || !race.samples[variant].skipped.empty() ||
        !race.samples[other].skipped.empty())
      return true;
    const Estimate speedup = Speedup(problem, race.samples[variant], race.samples[other]);
    return speedup.low <= 1 && speedup.high >= 1;
  });
}

std::string Winner(const RacedProblem& problem, const std::vector<Overall>& ranking) {
  const std::string& first = problem.variants[ranking[0].variant].name;
  const std::string& second = problem.variants[ranking[1].variant].name;
  const std::string lead = " (" + Rounded(ranking[0].speedup) + "× " + problem.baseline + ")";
  if (Tied(problem, ranking[0].variant, ranking[1].variant)) {
    const bool ahead = first != problem.baseline && second != problem.baseline;
    return first + (ahead ? lead : "") + " tied with " + second;
  }
  if (first != problem.baseline) return first + lead;
  return first + " (" + Rounded(1 / ranking[1].speedup) + "× " + second + ")";
}

std::string Headline(const Results& results) {
  std::vector<std::string> failed;
  std::vector<std::string> winners;
  std::vector<std::string> sentences;
  bool counted = false;
  bool averaged = false;
  for (const RacedProblem& problem : results.problems) {
    for (const RacedVariant& variant : problem.variants) {
      if (!variant.failure.empty()) failed.push_back(variant.name);
    }
    if (problem.kind == "text" || std::ranges::none_of(problem.races, AnyRan)) continue;
    const std::vector<Overall> ranking = OverallRanking(problem);
    if (ranking.size() < 2) {
      const bool alone = std::ranges::count(problem.variants, "", &RacedVariant::failure) < 2;
      sentences.push_back("No contest for " + problem.name +
                          (alone ? ", since only one variant is left to time."
                           : OnlyStartup(problem)
                               ? ", since only start-up was measured."
                               : " overall, since no two variants ran in every race."));
      if (problem.variants.size() == 1)
        sentences.back() = problem.variants[0].name + " passed, and had no rival.";
      continue;
    }
    counted |= std::ranges::none_of(problem.races, IsTimed);
    averaged |= ranking[0].races > 1;
    winners.push_back(Winner(problem, ranking) + " for " + problem.name);
  }
  if (averaged)
    sentences.insert(
        sentences.begin(),
        "Overall means the geometric mean of the speed-ups at every size and workload below.");
  if (!winners.empty()) {
    sentences.insert(sentences.begin(),
                     (counted ? "Fewest instructions overall: " : "Fastest overall: ") +
                         absl::StrJoin(winners, "; ") + ".");
  }
  if (!failed.empty())
    sentences.insert(sentences.begin(), "Failed: " + absl::StrJoin(failed, ", ") + ".");
  return sentences.empty() ? "No variant was ranked." : absl::StrJoin(sentences, " ");
}

Figures Plots(const RacedProblem& problem) {
  Figures figures;
  for (const Sweep& sweep : Sweeps(problem)) {
    if (sweep.size() > 1) figures.svgs.push_back(TimePlot(problem, sweep));
    const auto shown =
        std::ranges::find(sweep.begin(), sweep.end() - 1, problem.judge_size, &RaceResult::size);
    if (problem.variants.size() > 1) figures.svgs.push_back(SpeedupPlot(problem, **shown));
  }
  return figures;
}

// Who wins from what size, in a sentence per workload.
void AddLeads(const RacedProblem& problem, Document& document) {
  if (problem.races.size() == 1 ||
      std::ranges::count(problem.variants, "", &RacedVariant::failure) < 2)
    return;
  std::optional<std::string> workload;
  for (const Lead& lead : Leads(problem)) {
    const std::string names = absl::StrJoin(lead.names, " tied with ");
    if (workload != lead.workload) {
      document.emplace_back(Paragraph{absl::StrCat("In the lead on ", lead.workload, ": ", names,
                                                   " from size ", SizeName(lead.size), ".")});
    } else {
      std::string& sentence = std::get<Paragraph>(document.back()).text;
      sentence.pop_back();
      absl::StrAppend(&sentence, ", then ", names, " from ", SizeName(lead.size), ".");
    }
    workload = lead.workload;
  }
}

// What the answers of those that passed were checked on.
std::string DescribeChecks(const RacedProblem& problem) {
  const bool failures = std::ranges::count(problem.variants, "", &RacedVariant::failure) <
                        std::ssize(problem.variants);
  std::string text = failures ? "The other answers" : "The answers";
  if (problem.kind != "program") {
    return absl::StrCat(text, " agreed on all ", problem.checked_cases,
                        " cases that two or more variants answered.");
  }
  absl::StrAppend(&text, " agreed with the reference on ", problem.checked_cases,
                  problem.checked_cases > 1 ? " different cases" : " case",
                  problem.checked_size > 0 ? ", up to size " + SizeName(problem.checked_size) : "",
                  ".");
  if (problem.voted_cases + problem.unchecked_cases > 0)
    text += " On the others it was too slow or too large.";
  if (problem.voted_cases > 0)
    absl::StrAppend(&text, " The programs agreed with each other on ", problem.voted_cases,
                    " more.");
  if (problem.unchecked_cases > 0)
    absl::StrAppend(&text, " On ", problem.unchecked_cases, " more, a lone answer is unchecked.");
  return text;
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
  const auto say = [&](const std::string& text) { document.emplace_back(Paragraph{text}); };
  document.emplace_back(
      Heading{Title(problem) + (problem.summary.empty() ? "" : ": " + problem.summary)});
  for (const RacedVariant& variant : problem.variants) {
    if (!variant.failure.empty())
      document.emplace_back(Listing{variant.name + ": " + variant.failure});
  }
  if (std::ranges::count(problem.variants, "", &RacedVariant::failure) == 0) return;
  AddLeads(problem, document);
  if (problem.checked_cases > 0) say(DescribeChecks(problem));
  if (OnlyStartup(problem)) {
    say("Process start-up is all that was measured: each program takes about as long on the "
        "smallest input.");
  }
  if (problem.real_time)
    say("A variant waits or uses threads, so all were timed by the wall clock, on all cores.");
  document.emplace_back(Plots(problem));
  if (const Table ideas = IdeasTable(problem); !ideas.rows.empty()) document.emplace_back(ideas);
  document.emplace_back(RankingTable(problem));
  const std::vector<Overall> ranking = OverallRanking(problem);
  if (ranking.size() < 2 || ranking[0].races < 2) return;
  const auto place = [&](std::string* text, const Overall& overall) {
    *text += problem.variants[overall.variant].name + " " + Rounded(overall.speedup) + "×";
  };
  say(absl::StrCat("Geometric mean of ", ranking[0].races, " races, for those that ran in all: ",
                   absl::StrJoin(ranking, ", ", place), "."));
}

}  // namespace

std::string DescribeContext(const Context& context) {
  const std::string toolchain =
      context.compiler.empty() ? "" : context.compiler + " " + context.flags + "; ";
  return absl::StrFormat("%s, %d cores, %s, %s; %scommit %s, seed %d, %s.", context.machine.cpu,
                         context.machine.cores, context.target, context.machine.system, toolchain,
                         context.commit, context.seed, context.machine.date);
}

std::string DrawResults(const Results& results, const std::string& format, bool colour) {
  if (format == "csv") return ToCsv(FlatTable(results));
  const std::string title = "algorace results";
  Document document;
  if (format != "text") document.emplace_back(Heading{title, 1});
  document.emplace_back(Paragraph{Headline(results)});
  for (const std::string& warning : results.context.warnings) {
    document.emplace_back(Paragraph{"Warning: " + warning + "."});
  }
  for (const RacedProblem& problem : results.problems) AddProblem(problem, document);
  document.emplace_back(Heading{"Machine"});
  Context context = results.context;
  if (results.problems[0].kind == "program") context.compiler.clear();  // Theirs is unknown.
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
