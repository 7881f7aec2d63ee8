// Redraws what stands between "<!-- redraw: KIND [ARGUMENT] -->" and "<!-- end -->" in the README
// and docs/*.md, and the plots, from the results files in docs/. With --check it only compares.
#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "algorace/base/names.h"
#include "algorace/decide/standings.h"
#include "algorace/judge/catalog.h"
#include "algorace/judge/judge.h"
#include "algorace/os/files.h"
#include "algorace/os/terminal.h"
#include "algorace/report/advice.h"
#include "algorace/report/causes.h"
#include "algorace/report/plot.h"
#include "algorace/report/results_report.h"
#include "algorace/report/results_tables.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

const RaceResult& FindRace(const Results& results, const std::string& name) {
  return results.races[IndexOf(NamesOf(results.races), name, "problem")];
}

const Heat& JudgeHeat(const RaceResult& race) {
  const auto found = std::ranges::find(race.heats, race.judge_size, &Heat::size);
  if (found == race.heats.end()) throw Error(race.name + " lacks the judge's size");
  return *found;
}

Table Headline(const Results& results) {
  Table table("Problem|>Size|Fastest|>Time|>Over the baseline");
  for (const RaceResult& race : results.races) {
    const Heat& heat = JudgeHeat(race);
    const Standing best = Standings(race, heat).front();
    table.rows.push_back({race.name, SizeName(heat.size), race.entrants[best.entrant].name,
                          Duration(best.cost->value) + " per " + race.item,
                          Rounded(best.speedup->value) + "× " + race.baseline});
  }
  return table;
}

std::string TimeOf(const Side& side) {
  const std::optional<double> time = side.MedianOf(Metric::kTime);
  return time                                     ? Duration(*time)
         : !side.failure                          ? ""
         : side.failure.kind != Failure::kSkipped ? "failed"
                                                  : "skipped";
}

// From each variant to the next on the first workload, at the judge's size and at the largest.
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
      const std::optional<double> instructions = side.MedianOf(Metric::kInstructions);
      const std::optional<double> misses = side.MedianOf(Metric::kBranchMisses);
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

// Every heat's times, and where the `favourite` is over 10% behind.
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

// The start of what a race printed.
std::string Output(const fs::path& file) {
  const std::string text = DrawResults(ParseResults(ReadText(file), file), "text");
  return "```text\n" + text.substr(0, text.find("\n  random 4096") + 1) + "...\n```\n\n";
}

class Docs {
 public:
  explicit Docs(const fs::path& root) : root_(root) {}

  // Every page and plot, as it should be.
  std::map<fs::path, std::string> Draw() {
    Redraw(root_ / "README.md");
    for (const fs::directory_entry& page : fs::directory_iterator(root_ / "docs")) {
      if (page.path().extension() == ".md") Redraw(page);
    }
    return files_;
  }

 private:
  void Redraw(const fs::path& page) {
    constexpr std::string_view kStart = "<!-- redraw: ";
    std::string text = ReadText(page);
    for (size_t at = text.find(kStart); at != std::string::npos; at = text.find(kStart, at + 1)) {
      const size_t body = text.find('\n', at) + 1;
      const size_t end = text.find("<!-- end -->", at);
      if (end == std::string::npos) throw Error(page.string() + " has a block without an end");
      const std::vector<std::string> words = absl::StrSplit(text.substr(at, body - at), ' ');
      text.replace(body, end - body, "\n" + Block(words.at(2), words.at(3), page.parent_path()));
    }
    files_[page] = text;
  }

  std::string Block(const std::string& kind, const std::string& argument, const fs::path& folder) {
    if (kind == "headline") return ToMarkdown({Headline(results_)});
    if (kind == "machine") return ToMarkdown({Paragraph{DescribeContext(results_.context)}});
    if (kind == "file") {
      return (argument.ends_with(".cc") ? "```cpp\n" : "```cmake\n") + ReadText(folder / argument) +
             "```\n\n";
    }
    if (kind == "output") return Output(folder / argument);
    if (kind == "findings") {
      const RaceResult race = Read(folder / argument).races.at(0);
      Document findings;
      AddFaults(race, findings);
      findings.emplace_back(GrowthTable(race));
      return "```text\n" + ToText(findings, false) + "```\n\n";
    }
    if (kind == "why") {
      Document causes;
      AddCauses(Read(folder / argument).races.at(0), /*with_loops=*/false, causes);
      return "```text\n" + ToText(causes, false) + "```\n\n";
    }
    if (kind == "causes") {
      Document causes;
      AddCauses(FindRace(why_, argument), /*with_loops=*/false, causes);
      return ToMarkdown({causes.begin() + 1, causes.end()});  // The page has its own headings.
    }
    const RaceResult& race = FindRace(results_, argument);
    if (kind == "ladder") return ToMarkdown({LadderTable(race)});
    if (kind == "sweep")
      return ToMarkdown({SweepTable(race, Fastest(CatalogAccess::Find(catalog_, argument)))});
    if (kind == "ideas") return ToMarkdown({IdeasTable(race)});
    const RaceResult& counted = FindRace(growth_, argument);
    if (kind == "growth")
      return ToMarkdown(
          {GrowthTable(counted), Plot(argument + "-growth", GrowthPlot(counted, "random", false))});
    if (kind != "plot") throw Error("unknown kind of block: " + kind);
    return ToMarkdown({Paragraph{Advice(race, Sweeps(race)[0])},
                       Plot(argument + "-time", TimePlot(race, Sweeps(race)[0]))});
  }

  Results Read(const fs::path& file) const { return ParseResults(ReadText(root_ / file), file); }

  // For a page in docs/.
  Figures Plot(const std::string& name, const std::string& svg) {
    const std::string file = "plots/" + name + ".svg";
    files_[root_ / "docs" / file] = svg;
    return {{{.file = file}}};
  }

  fs::path root_;
  Results results_ = Read("docs/results.json");
  Results growth_ = Read("docs/growth.json");
  Results why_ = Read("docs/why.json");
  Catalog catalog_ = BuiltInCatalog();
  std::map<fs::path, std::string> files_;
};

}  // namespace
}  // namespace algorace

int main(int argc, char** argv) try {
  const bool check = argc == 3 && std::string_view(argv[2]) == "--check";
  if (argc != 2 && !check) throw algorace::Error("usage: algorace-docs ROOT [--check]");
  int status = 0;
  for (const auto& [path, text] : algorace::Docs(std::filesystem::canonical(argv[1])).Draw()) {
    if (std::filesystem::exists(path) && algorace::ReadText(path) == text) continue;
    if (check) {
      algorace::Say(path.string() + " is out of date; run scripts/redraw-docs");
      status = 1;
    } else {
      algorace::WriteFile(path, text);
    }
  }
  return status;
} catch (const std::exception& error) {
  algorace::Say(error.what());
  return 2;
}
