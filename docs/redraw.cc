// Redraws what stands between "<!-- redraw: KIND [ARGUMENT] -->" and "<!-- end -->" in the README
// and docs/*.md, and the plots, from docs/results.json. With --check it only compares.
#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "algorace/core/problem.h"
#include "algorace/os/files.h"
#include "algorace/os/terminal.h"
#include "algorace/race/standings.h"
#include "algorace/report/plot.h"
#include "algorace/report/results_report.h"

namespace algorace {
namespace {

namespace fs = std::filesystem;

const Contest& FindContest(const Results& results, const std::string& problem, const char* kind) {
  for (const Contest& contest : results.contests) {
    if (contest.problem == problem && contest.kind == kind) return contest;
  }
  throw Error(absl::StrFormat("docs/results.json has no %s contest for %s", kind, problem));
}

const Race& JudgeRace(const Contest& contest) {
  const auto found = std::ranges::find(contest.races, contest.judge_size, &Race::size);
  if (found == contest.races.end()) throw Error(contest.problem + " lacks the judge's size");
  return *found;
}

std::string Time(const Entry& entry) {
  return entry.skipped.empty() ? Duration(Median(entry.nanoseconds).value) : "skipped";
}

std::string Ratio(const Entry& entry, const Entry& other) {
  if (!entry.skipped.empty() || !other.skipped.empty()) return "";
  const Estimate ratio = Speedup(entry, other);
  return Rounded(ratio.value) + "× (" + Rounded(ratio.low) + "–" + Rounded(ratio.high) + ")";
}

Table Headline(const Results& results) {
  Table table{{{"Problem"},
               {"Size", true},
               {"Fastest"},
               {"Time", true},
               {"Over the baseline", true},
               {"Text to answer, over iostreams", true}}};
  for (const Contest& contest : results.contests) {
    if (contest.kind != "kernel") continue;
    const Race& race = JudgeRace(contest);
    const Standing best = Standings(contest, race).front();
    const std::vector<Entry>& text = FindContest(results, contest.problem, "text").races[0].entries;
    table.rows.push_back({contest.problem, SizeName(race.size), contest.entrants[best.entrant].name,
                          Time(race.entries[best.entrant]) + " per " + contest.item,
                          Rounded(best.speedup->value) + "× " + contest.baseline,
                          Rounded(Speedup(text[1], text[0]).value) + "×"});
  }
  return table;
}

// What a plain `compare` prints for this problem.
std::string SampleOutput(Results results, const ProblemInfo& info) {
  Contest contest = FindContest(results, info.name, "kernel");
  std::erase_if(contest.races, [&](const Race& race) {
    return race.workload != "random" || std::ranges::count(info.quick_sizes, race.size) == 0;
  });
  for (Race& race : contest.races) {
    for (Entry& entry : race.entries) entry.instructions = entry.branch_misses = std::nullopt;
  }
  results.contests = {contest};
  const std::string text = DrawResults(results, "text");
  return "```text\n" + text.substr(0, text.find("\nMachine")) + "```\n\n";
}

// From each variant to the next, on `random`.
Table Ladder(const Contest& contest, const ProblemInfo& info) {
  Table table{{{"Size"},
               {"Variant"},
               {"Per " + contest.item, true},
               {"Over the row above", true},
               {"Over " + contest.baseline, true},
               {"Instructions", true},
               {"Branch misses", true}}};
  const auto baseline =
      static_cast<size_t>(std::ranges::find(contest.entrants, contest.baseline, &Entrant::name) -
                          contest.entrants.begin());
  for (const Race& race : contest.races) {
    if (race.workload != "random" || std::ranges::count(info.quick_sizes, race.size) == 0) continue;
    for (size_t i = 0; i < race.entries.size(); ++i) {
      const Entry& entry = race.entries[i];
      table.rows.push_back(
          {i == 0 ? SizeName(race.size) : "", contest.entrants[i].name, Time(entry),
           i == 0 ? "" : Ratio(entry, race.entries[i - 1]),
           i == baseline ? "" : Ratio(entry, race.entries[baseline]),
           entry.instructions ? Rounded(*entry.instructions) : "",
           entry.branch_misses ? absl::StrFormat("%.3f", *entry.branch_misses) : ""});
    }
  }
  return table;
}

Table Sweep(const Contest& contest, const Problem& problem) {
  Table table{{{"Workload"}, {"Size", true}}};
  for (const Entrant& entrant : contest.entrants) table.columns.push_back({entrant.name, true});
  table.columns.push_back({problem.info().fastest + " loses to"});
  std::string workload;
  for (const Race& race : contest.races) {
    std::vector<std::string> row = {
        std::exchange(workload, race.workload) == race.workload ? "" : race.workload,
        SizeName(race.size)};
    for (const Entry& entry : race.entries) row.push_back(Time(entry));
    const size_t best = Standings(contest, race).front().entrant;
    const double lead = Speedup(race.entries[best], race.entries.at(problem.fastest())).value;
    row.push_back(lead > 1.1 ? contest.entrants[best].name + ", " + Rounded(lead) + "×" : "");
    table.rows.push_back(row);
  }
  return table;
}

Table TextToAnswer(const Contest& contest) {
  Table table{
      {{"Benchmark"}, {"What it is"}, {"Per " + contest.item, true}, {"Over the row above", true}}};
  const std::vector<Entry>& entries = contest.races[0].entries;
  for (size_t i = 0; i < entries.size(); ++i) {
    table.rows.push_back({contest.entrants[i].name, contest.entrants[i].summary, Time(entries[i]),
                          i == 0 ? "" : Ratio(entries[i], entries[i - 1])});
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
    const Problem& problem = CatalogAccess::Find(catalog_, argument);
    const Contest& contest = FindContest(results_, argument, "kernel");
    if (kind == "output") return SampleOutput(results_, problem.info());
    if (kind == "ladder") return ToMarkdown({Ladder(contest, problem.info())});
    if (kind == "sweep") return ToMarkdown({Sweep(contest, problem)});
    if (kind == "text") return ToMarkdown({TextToAnswer(FindContest(results_, argument, "text"))});
    if (kind != "plots") throw Error("unknown kind of block: " + kind);
    const auto link = [&](const char* name, const char* caption, const std::string& svg) {
      const fs::path path = root_ / "docs/plots" / (argument + name);
      files_[path] = svg;
      return absl::StrFormat("![%s: %s](%s)\n", argument, caption,
                             path.lexically_relative(folder).string());
    };
    return link("-time.svg", "time against size", TimePlot(contest, "random")) +
           link("-speedup.svg", "speed-ups", SpeedupPlot(contest, JudgeRace(contest))) + "\n";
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
