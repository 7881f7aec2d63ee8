#include "algorace/report/note.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "algorace/growth/declared.h"
#include "algorace/report/headline.h"
#include "algorace/report/plot.h"
#include "algorace/report/results_report.h"
#include "algorace/report/results_tables.h"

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
    "An order is the lowest that fits the instructions that Valgrind counted at doubling sizes, "
    "and "
    "says nothing of larger ones. Its constant gives the count at the largest, with logarithms to "
    "base 2. Counts miss the cache and branch misses. Heap memory is the most that a call holds "
    "beyond its input, and leaves out the stack.";

// Whether its declared worst case may be higher than what the race has shown of it. Without counts,
// that is so unless it is the lowest bound that any entrant declares.
bool DeclaresWorse(const RaceResult& race, const Entrant& entrant, const std::string& workload) {
  const std::optional<Declared> declared = ReadDeclared(entrant.time);
  if (!declared) return !entrant.time.empty();
  if (const Growth* growth = entrant.GrowthOn(workload))
    return declared->worst > NearestOrder(growth->Worst());
  return std::ranges::any_of(race.entrants, [&](const Entrant& other) {
    const std::optional<Declared> bounds = ReadDeclared(other.time);
    return bounds && !other.yardstick && declared->worst > bounds->usual;
  });
}

// What speaks against the entrants that are recommended.
std::string Caveats(const RaceResult& race, const std::set<size_t>& recommended,
                    const std::string& workload) {
  std::string text;
  std::set<size_t> doubtful;
  for (const size_t index : recommended) {
    const Entrant& entrant = race.entrants[index];
    const Growth* growth = entrant.GrowthOn(workload);
    if (!entrant.breach.empty()) text += " But " + entrant.name + " " + entrant.breach + ".";
    if (!entrant.warnings.empty() || (growth != nullptr && growth->worst)) doubtful.insert(index);
    if (!DeclaresWorse(race, entrant, workload)) continue;
    absl::StrAppendFormat(&text, " Note that %s declares %s, so other inputs may cost it more.",
                          entrant.name, SplitSteps(entrant.time).first);
  }
  if (doubtful.empty()) return text;
  return " But see the worst inputs of " + JoinNames(race, doubtful, ", ") + "." + text;
}

// Whether the answers were compared, and what else the ranking says about single times.
void AddChecks(const RaceResult& race, Document& page) {
  page.emplace_back(Paragraph{
      race.checked_cases > 0 ? DescribeChecks(race)
                             : "No answer was checked, since no two variants ran on one input."});
  Table remarks("Workload|>Size|Variant|Remark");
  for (const Heat& heat : race.heats) {
    for (size_t i = 0; i < heat.table.size(); ++i) {
      const Side& side = heat.table[i];
      if (side.failure || side.note.empty()) continue;
      remarks.rows.push_back(
          {heat.workload, SizeName(heat.size), race.entrants[i].name, side.note});
    }
  }
  if (!remarks.rows.empty()) page.emplace_back(remarks);
}

std::string TimeOf(const Side& side) {
  const std::optional<double> time = side.Typical(Metric::kTime);
  return time                                                  ? Duration(*time)
         : !side.failure                                       ? ""
         : WhyOut(side) == "wrong" || WhyOut(side) == "failed" ? "failed"
                                                               : "skipped";
}

class NoteWriter {
 public:
  void Add(const RaceResult& race, const Context& context, const std::string& repeat) {
    page_.emplace_back(Heading{race.name, 1});
    if (!race.summary.empty()) Say(race.summary);
    for (const std::string& warning : context.warnings) Say("Warning: " + warning + ".");
    page_.emplace_back(Heading{"Which variant to use"});
    for (const Sweep& sweep : Sweeps(race)) Say(Advice(race, sweep));
    AddTable(IdeasTable(race));
    AddTimes(race);
    const bool counted = AddGrowth(race);
    AddWorstInputs(race);
    page_.emplace_back(Heading{"Method and limits"});
    AddChecks(race, page_);
    Say(kTimingMethod);
    Say(kPatternMethod);
    Say(counted ? kGrowthMethod
                : "Orders of growth were not measured. The flag --growth adds them.");
    Say("Measured on " + DescribeContext(context) + " To repeat it:");
    page_.emplace_back(Listing{repeat});
  }

  std::map<std::string, std::string> Files() && {
    if (!page_.empty())
      files_["note.md"] = absl::StrCat(absl::StripTrailingAsciiWhitespace(ToMarkdown(page_)), "\n");
    return std::move(files_);
  }

 private:
  void Say(const std::string& text) { page_.emplace_back(Paragraph{text}); }

  void AddTable(const Table& table) {
    if (!table.rows.empty()) page_.emplace_back(table);
  }

  void AddPlot(const RaceResult& race, const Sweep& sweep, const char* kind,
               const std::string& svg) {
    if (svg.empty()) return;
    std::string stem =
        absl::StrCat(race.name.substr(0, 40), "-", sweep[0]->workload.substr(0, 40), "-", kind);
    std::ranges::replace_if(stem, std::not_fn(absl::ascii_isalnum), '-');
    stem.erase(0, stem.find_first_not_of('-'));
    while (!files_.try_emplace(stem + ".svg", svg).second) stem += "-2";
    page_.emplace_back(Figures{.files = {stem + ".svg"}});
  }

  void AddTimes(const RaceResult& race) {
    if (race.Survivors() == 0) return;
    page_.emplace_back(Heading{"Speed"});
    AddTable(LadderTable(race));
    for (const Sweep& sweep : Sweeps(race)) {
      if (sweep.size() > 1) AddPlot(race, sweep, "time", TimePlot(race, sweep));
    }
    const std::vector<Overall> ranking = OverallRanking(race);
    if (race.heats.size() < 2 || ranking.empty() || !IsTimed(race.heats[0])) return;
    Say("These are times per " + race.item + ".");
    AddTable(SweepTable(race, ranking[0].entrant));
  }

