// Gates a project that is really compiled and linked.
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "algorace/revision/relink.h"
#include "algorace/revision/tools.h"
#include "cli/repository.h"

namespace algorace {
namespace {

class Builds : public Repository {
 protected:
  void SetUp() override {
    Repository::SetUp();
    In(0, "git rm -q suite && cp " TEST_FOLDER "/fixtures/project/* . && commit Project");
  }

  // Commits a change to the constants whose names match.
  void Set(const std::string& name, int value) const {
    In(0, absl::StrFormat("sed -i -E '/%s/s/[0-9]+;/%d;/' settings.h && commit Set", name, value));
  }

  std::string Gated(int status, const std::string& build, const std::string& before = "") const {
    return In(status,
              before + " algorace gate HEAD^ --explain 0 --suite suite --build '" + build + "'");
  }
};

TEST_F(Builds, KeepAMakefilesOwnFlagsAndAlignAllTheSame) {
  In(0, "commit Same");
  EXPECT_THAT(Gated(0, "make >$top/log", "unset CXXFLAGS;"), Not(HasSubstr("not aligned")));
  EXPECT_THAT(In(0, "cat ../log"), HasSubstr(" -O1 "));
}

class EachBuild : public Builds, public ::testing::WithParamInterface<const char*> {};
INSTANTIATE_TEST_SUITE_P(
    Of, EachBuild,
    ::testing::Values("make", "make shared", "cmake -G Ninja . && ninja",
                      "c++ -O1 -Werror suite.cc work.cc -o suite -lbenchmark -pthread",
                      "c++ -O1 -x c++ suite.cc work.cc -o suite -lbenchmark -pthread"));

TEST_P(EachBuild, PassesCodeThatOnlyMoved) {
  Set("kInOrder", 106);
  EXPECT_THAT(Gated(0, GetParam()), HasSubstr("only moved"));
}

TEST_F(Builds, FailASlowdownThatShuffledLinksKeep) {
  Set("kInOrder|kOtherwise", 106);
  EXPECT_THAT(Gated(1, "make"), HasSubstr("1.060 over 12 shuffled links"));
}

TEST_F(Builds, FailASlowdownThatCannotBeRelinked) {
  Set("kInOrder", 106);
  EXPECT_THAT(Gated(1, "make", "ln -s /bin/false ../ld.lld; COMPILER_PATH=$top PATH=$top:$PATH"),
              HasSubstr("could not be relinked"));
}

TEST_F(Builds, RelinkWhatACommandRunsInACopyOfTheTree) {
  Set("kInOrder", 106);
  Command make = WithWrappedCompilers("make shared", folder.path() / "tools");
  make.folder = folder.path() / "repo";
  ASSERT_FALSE(algorace::Run(make).failure);
  Build build = BuildIn(make.folder, {});
  NoteLinks(folder.path() / "tools", build);
  const auto in_order = [](const Workplace& place) {
    const Outcome outcome = algorace::Run({{"./suite", "--benchmark_min_time=0.001"},
                                           SearchingFirst(place.library_path),
                                           place.folder});
    EXPECT_FALSE(outcome.failure);
    return absl::StrContains(outcome.output, " 106000 ns");
  };
  std::set<bool> seen;
  for (size_t layout = 0; layout < 30; ++layout) {
    seen.insert(in_order(*build.place.relink("./suite", layout)));
    In(0, "echo '#error' >work.cc");  // The library's link names it, and it is compiled only once.
  }
  EXPECT_EQ(seen.size(), 2U);
  EXPECT_TRUE(in_order(build.place));
}

TEST_F(Builds, RunTheirOwnLibraryOrAreRefused) {
  In(0, "cp -r . ../installed && make -C ../installed shared");
  Set("kInOrder|kOtherwise", 200);
  const std::string installed = "LD_LIBRARY_PATH=$top/installed:$LD_LIBRARY_PATH";
  EXPECT_THAT(Gated(1, "make shared", installed), HasSubstr(" 2.000 "));
  EXPECT_THAT(Gated(2, "make shared",
                    "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$top/installed/libwork.so"),
              HasSubstr("does not load its own library"));
  In(0, "make shared");
  In(1, installed + " algorace gate ../installed/suite suite --explain 0 --skip-identical");
}

}  // namespace
}  // namespace algorace
