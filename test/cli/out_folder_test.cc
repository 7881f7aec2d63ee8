// --out replaces only what algorace wrote, and leaves no stale pass.
#include "gate.h"

namespace algorace {
namespace {

using OutFolder = Gate;

const char* const kRace = "algorace compare digits --variant table --size 9 --size 99 --out out";

TEST_F(OutFolder, KeepsTheUsersFilesAndRefusesBeforeMeasuring) {
  for (const std::string name : {"verdict.md", "verdict.json", "verdict.html"}) {
    Expect(0, "rm -rf out; mkdir out; echo '{}' >out/" + name);
    EXPECT_THAT(Live(2, "a=plain:1", "a=plain:1", "--out out"),
                HasSubstr("would replace out/" + name));
    EXPECT_EQ(Expect(0, "cat out/*; test ! -e cores-plain"), "{}\n");
  }
  for (const std::string name :
       {"note.md", "results.json", "report.html", "digits-random-time.svg"}) {
    Expect(0, "rm -rf out; mkdir out; echo mine >out/" + name);
    EXPECT_THAT(Expect(2, kRace), StartsWith("algorace: --out would replace out/" + name));
    EXPECT_EQ(Expect(0, "cat out/*"), "mine\n");
  }
}

TEST_F(OutFolder, ReplacesItsOwnFilesUntilOneIsEdited) {
  for (int run = 0; run < 2; ++run) {
    Expect(0, kRace);
    Live(0, "a=10", "a=10", "--out out");
  }
  Expect(0, "test -s out/digits-random-time.svg && echo Edited >>out/note.md");
  EXPECT_THAT(Expect(2, kRace), HasSubstr("out/note.md"));
  Expect(0, "algorace rank --command true --out out && grep -q Edited out/note.md");
}

TEST_F(OutFolder, KeepsAFileThatAppearsDuringTheRun) {
  EXPECT_THAT(Expect(2, "algorace rank --command 'echo mine >out/report.html' --out out"),
              AllOf(HasSubstr("Per run"), HasSubstr("would replace out/report.html")));
  EXPECT_EQ(Expect(0, "cat out/report.html"), "mine\n");
  Expect(0, "algorace report out");
}

TEST_F(OutFolder, LeavesNoPassAfterARunThatCouldNotBeDone) {
  Write("bad.toml", "[gate]\nout = 'out'\nbudgit = 5\n");
  for (const std::string flags :
       {"base absent --out out", "base head --out=out --mistyped",
        "base head --threshold x --out out", "base head --config bad.toml"}) {
    Live(0, "a=10", "a=10", "--out out");
    Expect(2, "algorace gate " + flags);
    EXPECT_EQ(Expect(0, "ls out"), "") << flags;
  }
}

}  // namespace
}  // namespace algorace
