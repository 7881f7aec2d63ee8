#include <clocale>
#include <cstdlib>
#include <locale>

#include "algorace/race.h"
#include "algorace/report/results_report.h"
#include "shell.h"

namespace algorace {
namespace {

class Compare : public Shell {
 protected:
  RaceResult Stored() const {
    return ParseResults(ReadText(folder.path() / "out/results.json"), "").races.at(0);
  }
};

using Suites = Shell;
using Report = Shell;

TEST_F(Suites, TakeAnySizeAndReportItems) {
  EXPECT_THAT(
      Expect(0,
             "algorace-bench --benchmark_filter='^prizes/(carry|solve-.*)/random' --size=77 "
             "--text_bytes=1 --pool_items=99 --benchmark_min_time=0.001 --benchmark_format=json"),
      AllOf(HasSubstr("prizes/carry/random/77"), HasSubstr("prizes/solve-scan/random/50"),
            HasSubstr("items_per_second"), HasSubstr("algorace_target")));
}

TEST_F(Suites, ExitNonZeroOnAWrongAnswerOrAnEmptySelection) {
  EXPECT_THAT(Expect(1, "rigged --benchmark_filter='wrong/random/10$'"), HasSubstr("wrong answer"));
  Expect(2, "algorace-bench --benchmark_filter=nothing");
  Expect(2, "algorace-bench --sise=3");
}

TEST_F(Compare, StoresWhatReportRedraws) {
  const std::string shown = Expect(0,
                                   "algorace compare digits --variant enumeration --baseline table "
                                   "--size 77777777777 --out out");
  EXPECT_THAT(shown, HasSubstr("skipped: too slow: a call would take"));
  EXPECT_THAT(shown, AllOf(HasSubstr("digits\nplastic digits"), HasSubstr("spell out 1..N"),
                           HasSubstr("The answers agreed on all ")));
  EXPECT_EQ(Stored().baseline, "table");
  EXPECT_GE(Stored().heats[0].table[1].Of(Metric::kTime).size(), 3U);
  EXPECT_THAT(shown, StartsWith(Expect(0, "algorace report out/results.json")));
  Expect(0, "algorace report out/results.json --format html | cmp - out/report.html");
}

TEST_F(Compare, RacesFourSizesByDefault) {
  Expect(0, "algorace compare digits --variant table --baseline table --out out");
  ASSERT_EQ(Stored().heats.size(), 4U);
  EXPECT_EQ(Stored().heats[0].size, 1000U);
}

TEST_F(Compare, GivesAWrongVariantItsCounterexampleAndNoTime) {
  EXPECT_THAT(Expect(1, "rigged compare --variant wrong --baseline automaton --size 500 --out out"),
              HasSubstr("expected: 1 0 0 0 0"));
  EXPECT_TRUE(Stored().heats[0].table[1].Of(Metric::kTime).empty());
}

TEST_F(Compare, WarnsOfAnAddedVariantThatIsNotOptimised) {
  EXPECT_THAT(
      Expect(0, "rigged compare --variant quadratic --size 5"),
      AllOf(HasSubstr("its times mean little"), ::testing::ContainsRegex("-O0 .*: quadratic")));
}

TEST_F(Compare, PrintsTheRankingWhenItCannotStoreIt) {
  EXPECT_THAT(
      Expect(2, "mkdir -p out/.algorace-checksums; algorace compare digits --size 5 --out out"),
      AllOf(HasSubstr("random 5"), HasSubstr("cannot write")));
}

TEST_F(Compare, KeepsTheTimesWhenCountingFails) {
  Write("valgrind", "#!/bin/sh\ncase $* in *--version*|*--help*) ;; *) exit 1; esac\n");
  EXPECT_THAT(Expect(2,
                     "chmod +x valgrind; PATH=$PWD:$PATH algorace compare digits --size 5 --metric "
                     "both --out out"),
              AllOf(HasSubstr("random 5"), HasSubstr("under Valgrind")));
  EXPECT_GE(Stored().heats[0].table[1].Of(Metric::kTime).size(), 3U);
}

TEST_F(Compare, CountsInstructions) {
  if (!CanCount()) GTEST_SKIP() << "needs Valgrind and a build without sanitizers";
  Expect(
      0,
      "algorace compare painting --variant automaton --size 1000 --metric instructions --out out");
  const std::vector<Side> samples = Stored().heats[0].table;
  EXPECT_GT(samples[1].MedianOf(Metric::kInstructions), 3);
  EXPECT_GT(samples[0].MedianOf(Metric::kBranchMisses), samples[1].MedianOf(Metric::kBranchMisses));
}

TEST_F(Compare, RacesProgramsBesideSolve) {
  Expect(1, "algorace compare digits --program 'submission digits' --program 'echo 1' --out out");
  const RaceResult problem = Stored();
  EXPECT_EQ(problem.baseline, "algorace solve");
  EXPECT_GE(problem.heats[0].table[1].Of(Metric::kTime).size(), 8U);
  EXPECT_TRUE(problem.heats[0].table[1].MedianOf(Metric::kStartupTime).has_value());
  EXPECT_EQ(problem.heats[0].table[2].failure.detail, "wrong");
}

TEST_F(Compare, FailsAProgramThatHangsWhileItIsTimed) {
  Write("tires",
        "echo >>runs; [ $(wc -l <runs) -le $1 ] || exec sleep 999; exec submission digits");
  const std::string checks =
      Expect(0, "algorace verify digits --program 'sh tires 999' >/dev/null; wc -l <runs; rm runs");
  Expect(1, "algorace compare digits --timeout 2 --out out --program 'sh tires " + checks + "'");
  EXPECT_THAT(Stored().entrants[1].failure, StartsWith("timed out"));
  EXPECT_THAT(ReadText(folder.path() / "out/results.json"), HasSubstr(R"("skipped": "failed")"));
}

TEST_F(Report, IsTheSameInALocaleWithDecimalCommas) {
  if (Sh("localedef -i de_DE -f ISO-8859-1 ./de").failure) GTEST_SKIP() << "needs locale sources";
  // glibc leaks its copy of LOCPATH.
  const std::string german = "ASAN_OPTIONS=detect_leaks=0 LOCPATH=$PWD RIGGED_LOCALE=de rigged ";
  const std::string report = "report " + ShellWord(TEST_FOLDER "/rank/results_v1.json");
  EXPECT_EQ(Expect(0, german + report), Expect(0, "rigged " + report));
  Expect(0, german + "compare digits --variant table --size 9 --timeout 9.5 --out out");
  Expect(0, "grep -E '^ +[0-9]+[.][0-9]{2,},$' out/results.json");
  Expect(0, german +
                "stress --generator 'echo {size}.5' --size 1 --reference cat --tolerance 0.01 "
                "--program 'echo 1.501'");
}

class DecimalCommas : public Shell {
 protected:
  void SetUp() override {
    if (Sh("localedef -i de_DE -f ISO-8859-1 ./de").failure) GTEST_SKIP() << "needs locale sources";
  }

