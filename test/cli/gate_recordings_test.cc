#include "absl/strings/str_format.h"
#include "shell.h"

namespace algorace {
namespace {

class GateOfFiles : public Shell {
 protected:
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

TEST_F(GateOfFiles, JudgesRecordingsAndWarns) {
  Record("base", "one", 1000, 12);
  Record("same", "one", 1002, 12);
  Record("slow", "two", 1100, 12);
  EXPECT_THAT(Expect(0, "algorace gate base same"),
              AllOf(HasSubstr("drift"), Not(HasSubstr("differ"))));
  EXPECT_THAT(Expect(1, "algorace gate base slow"), HasSubstr("machines differ"));
}

TEST_F(GateOfFiles, IsInconclusiveWithoutSamples) {
  Record("one", "", 1000, 1);
  Record("many", "", 1000, 400);
  Record("summary", "", 100, 1, R"(, "run_type": "aggregate", "aggregate_name": "mean")");
  EXPECT_THAT(Expect(3, "algorace gate one one"), HasSubstr("--benchmark_repetitions"));
  Expect(3, "algorace gate many summary");
  Expect(0, "algorace gate one one --allow-inconclusive");
}

TEST_F(GateOfFiles, RefusesWhatItCannotJudge) {
  Record("good", "", 1000, 12);
  EXPECT_THAT(Expect(2, ": >empty; algorace gate good empty"), HasSubstr("empty is empty"));
  EXPECT_THAT(Expect(2, "algorace gate good /dev/zero"), HasSubstr("64 MiB"));
  EXPECT_THAT(Expect(2, "algorace gate good /bin/sh"), HasSubstr("one of each"));
  EXPECT_THAT(Expect(2, "algorace gate good good --metric both"), HasSubstr("need executables"));
  EXPECT_THAT(Expect(2, "algorace gate good good --accept '('"), HasSubstr("regular expression"));
}

TEST_F(GateOfFiles, AdvisesOnOtherOutputOfASuite) {
  Record("good", "", 1000, 12);
  for (const std::string format : {"csv", "console"}) {
    EXPECT_THAT(Expect(2, "scripted_suite a=10 --benchmark_format=" + format +
                              " >out 2>&1; algorace gate good out"),
                HasSubstr("--benchmark_out=FILE"));
  }
}

TEST_F(GateOfFiles, WarnsOfDifferentLibraries) {
  Record("old", "", 1000, 12);
  Record("new", R"(", "library_version": "v1.9.5)", 1000, 12);
  EXPECT_THAT(Expect(0, "algorace gate old new"),
              AllOf(HasSubstr("library versions"), HasSubstr("v1.9.5")));
}

TEST_F(GateOfFiles, JudgesBothSidesByRealTimeIfACpuTimeIsZero) {
  Record("fine", "", 1000, 12, R"(, "real_time": 2000)");
  Record("coarse", "", 0, 12, R"(, "real_time": 2000)");
  EXPECT_THAT(Expect(0, "algorace gate fine coarse"),
              AllOf(HasSubstr("2.00 µs → 2.00 µs"), HasSubstr("by real time")));
}

TEST_F(GateOfFiles, DoesNotPassARiseOfRealTime) {
  Record("base", "", 1000, 12, R"(, "real_time": 2000)");
  Record("head", "", 1000, 12, R"(, "real_time": 5000)");
  EXPECT_THAT(Expect(3, "algorace gate base head"), HasSubstr("real time rose 2.50 times"));
  Expect(3, "algorace gate base head --accept 'parse up to 100%'");
  Expect(0, "algorace gate base head --accept 'parse up to 200%'");
}

}  // namespace
}  // namespace algorace
