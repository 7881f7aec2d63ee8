// test/released/ is a program that was written against the first release, and never changes.
#include "shell.h"

namespace algorace {
namespace {

using Released = Shell;

TEST_F(Released, ProgramStillHasItsCommands) {
  EXPECT_EQ(Expect(0, "echo 12 | myrace solve digits --variant recursive"),
            "1 5 2 1 1 1 1 1 1 1\n");
  EXPECT_THAT(Expect(0, "myrace verify digits --variant recursive"),
              StartsWith("ok   digits/recursive: "));
  EXPECT_THAT(
      Expect(0,
             "myrace compare digits --variant recursive --size 1000000 --out out >/dev/null && "
             "grep '\"version\": 1,' out/results.json && myrace report out --format csv"),
      AllOf(HasSubstr("\nproblem,kind,workload,size,variant,baseline,rank,tied,ns_per_item,ns_low,"
                      "ns_high,speedup,speedup_low,speedup_high,instructions,branch_misses,"
                      "complexity,note"),
            HasSubstr("\ndigits,kernel,random,1000000,recursive,per-position,")));
}

TEST_F(Released, HeadersStillGiveTheSameAnswers) {
  EXPECT_EQ(Expect(0, "mysolver"), "2 2 2 2 2 3\n1 1 1 1\n5 5 5 5\n1 5 2 1 1 1 1 1 1 1\nrefused\n");
}

TEST_F(Released, BenchmarksStillHaveTheirNames) {
  EXPECT_EQ(Expect(0, "myrace-bench --benchmark_list_tests 2>/dev/null >names; grep -vxFf names " +
                          ShellWord(TEST_FOLDER "/released/benchmarks.txt") + " | wc -l"),
            "0\n");
}

}  // namespace
}  // namespace algorace
