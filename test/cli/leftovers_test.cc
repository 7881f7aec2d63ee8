// Each test's programs hold a pipe open, so `cat` ends only when all of them have.
#include "shell.h"

namespace algorace {
namespace {

class Leftovers : public Shell {
 protected:
  std::string ExpectNone(const std::string& program, const std::string& flags = "") {
    Write("program",
          "exec 3>held; setsid sh -c 'sleep 999 & : >ready; sleep 999' &\n"
          "timeout 999 sleep 999 & until [ -e ready ]; do sleep 0.01; done\n" +
              program);
    return Expect(0,
                  "rm -f held ready; mkfifo held; timeout 60 cat held & ulimit -c 0\n"
                  "sh -c 'export US=$$; exec algorace verify digits --program \"sh program\" " +
                      flags +
                      "'\n"
                      "echo ended with $?; wait $!");
  }
};

TEST_F(Leftovers, NoneAfterAProgramEndsOrHangs) {
  ExpectNone("sleep 999", "--timeout 1");
  Write("a.in", "1");
  Write("a.out", "1");
  EXPECT_THAT(ExpectNone("cat", "--tests ."), HasSubstr("ended with 0"));
}

TEST_F(Leftovers, NoneAfterASignal) {
  EXPECT_THAT(ExpectNone("kill -TERM $US; sleep 999"), HasSubstr("ended with 143"));
  EXPECT_THAT(ExpectNone("kill -KILL $US; sleep 999"), HasSubstr("ended with 137"));
  ExpectNone("kill -QUIT $US; sleep 999",
             "--timeout 5");  // A shell may have started us ignoring it.
}

TEST_F(Leftovers, AnIgnoredSignalStaysIgnored) {
  Write("a.in", "1");
  Write("a.out", "1");
  Expect(0,
         "trap '' INT TERM HUP QUIT; export US=$$; exec algorace verify digits --tests . --program "
         "'for signal in INT TERM HUP QUIT; do kill -$signal $US $$; done; cat'");
}

TEST_F(Leftovers, NoneInAnEmptyOrRelativeTemporaryFolder) {
  Write("bad.cc", "#error reached");
  for (const std::string name : {"", "tmp"}) {
    EXPECT_THAT(Expect(0, "mkdir -p tmp; TMPDIR=" + name + " algorace race bad.cc; rmdir tmp"),
                HasSubstr("#error reached"));
  }
}

TEST_F(Leftovers, NoneAfterAnInterruptedCompile) {
  Write("cxx", "#!/bin/sh\nmktemp; kill $US; sleep 99");
  Expect(0,
         "chmod +x cxx; mkdir tmp; TMPDIR=$PWD/tmp sh -c 'US=$$ exec algorace race cxx --cxx "
         "./cxx'; test $? = 143 && rmdir tmp");
}

TEST_F(Leftovers, AnInterruptWhileShrinkingPrintsTheFailure) {
  Write("program", "echo >>runs; [ $(wc -l <runs) -lt 2 ] || { kill $US; sleep 999; }; echo 5");
  EXPECT_THAT(
      Expect(143, "sh -c 'US=$$ exec algorace verify digits --program \"sh program\"'; exit $?"),
      AllOf(HasSubstr("wrong answer"), HasSubstr("input:    12\n")));
}

TEST_F(Leftovers, TwoGeneratorsNeverMixTheirPairs) {
  Expect(0,
         "for seed in 1 2 3; do algorace generate digits --tests . --cases 300 --seed $seed & "
         "done; wait;"
         " algorace verify digits --tests . --variant table");
}

}  // namespace
}  // namespace algorace
