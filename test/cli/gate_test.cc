#include "absl/strings/str_format.h"
#include "shell.h"

namespace algorace {
namespace {

class Gate : public Shell {
 protected:
  // `base` and `head` are arguments for scripted_suite.
  std::string Live(int status, const std::string& base, const std::string& head,
                   const std::string& flags = "") {
    Write("base", "#!/bin/sh\nexec scripted_suite " + base + " \"$@\"\n");
    Write("head", "#!/bin/sh\nexec scripted_suite " + head + " \"$@\"\n");
    return Expect(status, "chmod +x base head; algorace gate base head --budget 999 " + flags);
  }

  void Record(const std::string& file, const std::string& host, int nanoseconds, int count,
              const char* extra = "") {
    std::string rows;
    for (int i = 0; i < count; ++i) {
      rows += absl::StrFormat(R"(%s{"name": "parse", "cpu_time": %d%s})", i > 0 ? "," : "",
                              nanoseconds + i, extra);
    }
    Write(file, absl::StrFormat("\xEF\xBB\xBF"
                                R"({"context": {"host_name": "%s"}, "benchmarks": [%s]})",
                                host, rows));
  }
};

TEST_F(Gate, PassesSameFasterAndNewBenchmarksWhateverTheirNames) {
  const std::string odd = "'f<a[2]>(*x+)|{1}^$.\\?'=10 ";
  EXPECT_THAT(Live(0, odd + "b=20 c=crash", odd + "b=10 c=10 d=10"),
              StartsWith("PASS: 1 faster, 1 repaired, 1 new, 1 unchanged"));
}

TEST_F(Gate, ListsSlowdownsWorstFirst) {
  const std::string said = Live(1, "a=10 b=10", "a=11 b=20", "--format markdown");
  EXPECT_THAT(said, AllOf(StartsWith("### FAIL: 2 slower"), HasSubstr("| 2.000 | 2.000–2.000 |")));
  EXPECT_LT(said.find("| b/"), said.find("| a/"));
  Live(0, "a=10", "a=11", "--threshold 15");
}

TEST_F(Gate, TellsNamesakesApart) {
  EXPECT_THAT(Live(1, "a=10 a=10", "a=10 a=20"), HasSubstr("a/manual_time #2  slower"));
}

TEST_F(Gate, NamesWhatFailsOrGoesMissingInHead) {
  const std::string base = "a=1 b=1 c=1 d=1 e=1";
  EXPECT_THAT(
      Live(1, base, "a=crash b=hang c=error d=quit f=crash", "--timeout 2"),
      AllOf(StartsWith("FAIL: 5 failed, 1 missing"), HasSubstr("crashed"), HasSubstr("timed out"),
            HasSubstr("wrong <b>answer"), HasSubstr("ended early")));
}

TEST_F(Gate, AcceptsSlowdownsAndRemovalsButNoFailure) {
  EXPECT_THAT(Live(0, "a=10 b=10", "a=20", "--accept ^a/ --accept ^b/"),
              StartsWith("PASS: 1 missing (accepted), 1 slower (accepted)"));
  Live(1, "a=10", "a=error", "--accept .");
}

TEST_F(Gate, FiltersShardsAndPassesArgumentsOn) {
  Live(0, "a=10 b=10", "a=10 b=20", "--filter ^a");
  Live(0, "a=10 b=10", "a=10 b=20", "--shard 1/2");
  Live(1, "a=10 b=10", "a=10 b=20", "--shard 2/2");
  Live(2, "a=10 b=10", "a=10 b=20", "--shard 3/2");
  EXPECT_THAT(Live(0, "", "", "--format json -- z=10"), HasSubstr(R"("name": "z/manual_time")"));
  EXPECT_THAT(Live(2, "a=10", "b=10"), HasSubstr("no benchmark in common"));
}

TEST_F(Gate, CountsInstructions) {
  if (!CanCount()) GTEST_SKIP() << "needs Valgrind and a build without sanitizers";
  EXPECT_THAT(
      Live(1, "a=100 b=100", "a=100 b=101", "--metric instructions --threshold 0.5"),
      AllOf(StartsWith("FAIL: 1 slower, 1 unchanged"), HasSubstr(" 1.010 "), HasSubstr(" 1.000 ")));
}

TEST_F(Gate, JudgesRecordingsAndWarns) {
  Record("base", "one", 1000, 12);
  Record("same", "one", 1002, 12);
  Record("slow", "two", 1100, 12);
  EXPECT_THAT(Expect(0, "algorace gate base same"),
              AllOf(HasSubstr("drift"), Not(HasSubstr("differ"))));
  EXPECT_THAT(Expect(1, "algorace gate base slow"), HasSubstr("machines differ"));
}

TEST_F(Gate, IsInconclusiveWithoutSamples) {
  Record("one", "", 1000, 1);
  Record("many", "", 1000, 400);
  Record("summary", "", 100, 1, R"(, "run_type": "aggregate", "aggregate_name": "mean")");
  EXPECT_THAT(Expect(3, "algorace gate one one"), HasSubstr("--benchmark_repetitions"));
  Expect(3, "algorace gate many summary");
  Expect(0, "algorace gate one one --allow-inconclusive");
}

TEST_F(Gate, RefusesWhatItCannotJudge) {
  Record("good", "", 1000, 12);
  EXPECT_THAT(Expect(2, ": >empty; algorace gate good empty"), HasSubstr("empty is empty"));
  EXPECT_THAT(Expect(2, "algorace gate good /dev/zero"), HasSubstr("64 MiB"));
  EXPECT_THAT(Expect(2, "algorace gate good /bin/sh"), HasSubstr("one of each"));
  EXPECT_THAT(Expect(2, "algorace gate good good --metric both"), HasSubstr("need executables"));
  EXPECT_THAT(Expect(2, "algorace gate good good --accept '('"), HasSubstr("regular expression"));
}

}  // namespace
}  // namespace algorace