  // Runs as a suite a race whose variant aborts outside the program's locale, and ends the process.
  [[noreturn]] void RunSuite() const {
    setenv("LOCPATH", folder.path().c_str(), 1);
    std::locale::global(std::locale("de"));
    const auto in_german = [] {
      return *std::localeconv()->decimal_point == ',' && std::locale().name() == "de";
    };
    Race race("identity", [](size_t size, Random& /*random*/) { return size; });
    race.Add("plain", [&](size_t size) {
      if (!in_german()) std::abort();
      return size;
    });
    std::string name = "suite";
    std::string time = "--benchmark_min_time=0.001";
    std::string out = "--benchmark_out=" + (folder.path() / "out.json").string();
    std::vector<char*> words = {name.data(), time.data(), out.data()};
    const int status = race.Sizes({16}).Main(static_cast<int>(words.size()), words.data());
    std::_Exit(in_german() ? status : 3);
  }

  // Every number of a run in out.json has a point, if any mark.
  void ExpectPlainNumbers() const {
    EXPECT_THAT(ReadText(folder.path() / "out.json"),
                ::testing::ContainsRegex("\"iterations\": [0-9]+,\n"
                                         " *\"real_time\": [0-9][.][0-9]+e[-+][0-9]+,\n"));
  }
};

TEST_F(DecimalCommas, ReachNeitherTheFlagsNorTheReportOfASuite) {
  for (const std::string flags :
       {"", "--benchmark_min_time=0.001 --benchmark_min_warmup_time=0.001"}) {
    Expect(0,
           "ASAN_OPTIONS=detect_leaks=0 LOCPATH=$PWD RIGGED_LOCALE=de rigged "
           "--benchmark_filter=digits/table/random --size=9 --benchmark_out=out.json " +
               flags);
    ExpectPlainNumbers();
  }
}

TEST_F(DecimalCommas, StayForTheVariantsOfASuite) {
  EXPECT_EXIT(RunSuite(), ::testing::ExitedWithCode(0), "");
  ExpectPlainNumbers();
}

TEST_F(DecimalCommas, StayForTheVariantsOfARace) {
  Write("german.cc", R"cc(
#include <algorace/race.h>

#include <clocale>
#include <cstdlib>

    size_t Make(size_t size, algorace::Random&) { return size; }

    size_t Same(size_t size) {
      if (*std::localeconv()->decimal_point != ',') std::abort();
      return size;
    }

    int main(int argc, char** argv) {
      std::setlocale(LC_NUMERIC, "de");
      algorace::Race race("identity", Make);
      return race.Add("one", Same).Add("other", Same).Sizes({16}).Main(argc, argv);
    }
  )cc");
  std::string command =
      "ASAN_OPTIONS=detect_leaks=0 LOCPATH=$PWD algorace race german.cc --out out";
#ifdef ALGORACE_SANITIZED
  command += " -fsanitize=address,undefined";
#endif
  Expect(0, command);
  const RaceResult race =
      ParseResults(ReadText(folder.path() / "out/results.json"), "").races.at(0);
  EXPECT_GE(race.heats.at(0).table.at(1).Of(Metric::kTime).size(), 3U);
}

TEST_F(Report, FitsAPhoneAndADesktopAndRunsNothingInABrowser) {
  // Where there are both, as on GitHub's runners, Chromium may have no sandbox for ordinary users.
  const Outcome browser = Sh("printf %s $(command -v google-chrome || command -v chromium)");
  if (browser.output.empty()) GTEST_SKIP() << "needs Chromium";
  Expect(0, "algorace report " + ShellWord(TEST_FOLDER "/rank/results_v1.json") +
                " --format html >report.html");
  Expect(1, "algorace report " + ShellWord(TEST_FOLDER "/gate/verdict_v1.json") +
                " --format html >verdict.html");
  Results wide = ParseResults(ReadText(TEST_FOLDER "/rank/results_v1.json"), "");
  for (Entrant& entrant : wide.races[0].entrants)
    entrant.name.insert(0, "absl::flat_hash_map<std::string_view, Widget> with a reserve: ");
  wide.races[0].baseline = wide.races[0].entrants[1].name;
  for (const Metric metric :
       {Metric::kPrepareTime, Metric::kPrepareCallTime, Metric::kInstructions,
        Metric::kBranchMisses, Metric::kAllocations, Metric::kPeakBytes, Metric::kRetainedBytes})
    wide.races[0].heats[0].table[0].At(metric) = {123456};
  Write("wide.html", DrawResults(wide, "html"));
  Write("screens.html", R"html(
      <iframe src="report.html" width="375"></iframe>
      <iframe src="verdict.html" width="1280"></iframe>
      <iframe src="wide.html" width="1200"></iframe>
      <script>onload = () => {
        const [phone, desktop, wide] = [...document.querySelectorAll('iframe')].map((frame) => frame.contentDocument);
        const all = (what, page = phone) => [...page.querySelectorAll(what)];
        const edges = (element) => element.getBoundingClientRect();
        const excess = (element) => element.scrollWidth - element.clientWidth;
        const cut = [...all('svg text'), ...all('svg text', wide)].filter((text) => {
          const box = edges(text), frame = edges(text.ownerSVGElement);
          return box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom;
        });
        const shown = all('th').filter((th) => th.textContent == 'Speed-up' && edges(th).right < 375);
        document.body.textContent = `plots ${all('svg').length}, cut labels ${cut.length}, ` +
            `foreign ${all('img, script, link').length}, overflow ${excess(phone.documentElement)}, ` +
            `speed-ups shown ${shown.length}, wide tables ${all('.scroll', wide).filter(excess).length}, ` +
            `tables' overflow ${all('.scroll', desktop).map(excess)}`;
      }</script>)html");
  EXPECT_THAT(
      Expect(
          0,
          browser.output +
              " --headless --disable-gpu --disable-quic --no-first-run --disable-sync"
              " --disable-background-networking --disable-component-update"
              " --allow-file-access-from-files --user-data-dir=profile --dump-dom"
              " $([ $(id -u) = 0 ] && echo --no-sandbox) \"file://$PWD/screens.html\" 2>/dev/null"),
      HasSubstr("plots 2, cut labels 0, foreign 0, overflow 0, speed-ups shown 1, wide tables 0, "
                "tables' overflow 0,0"));
}

using Wording = Shell;

TEST_F(Wording, NamesAnArmCpuAndCountsOneTest) {
  Write("lscpu",
        "#!/bin/sh\nprintf 'Architecture: aarch64\\nBIOS Model name: x\\n  Model name:   "
        "Neoverse-N1\\n'");
  EXPECT_THAT(Expect(0, "chmod +x lscpu; PATH=$PWD:$PATH algorace rank --command true"),
              HasSubstr("\nNeoverse-N1, "));
  EXPECT_THAT(
      Expect(0, "echo 1 >a.in; echo 1 >a.out; algorace verify digits --tests . --program cat"),
      ::testing::EndsWith(": 1 test\n"));
}

}  // namespace
}  // namespace algorace
