// Redraws what stands between "<!-- redraw: KIND [ARGUMENT] -->" and "<!-- end -->" in the README
// and docs/*.md, and the plots, from the results files in docs/. With --check it only compares.
#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "algorace/base/names.h"
#include "algorace/judge/catalog.h"
#include "algorace/judge/judge.h"
#include "algorace/os/files.h"
#include "algorace/os/terminal.h"
#include "algorace/rank/standings.h"
#include "algorace/report/plot.h"
#include "algorace/report/results_report.h"
#include "algorace/report/results_tables.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

const RacedProblem& FindProblem(const Results& results, const std::string& name) {
  return results.problems[IndexOf(NamesOf(results.problems), name, "problem")];
}

const RaceResult& JudgeRace(const RacedProblem& problem) {
  const auto found = std::ranges::find(problem.races, problem.judge_size, &RaceResult::size);
  if (found == problem.races.end()) throw Error(problem.name + " lacks the judge's size");
  return *found;
}

std::string Time(const Samples& samples) {
  return samples.skipped.empty() ? Duration(Median(samples.nanoseconds).value) : "skipped";
}

std::string Ratio(const RacedProblem& problem, const Samples& samples, const Samples& other) {
  if (!samples.skipped.empty() || !other.skipped.empty()) return "";
  const Estimate ratio = Speedup(problem, samples, other);
  return Rounded(ratio.value) + "× (" + Rounded(ratio.low) + "–" + Rounded(ratio.high) + ")";
}

Table Headline(const Results& results) {
  Table table{
      {{"Problem"}, {"Size", true}, {"Fastest"}, {"Time", true}, {"Over the baseline", true}}};
  for (const RacedProblem& problem : results.problems) {
    const RaceResult& race = JudgeRace(problem);
    const Standing best = Standings(problem, race).front();
    table.rows.push_back({problem.name, SizeName(race.size), problem.variants[best.variant].name,
                          Time(race.samples[best.variant]) + " per " + problem.item,
                          Rounded(best.speedup->value) + "× " + problem.baseline});
  }
  return table;
}

// What a race printed, up to the line that starts with `end`.
std::string Output(const fs::path& file, const std::string& end) {
  const std::string text = DrawResults(ParseResults(ReadText(file), file), "text");
  return "```text\n" + text.substr(0, text.find("\n" + end) + 1) + "...\n```\n\n";
}

// From each variant to the next, on `random`, at the judge's size and at the largest.
Table Ladder(const RacedProblem& problem) {
  Table table{{{"Size"},
               {"Variant"},
               {"Per " + problem.item, true},
               {"Over the row above", true},
               {"Over " + problem.baseline, true},
               {"Instructions", true},
               {"Branch misses", true}}};
  const auto baseline = static_cast<size_t>(
      std::ranges::find(problem.variants, problem.baseline, &RacedVariant::name) -
      problem.variants.begin());
  for (const RaceResult& race : problem.races) {
    const bool shown = race.size == problem.judge_size || race.size == problem.races.back().size;
    if (race.workload != "random" || !shown) continue;
    for (size_t i = 0; i < race.samples.size(); ++i) {
      const Samples& samples = race.samples[i];
      table.rows.push_back(
          {i == 0 ? SizeName(race.size) : "", problem.variants[i].name, Time(samples),
           i == 0 ? "" : Ratio(problem, samples, race.samples[i - 1]),
           i == baseline ? "" : Ratio(problem, samples, race.samples[baseline]),
           samples.instructions ? Rounded(*samples.instructions) : "",
           samples.branch_misses ? absl::StrFormat("%.3f", *samples.branch_misses) : ""});
    }
  }
  return table;
}

Table SweepTable(const RacedProblem& problem, size_t fastest) {
  Table table{{{"Workload"}, {"Size", true}}};
  for (const RacedVariant& variant : problem.variants)
    table.columns.push_back({variant.name, true});
  table.columns.push_back({problem.variants.at(fastest).name + " loses to"});
  std::string workload;
  for (const RaceResult& race : problem.races) {
    std::vector<std::string> row = {
        std::exchange(workload, race.workload) == race.workload ? "" : race.workload,
        SizeName(race.size)};
    for (const Samples& samples : race.samples) row.push_back(Time(samples));
    const size_t best = Standings(problem, race).front().variant;
    const double lead = Speedup(problem, race.samples[best], race.samples.at(fastest)).value;
    row.push_back(lead > 1.1 ? problem.variants[best].name + ", " + Rounded(lead) + "×" : "");
    table.rows.push_back(row);
  }
  return table;
}

class Docs {
 public:
  explicit Docs(const fs::path& root)
      : root_(root),
        results_(ParseResults(ReadText(root / "docs/results.json"), "docs/results.json")) {}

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
    if (kind == "output") return Output(folder / argument, "  random 4096");
    if (kind == "opening") return Output(folder / argument, "  Variant");
    const RacedProblem& problem = FindProblem(results_, argument);
    if (kind == "ladder") return ToMarkdown({Ladder(problem)});
    if (kind == "sweep")
      return ToMarkdown({SweepTable(problem, Fastest(CatalogAccess::Find(catalog_, argument)))});
    if (kind == "ideas") return ToMarkdown({IdeasTable(problem)});
    if (kind != "plot") throw Error("unknown kind of block: " + kind);
    const fs::path path = root_ / "docs/plots" / (argument + "-time.svg");
    files_[path] = TimePlot(problem, Sweeps(problem)[0]);
    return absl::StrFormat("![%s: time against size](%s)\n\n", argument,
                           path.lexically_relative(folder).string());
  }

  fs::path root_;
  Results results_;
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
