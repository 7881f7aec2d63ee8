// Gates and ranks commands, and ranks suites. Where the clock decides, the margin is tenfold.
#include "algorace/decide/results.h"
#include "algorace/rank/families.h"
#include "repository.h"

namespace algorace {
namespace {

class GateCommands : public Shell {
 protected:
  std::string Gated(int status, const std::string& base, const std::string& head,
                    const std::string& flags = "", const std::string& command = "sh job") const {
    Expect(0, "mkdir -p old new");
    Write("old/job", base);
    Write("new/job", head + "\n");  // Sides with the same bytes would not be timed.
    return Expect(status, "algorace gate old new --command " + ShellWord(command) +
                              " --threshold 200 " + flags);
  }

  static std::string Loop(int count) {
    return "seq " + std::to_string(count) + " | (sha256sum; true) >/dev/null";
  }
};

TEST_F(GateCommands, FailAWaitThatUsesNoCpu) {
  EXPECT_THAT(Gated(1, "true", "sleep 0.1", "--explain 0"), HasSubstr("sh job     slower"));
  Gated(0, "true", "sleep 0.1", "--explain 0 --accept job");
}

TEST_F(GateCommands, NoteOtherOutput) {
  EXPECT_THAT(Gated(0, "echo 1", "echo 2"), HasSubstr("output differs"));
  EXPECT_THAT(Gated(0, "echo 1", "echo 1"), Not(HasSubstr("output differs")));
}

TEST_F(GateCommands, PrepareEveryRunInItsOwnFolder) {
  Gated(0, "rm token", "rm token", "--prepare 'mkdir made && rmdir made && touch token'");
  EXPECT_THAT(Gated(2, "", "", "--prepare 'echo no disk >&2; exit 4'"),
              HasSubstr("exited with status 4: no disk"));
}

TEST_F(GateCommands, FailWhatFailsAtHead) {
  EXPECT_THAT(Gated(1, "true", "exit 3"), HasSubstr("HEAD exited with status 3"));
  EXPECT_THAT(Gated(1, "true", "absent-tool", "--accept ."), HasSubstr("absent-tool: not found"));
  EXPECT_THAT(Gated(1, "true", "sleep 99", "--timeout 0.5"), HasSubstr("timed out"));
  EXPECT_THAT(Gated(1, "true", "echo >>runs; [ $(wc -l <runs) -lt 9 ]"), HasSubstr("failed"));
}

TEST_F(GateCommands, FailIfAnyStageDoes) {
  for (const std::string command : {"sh job | sort", "sh job | yes | head -1",
                                    "(cd . && sh job | cat) && true", "sh job; true"}) {
    EXPECT_THAT(Gated(1, "true", "kill -SEGV $$", "", command), HasSubstr("HEAD crashed"))
        << command;
  }
  EXPECT_THAT(Gated(1, "echo x", "echo y", "", "sh job | grep x | wc"),
              AllOf(HasSubstr("The command line \"sh job | grep x | wc\" exited with status 1"),
                    HasSubstr("{ grep x || [ $? = 1 ]; }")));
}

TEST_F(GateCommands, FailANewCrashThatTheShellHides) {
  for (const std::string command :
       {"echo $(sh job)", "sh job & wait", "sh -c 'sh job | cat'", "sh job || true"}) {
    EXPECT_THAT(Gated(1, "true", "kill -ABRT $$", "", command), HasSubstr("HEAD crashed (Aborted)"))
        << command;
  }
  Gated(0, "kill -ABRT $$", "kill -ABRT $$", "", "sh job || true");
}

TEST_F(GateCommands, LeaveTheShellsOfAScriptAlone) {
  const std::string job = "! bash -o pipefail -c 'yes | head -1'";
  Gated(0, job, job);
}

TEST_F(GateCommands, TakeTurnsIfTheyClash) {
  const std::string job = "mkdir ../lock && " + Loop(20000) + " && rmdir ../lock";
  Gated(0, job, job);
}

TEST_F(GateCommands, AreJudgedAndExplainedByCounts) {
  if (!CanCount()) GTEST_SKIP() << "needs Valgrind";
  const std::string count = "/usr/bin/wc job";
  EXPECT_THAT(Gated(1, "", std::string(100'000, 'x'), "--metric instructions", count),
              HasSubstr("Why " + count + " is slower"));
  Gated(0, "", "", "--metric instructions,memory", count);
}

TEST_F(GateCommands, SeeAWaitThatTheFirstRunLacks) {
  const auto job = [](const std::string& seconds) {
    return "if [ -e warm ]; then sleep " + seconds + "; else : >warm; fi";
  };
  EXPECT_THAT(Gated(1, job("0"), job("0.06"), "--explain 0"), Not(HasSubstr("short ones gave")));
}

TEST_F(GateCommands, GoBesideASuite) {
  may_pass_untimed = true;
  Expect(0,
         "mkdir old new; for side in old new; do printf '#!/bin/sh\\nexec scripted_suite a=10 "
         "\"$@\"' >$side/suite; chmod +x $side/suite; done");
  EXPECT_THAT(Gated(1, "true", "false", "--suite suite"),
              StartsWith("FAIL: 1 failed, 1 unchanged"));
  EXPECT_THAT(Gated(0, "true", "false", "--suite suite --filter ^a"),
              HasSubstr("--filter leaves out the command"));
}

TEST_F(GateCommands, NameTheCauseOfBadInput) {
  Expect(
      0,
      "mkdir a b && cp /bin/true b/sort && printf '#!/bin/sh\\nsleep 99' >deaf && chmod +x deaf");
  for (const auto& [flags, cause] : std::map<std::string, std::string>{
           {"a b --command absent-tool", "cannot start \"absent-tool\""},
           {"a b --command ./absent", "cannot start \"./absent\""},
           {"a b --command 'sort /dev/null'", "and not its own sort"},
           {"a c --command true", "\"c\" is not a folder"},
           {"a b", "--command or --suite"},
           {"a b --command ''", "--command is empty"},
           {"a b --command true --command true", "given twice"},
           {"a --build make", "--suite or --command"},
           {"deaf deaf", "timed out after 3 s. To time any other program, use --command"},
           {"/bin/true /bin/true", "use --command"},
           {"/bin/sleep /bin/sleep", "is not a Google Benchmark suite"}}) {
    EXPECT_THAT(Expect(2, "algorace gate " + flags), HasSubstr(cause));
  }
}

TEST_F(Repository, BisectsACommand) {
  In(0,
     "echo true >job && commit Job && commit Before && echo sleep 0.1 >job && commit Waits && "
     "commit After");
  EXPECT_THAT(In(0,
                 "algorace bisect HEAD~3 --build true --command 'sh job' --threshold 200 "
                 "--explain 0 2>/dev/null | head -1"),
              HasSubstr("\"Waits\""));
}

class Ranking : public Shell {
 protected:
  Results Stored() const { return ParseResults(ReadText(folder.path() / "out/results.json"), ""); }
};

TEST_F(Ranking, OfCommandsFillsInEachSize) {
  EXPECT_THAT(Expect(0,
                     "algorace rank --command 'sleep 0.05; rm {size}' --command 'rm {size}' "
                     "--prepare 'touch {size}' --size 7 --size 1K --out out"),
              StartsWith("Fastest overall: rm {size} ("));
  EXPECT_THAT(Expect(0, "algorace report out --format csv"),
              HasSubstr("commands,command,,1024,rm {size},\"sleep 0.05; rm {size}\",1,false"));
}

TEST_F(Ranking, FailsACommandAndRanksTheRest) {
  const std::string rank = "algorace rank --command 'seq 99' --command 'seq 1 99' --out out ";
  EXPECT_THAT(Expect(1, rank + "--command 'seq 99 | sed s/50/x/' --same-output"),
              AllOf(HasSubstr("expected: 50"), HasSubstr("got:      x")));
  EXPECT_EQ(Stored().races[0].heats[0].Runners(), 2U);
  EXPECT_THAT(Expect(0, rank + "--command 'seq 98'"),
              HasSubstr("its output differs from that of \"seq 99\""));
  EXPECT_THAT(Expect(1, rank + "--command 'sleep 99' --timeout 0.5"), HasSubstr("timed out"));
}

TEST_F(Ranking, ComparesOutputToItsEndWithoutHoldingIt) {
  const Outcome outcome =
      Sh("exec algorace rank --same-output --command 'head -c 270M /dev/zero; echo a' "
         "--command 'head -c 270M /dev/zero; echo b'");
  EXPECT_THAT(outcome.output, HasSubstr("first at: byte 283115521\n"));
  EXPECT_LT(outcome.usage.peak_bytes, 200 << 20);
}

TEST_F(Ranking, SaysWhoseFirstRunWasSlow) {
  EXPECT_THAT(Expect(0, "algorace rank --command '[ -e memo ] || { sleep 1; touch memo; }'"),
              AllOf(HasSubstr("as long on its first run"), HasSubstr("--prepare")));
}

TEST_F(Ranking, StopsAtItsBudgetAndPassesNothingThatItCouldNotRank) {
  EXPECT_THAT(Expect(3, "algorace rank --command true --command 'sleep 50' --budget 0.2 --out out"),
              AllOf(HasSubstr("larger --budget"), Not(HasSubstr("Fastest"))));
  EXPECT_EQ(Stored().races[0].heats[0].Runners(), 0U);
  Write("job", "echo >>runs; [ $(wc -l <runs) -lt 4 ] || sleep 50");
  EXPECT_THAT(Expect(3, "algorace rank --command true --command 'sh job' --budget 2"),
              StartsWith("No winner for commands, since there were too few rounds"));
}

TEST_F(Ranking, LetsNoBenchmarkWinByDoingNothingOrByWaiting) {
  const std::string said = Expect(0,
                                  "algorace rank $(command -v scripted_suite) --out out -- "
                                  "gone=removed:1 waits=delegates:1 works=spins:10000");
  EXPECT_THAT(said, AllOf(HasSubstr("its loop takes no time"), HasSubstr("by the wall clock")));
  EXPECT_EQ(Stored().races[0].baseline, "waits");
  EXPECT_GE(Stored().races[0].heats[0].table[1].MedianOf(Metric::kTime), 2e7);
}

TEST_F(Ranking, OfASuiteGoesByFamilyAndSize) {
  const std::string rank =
      "algorace rank \"$(command -v scripted_suite)\" --out out $flags -- FindLinear/8=8 "
      "FindLinear/64=64 FindHalving/8=30 FindHalving/64=60 FindTwin/8=8 SortQuick/8=1 SortHeap/8=2";
  EXPECT_THAT(
      Expect(0, "flags='--group Find|Sort --baseline SortHeap'; " + rank),
      AllOf(HasSubstr("FindLinear tied with FindTwin from size 8, then FindHalving from 64"),
            HasSubstr("SortQuick (2.00× SortHeap) for Sort"), HasSubstr("no such argument")));
  Expect(0, "flags='--filter Sort'; " + rank);
  EXPECT_EQ(Stored().races.at(0).entrants.size(), 2U);
  EXPECT_THAT(Expect(1, "algorace rank $(command -v scripted_suite) -- a/1=1 b/1=crash"),
              HasSubstr("b: crashed"));
}

TEST_F(Ranking, NamesTheCauseOfBadInput) {
  for (const auto& [flags, cause] : std::map<std::string, std::string>{
           {"", "expected a SUITE"},
           {"--command true --command absent-tool", "cannot start \"absent-tool\""},
           {"--command true --command 'absent-tool | cat'", "absent-tool: command not found"},
           {"--command true --command 'cat <(absent-tool)'", "absent-tool: command not found"},
           {"--command true --command \"sh -c 'absent-tool | cat'\"", "absent-tool: "},
           {"--command 'seq {size}'", "{size} needs --size"},
           {"--command true --size 5", "--size needs {size}"},
           {"--command true --baseline false", "unknown variant \"false\""},
           {"--command true --prepare false", "--prepare \"false\" exited"},
           {"/bin/true", "use --command"},
           {"$(command -v scripted_suite) --filter z -- a=1", "no benchmark that matches"}}) {
    EXPECT_THAT(Expect(2, "algorace rank " + flags), HasSubstr(cause));
  }
}

TEST(BenchmarkNames, HoldAFamilyASizeAndAWorkload) {
  for (const auto& [name, expected] : std::map<std::string, std::string>{
           {"BM_A", "BM_A 0 "},
           {"BM_A<int, 8>/64", "BM_A<int, 8> 64 "},
           {"BM_A/ascii/n:4096/2/real_time", "BM_A/ascii 4096 2"},
           {"BM_A/8/min_time:2.000/repeats:3/threads:4", "BM_A 8 threads:4"},
           {"BM_A/iterations:5/threads:4", "BM_A 0 threads:4"},
           {"BM_A/-1/5", "BM_A 5 -1"}}) {
    const NameParts parts = SplitName(name);
    EXPECT_EQ(parts.family + " " + std::to_string(parts.size) + " " + parts.workload, expected);
  }
}

}  // namespace
}  // namespace algorace
