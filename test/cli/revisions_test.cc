#include "repository.h"

namespace algorace {
namespace {

using Revisions = Repository;

TEST_F(Revisions, GatesTwoCommitsEachInItsOwnTreeAndNamesThem) {
  In(0, "claim 'a=20 b=10' 'Slow <a>' && claim 'a=10 b=10' && mkdir below");
  const std::string said = In(1, "cd below && gate first HEAD^ --out ../../out");
  EXPECT_THAT(said, AllOf(StartsWith("FAIL: 1 slower, 1 unchanged"), HasSubstr("\"First\""),
                          HasSubstr("\"Slow <a>\"")));
  EXPECT_EQ(In(1, "algorace report ../out"), said);
  In(0,
     "grep $(git rev-parse first) ../out/verdict.json && grep $(git rev-parse HEAD^) "
     "../out/verdict.json");
  EXPECT_THAT(In(0, "gate HEAD"), HasSubstr("the same commit"));
  EXPECT_EQ(In(0, "awk '{ print length }' ../builds | sort -u | wc -l"), "1\n");
}

TEST_F(Revisions, TakesTheWorkingTreeWithUntrackedButNotIgnoredFiles) {
  In(0, "mkdir out new && echo c=crash >out/times && echo d=10 >new/times && ln -s nowhere link");
  EXPECT_THAT(In(0, "gate HEAD"), AllOf(StartsWith("PASS: 1 new, 2 unchanged"),
                                        HasSubstr("the working tree, on top of")));
  In(1, "echo a=20 b=10 >times && gate HEAD");
  In(1, "rm -r new link && git update-index --assume-unchanged times && gate HEAD");
  EXPECT_THAT(In(2, "rm build.sh && gate HEAD"), HasSubstr("cannot build HEAD (the working tree)"));
}

TEST_F(Revisions, GivesTheBuildGitAndLeavesItsFlagsAlone) {
  In(0, R"sh(echo 'echo "$CFLAGS;$CXXFLAGS;$(git describe --tags --dirty)" >$top/seen' >>build.sh &&
           commit Second && git tag -a second -m . && CFLAGS= CXXFLAGS=-O2 gate second second)sh");
  EXPECT_EQ(In(0, "cat ../seen"), ";-O2;second\n");
}

TEST_F(Revisions, BringsSubmodulesFromTheUsersClone) {
  In(0, R"(git init -q ../inner && (cd ../inner && echo a=10 >deep && commit Deep) &&
           git init -q ../lib && (cd ../lib && git submodule -q add ../inner && ln -s inner/deep times && commit Lib) &&
           git submodule -q add --name named ../lib 'the lib' && git submodule -q update --init --recursive &&
           git mv 'the lib' lib && claim b=10 && git tag with)");
  In(0,
     R"((cd lib/inner && echo a=20 >deep && commit Slow && cd .. && commit Slow) && commit Slow &&
           mv ../lib ../lib.gone && mv ../inner ../inner.gone)");
  EXPECT_THAT(In(1, "gate with HEAD"), StartsWith("FAIL: 1 slower, 1 unchanged"));
  In(0, "echo a=10 >lib/inner/deep && gate with && git -C lib/inner checkout -q deep");
  EXPECT_THAT(In(1, "git rm -q lib && commit Without && gate with HEAD"),
              StartsWith("FAIL: 1 missing, 1 unchanged"));
  EXPECT_THAT(In(1,
                 "git config --remove-section submodule.named && mv ../lib.gone ../lib && mv "
                 "../inner.gone ../inner && gate with HEAD"),
              StartsWith("FAIL: 1 missing, 1 unchanged"));
}

TEST_F(Revisions, FetchesOnlyTheCommitThatASubmoduleLacks) {
  In(0,
     R"(git init -q ../lib && (cd ../lib && claim c=10) && git submodule -q add ../lib && commit With &&
           (cd ../lib && claim c=20) && git update-index --cacheinfo 160000,$(git -C ../lib rev-parse HEAD),lib &&
           git commit -qm Later && mv ../lib ../gone)");
  EXPECT_THAT(In(2, "gate HEAD^ HEAD"), HasSubstr("the submodule \"lib\" lacks the commit"));
  In(1, "mv ../gone ../lib && gate HEAD^ HEAD");
}

TEST_F(Revisions, LeavesTheCloneAloneEvenInAHookOrOnAnInterrupt) {
  const std::string state = "find . -type f -printf '%p %T@\\n' | sort";
  In(0, "claim 'a=10 b=10' && echo new >staged && git add staged && touch times");
  const std::string before = In(0, state);
  In(0,
     "export GIT_DIR=.git GIT_INDEX_FILE=$PWD/.git/index; build='git rm -q --cached times; "
     "'$build; gate first");
  In(143,
     "build='kill $ALGORACE; sleep 60'; sh -c 'ALGORACE=$$ exec \"$@\"' - algorace gate first "
     "--build \"$build\" --suite s; exit $?");
  EXPECT_EQ(In(0, state), before);
}

TEST_F(Revisions, BuildsBothSidesAfreshInEveryRun) {
  In(0, R"(echo 'cat "$top/toolchain" >>times' >>build.sh && commit Reads && commit Next)");
  In(0, "echo c=50 >../toolchain && gate HEAD^");
  EXPECT_THAT(In(1,
                 "echo c=10 >../toolchain && sed -i 's/toolchain/other/' build.sh && echo c=20 "
                 ">../other && gate HEAD^"),
              ::testing::ContainsRegex("c/manual_time +slower .* 2.000 "));
  EXPECT_EQ(In(0, "builds"), "4\n");
}

TEST_F(Revisions, StopsABuildScriptAtItsFirstFailure) {
  EXPECT_THAT(In(2, R"sh(commit Next; build=$(printf 'false\n. ./build.sh'); gate first)sh"),
              HasSubstr("cannot build HEAD"));
  In(0, "build='[[ -d . ]] && sh build.sh &>/dev/null'; gate first");
}

TEST_F(Revisions, DoesNotWaitForAServerThatABuildLeaves) {
  In(0, "commit Next; build='setsid sleep 999 & sh build.sh'; gate first --build-timeout 100");
}

TEST_F(Revisions, ComparesABranchWithWhereItLeftBase) {
  In(0,
     "git branch behind && claim 'a=5 b=10' Faster && git checkout -qb topic first && commit "
     "Prose");
  EXPECT_THAT(In(0, "gate main"), AllOf(HasSubstr("\"First\""), HasSubstr("merge base")));
  In(1, "gate main HEAD");
  EXPECT_THAT(In(1, "git merge -q --no-commit main 2>/dev/null; echo a=10 b=10 >times; gate main"),
              HasSubstr("\"Faster\""));
  EXPECT_THAT(In(2, "git reset -q --hard && git checkout -q behind && gate main"),
              AllOf(HasSubstr("no change of its own"), HasSubstr("gate BASE HEAD")));
  In(1, "echo a=20 b=10 >times && gate main");
  EXPECT_THAT(In(2, "git checkout -q --orphan apart && commit Apart && gate main"),
              AllOf(HasSubstr("no merge base"), HasSubstr("gate BASE HEAD")));
}

TEST_F(Revisions, SaysThatGitIgnoresAMissingFile) {
  In(0,
     "echo '*.dat' >>.gitignore && echo 'cat in.dat' >job && commit Job && commit Next && echo 1 "
     ">in.dat");
  for (const std::string command : {"'sort <in.dat | ./suite >/dev/null'", "'sh job'"}) {
    EXPECT_THAT(In(1, "algorace gate HEAD^ --build true --command " + command),
                HasSubstr("Git ignores in.dat"));
  }
  EXPECT_THAT(In(2, "cp /bin/true tool.dat; algorace gate HEAD^ --build true --command ./tool.dat"),
              HasSubstr("Git ignores tool.dat"));
}

TEST_F(Revisions, NamesEachCauseOfFailure) {
  In(0, "echo 'seq 100; echo broken >&2; false' >build.sh && commit Broken");
  EXPECT_THAT(In(2, "gate HEAD first"), AllOf(HasSubstr("100\nbroken\n"), Not(HasSubstr("\n50\n")),
                                              HasSubstr("cannot build BASE")));
  EXPECT_THAT(In(2, "gate first HEAD"), HasSubstr("cannot build HEAD"));
  EXPECT_THAT(In(2, "gate nowhere"), HasSubstr("unknown revision \"nowhere\""));
  EXPECT_THAT(In(2, "algorace gate first --build true --suite x"), HasSubstr("left no suite at x"));
  EXPECT_THAT(In(2, "algorace gate first --build true --suite $PWD/suite"),
              HasSubstr("relative to its top"));
  EXPECT_THAT(In(2, "algorace gate first --build true"), HasSubstr("--suite"));
  EXPECT_THAT(In(2, "algorace gate first"), HasSubstr("HEAD is required"));
  EXPECT_THAT(In(2, "git clone -q --depth 1 file://$PWD ../cut && cd ../cut && gate HEAD^"),
              HasSubstr("shallow clone"));
  EXPECT_THAT(In(2, "cd ..; GIT_CEILING_DIRECTORIES=${PWD%/*} gate HEAD"),
              HasSubstr("not a git repository"));
}

TEST_F(Revisions, AcceptsWhatMessagesInTheRangeAccept) {
  In(0,
     R"sh(git checkout -qb topic && claim 'a=20 b=10' "$(printf 'Slow\n\nPerf-Accept: ^a/ up to 150%%\r')" &&
           commit "$(printf 'Odd\n\nPerf-Accept: (\nPerf-Accept:')" &&
           git checkout -q main && git merge -q --squash topic && git commit -q --no-edit)sh");
  EXPECT_THAT(In(0, "gate first"), AllOf(StartsWith("PASS: 1 slower (accepted), 1 unchanged"),
                                         HasSubstr("excuses nothing")));
  In(1, "claim 'a=40 b=10' && gate HEAD^");
}

}  // namespace
}  // namespace algorace