  bool AddGrowth(const RaceResult& race) {
    const Table table = GrowthTable(race);
    if (table.rows.empty()) return false;
    page_.emplace_back(Heading{"Growth"});
    AddTable(table);
    for (const Sweep& sweep : Sweeps(race)) {
      AddPlot(race, sweep, "growth", GrowthPlot(race, sweep[0]->workload, false));
      AddPlot(race, sweep, "worst", GrowthPlot(race, sweep[0]->workload, true));
    }
    return true;
  }

  void AddWorstInputs(const RaceResult& race) {
    page_.emplace_back(Heading{"Worst inputs and faults"});
    const size_t before = page_.size();
    for (const Entrant& entrant : race.entrants) {
      for (const Growth& growth : entrant.growth) {
        if (!growth.worst || growth.worst->example.empty()) continue;
        Say(absl::StrFormat(
            "The worst order found for %s is %s, on %s. Its input of size %s starts:", entrant.name,
            Spell(OrderOf(*growth.worst)), growth.worst->workload,
            SizeName(growth.worst->sizes.back())));
        page_.emplace_back(Listing{growth.worst->example});
      }
    }
    AddFaults(race, page_);
    if (page_.size() == before) Say("No pattern made a variant fail, or made it much slower.");
  }

  Document page_;
  std::map<std::string, std::string> files_;
};

}  // namespace

std::string Advice(const RaceResult& race, const Sweep& sweep) {
  std::vector<std::string> choices;
  std::string crossovers;
  std::set<size_t> recommended;
  for (const Lead& lead : Leads(race, sweep)) {
    const std::string names = JoinNames(race, lead.leaders, " or ");
    if (!choices.empty()) {
      absl::StrAppendFormat(&crossovers, " The crossover to %s lies between %s and %s.", names,
                            SizeName(lead.last_behind), SizeName(lead.first));
    }
    choices.push_back(lead.first == lead.last
                          ? absl::StrCat(names, " at size ", SizeName(lead.first))
                          : absl::StrCat(names, " from size ", SizeName(lead.first), " to ",
                                         SizeName(lead.last)));
    recommended.insert(lead.leaders.begin(), lead.leaders.end());
  }
  const std::string& workload = sweep[0]->workload;
  const std::string advice = race.Survivors() == 1 && !choices.empty()
                                 ? JoinNames(race, recommended, "") + " had no rival"
                             : choices.empty() ? "no variant can be recommended"
                                               : "use " + absl::StrJoin(choices, "; ");
  return "On " + workload + ", " + advice + "." + crossovers + DescribeDoubts(race, sweep) +
         Caveats(race, recommended, workload);
}

Table LadderTable(const RaceResult& race) {
  Table table(
      "Size|Variant|>Per item|>Over the row above|>Over the baseline|>Instructions|>Simulated "
      "branch misses");
  table.columns[2].title = "Per " + race.item;
  table.columns[4].title = "Over " + race.baseline;
  const auto ratio = [&](const Side& side, const Side& other) -> std::string {
    if (side.failure || other.failure || &side == &other) return "";
    const Estimate speedup = Speedup(race, side, other);
    return Rounded(speedup.value) + "× (" + Rounded(speedup.low) + "–" + Rounded(speedup.high) +
           ")";
  };
  const Sweep sweep = Sweeps(race)[0];
  for (const Heat* heat : sweep) {
    if (heat->size != race.judge_size && heat != sweep.back()) continue;
    std::string size = SizeName(heat->size);
    const Side* above = nullptr;
    for (size_t i = 0; i < heat->table.size(); ++i) {
      const Side& side = heat->table[i];
      if (!race.entrants[i].failure.empty()) continue;
      const std::optional<double> instructions = side.Typical(Metric::kInstructions);
      const std::optional<double> misses = side.Typical(Metric::kBranchMisses);
      table.rows.push_back({std::exchange(size, ""), race.entrants[i].name, TimeOf(side),
                            above == nullptr ? "" : ratio(side, *above),
                            ratio(side, heat->table[race.BaselineIndex()]),
                            instructions ? Rounded(*instructions) : "",
                            misses ? absl::StrFormat("%.3f", *misses) : ""});
      above = &side;
    }
  }
  return table;
}

Table SweepTable(const RaceResult& race, size_t favourite) {
  Table table("Workload|>Size");
  for (const Entrant& entrant : race.entrants) table.columns.push_back({entrant.name, true});
  table.columns.push_back({race.entrants.at(favourite).name + " loses to"});
  std::string workload;
  for (const Heat& heat : race.heats) {
    std::vector<std::string> row = {
        std::exchange(workload, heat.workload) == heat.workload ? "" : heat.workload,
        SizeName(heat.size)};
    for (size_t i = 0; i < heat.table.size(); ++i)
      row.push_back(race.entrants[i].failure.empty() ? TimeOf(heat.table[i]) : "");
    const size_t best = Standings(race, heat).front().entrant;
    const bool ran = !heat.table[best].failure && !heat.table[favourite].failure;
    const double lead = ran ? Speedup(race, heat.table[best], heat.table[favourite]).value : 1;
    row.push_back(lead > 1.1 ? race.entrants[best].name + ", " + Rounded(lead) + "×" : "");
    table.rows.push_back(row);
  }
  return table;
}

std::map<std::string, std::string> DrawNote(const Results& results, const std::string& repeat) {
  NoteWriter writer;
  for (const RaceResult& race : results.races) {
    if (race.kind == "kernel") writer.Add(race, results.context, repeat);
  }
  return std::move(writer).Files();
}

}  // namespace algorace
