// Gates a project that is really compiled and linked.
#include "absl/strings/str_format.h"
#include "cli/repository.h"

namespace algorace {
namespace {

class Builds : public Repository {
 protected:
  void SetUp() override {
    Repository::SetUp();
    may_pass_untimed = false;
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
  may_pass_untimed = true;
  In(0, "commit Same");
  EXPECT_THAT(Gated(0, "make >$top/log", "unset CXXFLAGS;"), Not(HasSubstr("not aligned")));
  EXPECT_THAT(In(0, "cat ../log"), HasSubstr(" -O1 "));
}

class EachBuild : public Builds, public ::testing::WithParamInterface<const char*> {};
INSTANTIATE_TEST_SUITE_P(
    Of, EachBuild,
    ::testing::Values("make", "make shared RPATH=-Wl,-rpath,$PWD", "cmake -G Ninja . && ninja",
                      "c++ -O1 -Werror suite.cc work.cc -o suite -lbenchmark -pthread",
                      "c++ -O1 -x c++ suite.cc work.cc -o suite -lbenchmark -pthread"));

// As built, HEAD is 6% slower. It is so in only one of the 24 orders of four functions.
TEST_P(EachBuild, PassesCodeThatOnlyMoved) {
  Set("kInOrder", 106);
  EXPECT_THAT(Gated(0, GetParam()), AllOf(HasSubstr("1.000–1.0"), HasSubstr("functions shuffled")));
}

TEST_F(Builds, FailASlowdownThatALuckyLayoutHides) {
  Set("kOtherwise", 106);
  EXPECT_THAT(Gated(1, "make"), AllOf(HasSubstr(" 1.060 "), HasSubstr("functions shuffled")));
}

class UnfaithfulLink : public Builds, public ::testing::WithParamInterface<const char*> {};
INSTANTIATE_TEST_SUITE_P(
    Of, UnfaithfulLink,
    ::testing::Values("make CXX=g++ CXXFLAGS=\"-O1 -flto -ffat-lto-objects\"",
                      "make CXX=g++ CXXFLAGS=\"-O1 -flto\"", "make && strip suite",
                      "make && sed -i s/106/100/ settings.h && rm work.o && make work.o"));

TEST_P(UnfaithfulLink, IsTimedAsBuilt) {
  Set("kInOrder|kOtherwise", 106);
  EXPECT_THAT(Gated(1, GetParam()), AllOf(HasSubstr(" 1.060 "), HasSubstr("gives another file")));
}

TEST_F(Builds, AreTimedAsBuiltWithoutLld) {
  Set("kInOrder", 106);
  EXPECT_THAT(Gated(1, "make", "ln -s /bin/false ../ld.lld; COMPILER_PATH=$top PATH=$top:$PATH"),
              HasSubstr("could not be relinked: the link with lld"));
}

TEST_F(Builds, GiveEveryPairOfACommandALinkOfItsOwn) {
  Set("kInOrder", 106);
  Write("repo/job",
        "cksum suite libwork.so | cksum >>$top/seen-$(basename ${PWD%/*}); ./suite "
        "--benchmark_list_tests");
  In(0,
     "commit Job && commit Next && algorace gate HEAD^ --build 'make shared RPATH=-Wl,-rpath,$PWD' "
     "--command 'sh job' --threshold 1000 --out ../out");
  const int pairs = std::stoi(In(0, "sed -n 's/.*\"samples\": //p' ../out/verdict.json"));
  EXPECT_GE(pairs, 20);
  for (const std::string side : {"0000", "0001"})
    EXPECT_GE(std::stoi(In(0, "sort -u ../seen-" + side + " | wc -l")), pairs);
}

TEST_F(Builds, MoveSidesApartThatAreNotPositionIndependent) {
  In(0,
     "sed -i -e 's/->UseManualTime()//' -e 's/state.SetIterationTime/benchmark::DoNotOptimize/' "
     "suite.cc && commit Timed");
  Set("kInOrder", 106);
  const auto gated = [&](const std::string& then) {
    return In(0,
              "algorace gate HEAD^ --suite suite --threshold 5000 --build "
              "'c++ -O1 -no-pie suite.cc work.cc -o suite -lbenchmark -pthread" +
                  then + "' -- --benchmark_min_time=0.001");
  };
  EXPECT_THAT(gated(""), AllOf(HasSubstr("functions shuffled"), Not(HasSubstr("not randomised"))));
  EXPECT_THAT(gated(" && strip suite"), HasSubstr("not randomised"));
}

TEST_F(Builds, RunTheirOwnLibraryOrAreRefused) {
  In(0, "cp -r . ../installed && make -C ../installed shared");
  Set("kInOrder|kOtherwise", 200);
  EXPECT_THAT(Gated(1, "make shared", "LD_LIBRARY_PATH=.:$top/installed:$LD_LIBRARY_PATH"),
              HasSubstr(" 2.000 "));
  const std::string installed = "LD_LIBRARY_PATH=$top/installed:$LD_LIBRARY_PATH";
  const auto refusal =
      AllOf(HasSubstr("installed/libwork.so, and not its own"), HasSubstr("--allow-outside"));
  EXPECT_THAT(Gated(2, "make shared", installed), refusal);
  EXPECT_THAT(Gated(2, "make shared RPATH=-Wl,-rpath,$PWD",
                    "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$top/installed/libwork.so"),
              refusal);
  EXPECT_THAT(In(2, installed + " algorace gate HEAD^ --suite suite --build 'make shared'"),
              refusal);
  In(0, "make shared");
  EXPECT_THAT(In(2, installed + " algorace gate ../installed/suite suite"), refusal);
  may_pass_untimed = true;
  In(0, installed + " algorace gate ../installed/suite suite --allow-outside");
}

}  // namespace
}  // namespace algorace
