// Builds that could be jammed or stuck, and clones of unusual kinds.
#include "repository.h"

namespace algorace {
namespace {

using Clones = Repository;

TEST_F(Clones, RemovesReadOnlyFolders) {
  In(0,
     "echo 'mkdir -p kept/in && touch kept/in/x && chmod 500 kept/in && chmod 0 kept' >>build.sh "
     "&& commit Locks");
  const std::string user =
      geteuid() == 0 ? "setpriv --bounding-set=-dac_override,-dac_read_search " : "";
  In(0, "mkdir ../scratch; TMPDIR=$top/scratch " + user +
            "algorace gate HEAD --build 'sh build.sh' --suite out/suite");
  EXPECT_EQ(In(0, "ls -A ../scratch"), "");
}

TEST_F(Clones, SnapshotsANewNestedCloneButNoBuildFolder) {
  In(0,
     R"(git init -q empty && git init -q new && echo c=10 >new/times && mkdir -p b/CMakeFiles CMakeFiles &&
           touch b/CMakeCache.txt CMakeCache.txt CMakeFiles/x && echo d=crash >b/times && git init -q b/dependency &&
           echo 'test ! -e b -a ! -e CMakeCache.txt -a ! -e CMakeFiles' >>build.sh)");
  EXPECT_THAT(In(0, "gate HEAD"), StartsWith("PASS: 1 new, 2 unchanged"));
}

TEST_F(Clones, EndsABuildThatHangsOrPrompts) {
  EXPECT_THAT(In(2, "build='sleep 600'; gate first --build-timeout 0.2"),
              AllOf(HasSubstr("timed out"), HasSubstr("--build-timeout")));
  EXPECT_THAT(
      In(2,
         R"(script -qec "algorace gate first --suite s --build 'read name </dev/tty' --build-timeout 60" /dev/null)"),
      HasSubstr("No such device"));
}

TEST_F(Clones, FillsInAPartialCloneOrSaysWhyNot) {
  In(0, R"(claim 'a=20 b=10' && git config uploadpack.allowFilter true &&
           for name in one two; do git clone -q -o upstream --filter=blob:none file://$PWD ../$name; done)");
  In(1, "cd ../one && gate first");
  EXPECT_THAT(In(2, "cd ../one && gate origin/main"), HasSubstr("Its remotes: upstream"));
  EXPECT_THAT(In(2, "cd ../two && git remote set-url upstream /nowhere && gate first"),
              HasSubstr("partial clone"));
}

TEST_F(Clones, FetchesASubmoduleFromARemoteOfAnyName) {
  In(1,
     R"(git init -q ../lib && (cd ../lib && claim c=10) && git submodule -q add ../lib && commit With &&
           git -C lib remote rename origin upstream && (cd ../lib && claim c=20) &&
           git update-index --cacheinfo 160000,$(git -C ../lib rev-parse HEAD),lib && git commit -qm Later && gate HEAD^ HEAD)");
}

TEST_F(Clones, FetchesASubmoduleThatTheChangeRemovesIntoAFreshClone) {
  In(0, R"(git init -q ../inner && (cd ../inner && claim c=10) &&
           git init -q ../lib && (cd ../lib && git submodule -q add ../inner && commit Lib) &&
           git submodule -q add ../lib && echo 'cp lib/inner/times lib' >>build.sh && commit With &&
           git rm -qf lib && git checkout -q first build.sh && claim 'a=10 b=10 c=10' Without &&
           git clone -q file://$PWD ../fresh)");
  EXPECT_THAT(In(0, "cd ../fresh && gate HEAD^ HEAD"), StartsWith("PASS: 3 unchanged"));
  EXPECT_THAT(
      In(2,
         "git clone -q file://$PWD ../late && mv ../lib ../gone && cd ../late && gate HEAD^ HEAD"),
      HasSubstr("these submodules are not initialised: lib"));
}

TEST_F(Clones, BringsFilesFromGitLfsOrSaysWhyNot) {
  In(0, R"(git lfs install --local && git lfs track data && echo a=10 >data &&
           echo 'if grep -q a= data; then cp data times; fi' >>build.sh && commit Tracked && echo a=20 >data && commit Slow)");
  EXPECT_THAT(In(2, "GIT_LFS_SKIP_SMUDGE=1; export GIT_LFS_SKIP_SMUDGE; touch new; gate HEAD^"),
              HasSubstr("only one side has Git LFS pointers"));
  EXPECT_THAT(In(0, "rm new; export GIT_LFS_SKIP_SMUDGE=1; gate HEAD^"),
              HasSubstr("Git LFS left pointers in place of data"));
  EXPECT_THAT(In(1, "gate HEAD^"), StartsWith("FAIL: 1 slower"));
  EXPECT_THAT(In(2, "rm -r .git/lfs/objects && gate HEAD^ HEAD"),
              HasSubstr("Git LFS could not download"));
}

}  // namespace
}  // namespace algorace
