#include "algorace/report/note.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "algorace/report/advice.h"
#include "algorace/report/results_report.h"

namespace algorace {
namespace {

constexpr const char* kTimingMethod =
    "algorace timed the variants in short rounds in a balanced order. Times are medians, and a "
    "variant leads only where a 99% interval says so. The figures hold for one machine and one "
    "compiler, with a warm cache. Sizes between those that were raced are not measured, so a "
    "crossover is a range.";
constexpr const char* kPatternMethod =
    "Worst cases come from giving the generator patterned draws in place of random ones, such as "
    "rising or all equal. Finding none is no proof: no pattern is aimed at a middle pivot, a "
    "median of three, a hash function or the shape of a graph.";
constexpr const char* kGrowthMethod =
    "An order is the lowest that fits the instructions that Valgrind counted at rising sizes, and "
    "says nothing of larger ones. Its constant gives the count at the largest, with logarithms to "
    "base 2. Counts miss the cache and branch misses.";
constexpr const char* kHeapMethod =
    " Heap memory is the most that a call holds beyond its input, and leaves out the stack.";
constexpr const char* kFixedCostMethod =
    " They also miss the work of the kernel, and a fixed cost is taken off them.";

using Files = std::map<std::string, std::string>;

// Markdown cannot hold a plot, so each goes to a file that is named after its subject.
void MoveToFiles(Figures& figures, Files& files) {
  for (Figures::Plot& plot : figures.plots) {
    std::string stem = plot.name;
    std::ranges::replace_if(stem, std::not_fn(absl::ascii_isalnum), '-');
    stem.erase(0, stem.find_first_not_of('-'));
    while (!files.try_emplace(stem + ".svg", plot.svg).second) stem += "-2";
    plot.file = stem + ".svg";
  }
}

void AddNote(const RaceResult& race, Context context, const std::string& repeat, Document& page) {
  const auto say = [&](const std::string& text) { page.emplace_back(Paragraph{text}); };
  page.emplace_back(Heading{race.name, 1});
  if (!race.summary.empty()) say(race.summary);
  for (const std::string& warning : context.warnings) say("Warning: " + warning + ".");
  page.emplace_back(Heading{"Which variant to use"});
  for (const Sweep& sweep : Sweeps(race)) say(Advice(race, sweep));
  page.emplace_back(Heading{"Findings"});
  AddFindings(race, /*with_plots=*/true, page);
  page.emplace_back(Heading{"Method and limits"});
  const bool of_functions = race.kind == "kernel";
  if (std::ranges::any_of(race.heats, IsTimed)) say(kTimingMethod);
  if (of_functions) say(kPatternMethod);
  const auto counted = [](const Entrant& entrant) { return !entrant.growth.empty(); };
  say(std::ranges::any_of(race.entrants, counted)
          ? absl::StrCat(kGrowthMethod, of_functions ? kHeapMethod : kFixedCostMethod)
          : "Orders of growth were not measured. The flag --growth adds them.");
  if (!of_functions) context.compiler.clear();  // Theirs is unknown.
  say("Measured on " + DescribeContext(context) + " To repeat it:");
  page.emplace_back(Listing{repeat});
}

}  // namespace

Files DrawNote(const Results& results, const std::string& repeat) {
  Document page;
  for (const RaceResult& race : results.races) {
    if (race.kind != "text" && !race.RanksRows()) AddNote(race, results.context, repeat, page);
  }
  Files files;
  for (auto& block : page) {
    if (Figures* figures = std::get_if<Figures>(&block)) MoveToFiles(*figures, files);
  }
  if (!page.empty())
    files["note.md"] = absl::StrCat(absl::StripTrailingAsciiWhitespace(ToMarkdown(page)), "\n");
  return files;
}

}  // namespace algorace
