// A side has to run its own code. In every test, HEAD's tool is far slower than BASE's.
#include "repository.h"

namespace algorace {
namespace {

class Outside : public Repository {
 protected:
  void SetUp() override {
    Repository::SetUp();
    In(0, R"(printf '#include <unistd.h>\nint main(void) { return usleep(0); }\n' >tool.c &&
             mkdir lib && echo true >lib/module && echo '. "$MODULES/module"' >job &&
             echo '"$@"' >harness && echo 1 >data && commit Tool && mkdir out && cc tool.c -o out/tool &&
             mkdir -p ../usr/bin && cp out/tool ../usr/bin && cp -r lib ../usr &&
             sed -i 's/(0)/(100000)/' tool.c && echo sleep 0.1 >lib/module)");
  }

  std::string Gated(int status, const std::string& command, const std::string& flags = "",
                    const std::string& build = "mkdir out && cc tool.c -o out/tool") const {
    return In(status,
              "export checkout=$PWD PATH=$top/usr/bin:$PATH; algorace gate HEAD --explain 0 "
              "--threshold 200 --build " +
                  ShellWord(build) + " --command " + ShellWord(command) + " " + flags);
  }

  static auto Refusal(const std::string& cause) {
    return AllOf(HasSubstr(cause), HasSubstr("--allow-outside"));
  }
};

TEST_F(Outside, RefusesAnInstalledCopyAnywhereInACommand) {
  for (const char* command : {"tool", "cat data | tool", "sh harness tool",
                              "test -x out/tool && cd $top/usr && bin/tool"})
    EXPECT_THAT(Gated(2, command), Refusal("usr/bin/tool, and not its own out/tool")) << command;
  EXPECT_THAT(Gated(2, "MODULES=$top/usr/lib sh job"), Refusal("and not its own lib/module"));
  In(0, "ln -s tool ../usr/bin/alias && cp ../usr/bin/tool ../usr/bin/tool-1.0");
  EXPECT_THAT(Gated(2, "$top/usr/bin/alias <data"), Refusal("and not its own out/tool"));
  EXPECT_THAT(Gated(2, "tool-1.0"), Refusal("no file of that side at all"));
  Gated(0, "cat data | tool", "--allow-outside");
}

TEST_F(Outside, RefusesTheCheckoutsCopyOfWhatTheChangeAlters) {
  EXPECT_THAT(Gated(2, "$checkout/out/tool"), Refusal("repo/out/tool"));
  EXPECT_THAT(Gated(2, "$checkout/out/tool", "", "true"), Refusal("no file of that side at all"));
  EXPECT_THAT(Gated(2, "MODULES=$checkout/lib sh job"),
              Refusal("lib/module, which is the checkout's copy"));
  // Python only looks at a source whose bytecode it has.
  EXPECT_THAT(Gated(2, "cd $checkout/lib && test -s module"), Refusal("lib/module"));
  EXPECT_THAT(
      Gated(2, "./link", "", "ln -s $checkout/out/tool link && mkdir out && cc tool.c -o out/tool"),
      Refusal("repo/out/tool"));
}

TEST_F(Outside, RefusesABuildThatReadsTheCheckout) {
  for (const char* build :
       {"cc $checkout/tool.c -o tool", "cp $checkout/tool.c . && cc tool.c -o tool",
        "here=$PWD; cd $checkout; cc tool.c -o $here/tool"})
    EXPECT_THAT(Gated(2, "./tool", "", build), Refusal("repo/tool.c, which is the checkout's copy"))
        << build;
}

TEST_F(Outside, RefusesABuildThatReadsAnInstalledHeader) {
  In(0, R"(echo '#define PAUSE 0' >lib/pause.h && cp lib/pause.h ../usr/lib &&
           sed -i 's/100000/PAUSE/; 1a #include <lib/pause.h>' tool.c && commit Header && sed -i s/0/100000/ lib/pause.h)");
  EXPECT_THAT(Gated(2, "./tool", "", "cc -I$top/usr -I. tool.c -o tool"),
              Refusal("and not its own lib/pause.h"));
  Gated(1, "./tool", "", "cc -I. -I$top/usr tool.c -o tool");
}

TEST_F(Outside, RefusesABuildThatLinksAnInstalledArchive) {
  const std::string archive = "cc -c tool.c && ar rcsD libtool.a tool.o && ";
  In(0, archive + "mv libtool.a ../usr/lib && rm tool.o");
  EXPECT_THAT(Gated(2, "./tool", "", archive + "cc -L$top/usr/lib -ltool -o tool"),
              Refusal("and not its own libtool.a"));
}

TEST_F(Outside, TellsAnOldCopyOfAModuleFromANamesake) {
  In(0, "commit Slow && echo : >>lib/module");
  EXPECT_THAT(Gated(2, "MODULES=$top/usr/lib sh job"), Refusal("and not its own lib/module"));
  Gated(0, "MODULES=$top/usr/lib sh job", "$(echo : unrelated >../usr/lib/module)");
}

TEST_F(Outside, RefusesWhatTheSecondBuildOverwrites) {
  EXPECT_THAT(Gated(2, "$top/target <data", "", "cc tool.c -o $top/target"),
              Refusal("which the build of BASE changed"));
  EXPECT_THAT(Gated(2, "MODULES=$top/site sh job", "",
                    "rm -rf $top/site; cp -rp lib $top/new; mv $top/new $top/site"),
              Refusal("which the build of BASE changed"));
}

TEST_F(Outside, SharesWhatTheChangeDoesNotTouch) {
  In(0, "echo 1 >untracked");
  Gated(1, "sh $checkout/harness out/tool $checkout/data <$checkout/untracked >$top/output");
  Gated(1, "$top/usr/bin/dependency && out/tool", "",
        "mkdir out && cc tool.c -o out/tool && cp /bin/true out/dependency && cp out/dependency "
        "$top/usr/bin");
}

TEST_F(Outside, HoldsTwoFoldersToTheirOwnFiles) {
  In(0, "git worktree add -q old HEAD");
  const std::string gate = "algorace gate old . --explain 0 --threshold 200 --command 'sh job'";
  In(1, "MODULES=lib " + gate);
  EXPECT_THAT(In(2, "MODULES=$PWD/lib " + gate), Refusal("HEAD's copy"));
  EXPECT_THAT(In(2, "MODULES=$PWD/old/lib " + gate), Refusal("BASE's copy"));
}

TEST_F(Outside, LooksAtABaseThatFailsAtFirst) {
  EXPECT_THAT(
      Gated(2, "$top/target && { test -e tried || grep -q 100000 tool.c || ! touch tried; }", "",
            "cc tool.c -o $top/target"),
      Refusal("which the build of BASE changed"));
}

TEST_F(Outside, TakesNoFlakyBaseForNew) {
  In(0, "echo 1 >added");
  EXPECT_THAT(
      Gated(1, "out/tool && { cat added || test -e tried || ! touch tried; }", "--allow-new"),
      StartsWith("FAIL: 1 slower"));
}

TEST_F(Outside, NeverPassesUnobserved) {
  In(0, "ln -s /bin/false ../usr/bin/strace");
  EXPECT_THAT(Gated(3, "cat data", "--allow-inconclusive --out ../verdict"), Refusal("strace"));
  In(3, "algorace report ../verdict");
  Gated(0, "cat data", "--allow-outside");
  Gated(1, "out/tool");
}

TEST_F(Outside, TakesABaseThatLacksTheProductForNewOnlyIfTheChangeAddsIt) {
  const std::string flags = "--allow-new";
  In(0, "cp tool.c fresh.c");
  for (const char* build : {"cc fresh.c -o fresh", "cc fresh.c -o fresh || true"})
    EXPECT_THAT(Gated(0, "sh harness ./fresh", flags, build),
                HasSubstr("nothing to compare with yet"))
        << build;
  EXPECT_THAT(Gated(0, "sh harness true <fresh.c", flags),
              HasSubstr("nothing to compare with yet"));
  EXPECT_THAT(Gated(2, "sh harness ./tool", flags, "cc fresh.c -o tool"),
              HasSubstr("cannot build BASE"));
  EXPECT_THAT(Gated(2, "sh harness ./tool", flags, "cc fresh.c -o tool || true"),
              HasSubstr("did not make tool"));
  EXPECT_THAT(Gated(2, "cat data", "--command 'cat tool'", "cc fresh.c -o tool || true"),
              HasSubstr("did not make tool"));
  EXPECT_THAT(In(2, "build='test ! -e fresh.c || sh build.sh'; gate HEAD --allow-new"),
              HasSubstr("did not make out/suite"));
}

}  // namespace
}  // namespace algorace
