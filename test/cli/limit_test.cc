// `rank --growth` and `--at-most`, and growth over named quantities.
#include "shell.h"

namespace algorace {
namespace {

using ::testing::ContainsRegex;

class AtMost : public Shell {
 protected:
  void SetUp() override {
    if (!CanCount()) GTEST_SKIP() << "needs Valgrind";
  }
};

TEST_F(AtMost, JudgesEachFamilyOfASuiteAtItsOwnSizes) {
  const std::string said =
      Expect(1, "algorace rank " BIN_FOLDER "/growing_suite --at-most 'n log n' --out out");
  EXPECT_THAT(said,
              AllOf(StartsWith("Failed: the growth of Quadratic. Not known to be within n log n: "
                               "Brief. Within n log n: Linear."),
                    HasSubstr("Quadratic grows faster than n log n: n^2."),
                    HasSubstr("Brief was counted at 1 size, which is too few. Try "
                              "->RangeMultiplier(2)->Range(")));
  EXPECT_THAT(said, StartsWith(Expect(0, "algorace report out")));
  EXPECT_EQ(Expect(0, "algorace report out --format csv | cut -d, -f4,5,22 | grep ^64, | sort"),
            "64,Brief,unclear\n64,Linear,n\n64,Quadratic,n^2\n");
  EXPECT_THAT(ReadText(folder.path() / "out/note.md"),
              AllOf(HasSubstr("-growth.svg)"), Not(HasSubstr("pattern"))));
}

TEST_F(AtMost, SeesACommandsOrderBehindItsFixedCost) {
  // The fixed loop is six times the work at the largest size.
  Write("spin.cc", R"(#include <cstdlib>
    int main(int, char** argv) {
      for (long step = 100 * (100000 + std::atol(argv[1])); step > 0; --step) asm volatile("");
    })");
  EXPECT_THAT(Expect(0,
                     "${CXX:-c++} -O1 spin.cc -o spin && "
                     "algorace rank --at-most n --size 1K..16K --command './spin {size}'"),
              ContainsRegex("^Within n: .* [0-9]+ n instructions +16384 +[0-9,]+\n"));
}

TEST_F(AtMost, NeverPassesWhatItCannotTell) {
  EXPECT_THAT(Expect(3, "algorace rank --at-most n --size 1K --command '/bin/true {size}'"),
              HasSubstr("too few. Try --size "));
  Expect(3, "algorace rank --at-most n --size 1K..1M --budget 0.001 --command '/bin/true {size}'");
  EXPECT_THAT(Expect(2, "algorace rank --at-most 'O(m)' --command true"),
              HasSubstr("\"m\" is unknown"));
  Expect(2, "algorace rank --at-most '' --command true");
}

TEST_F(AtMost, HoldsARaceToFormulasOnEveryWorkload) {
  Write("race.cc", R"race(#include <algorace/race.h>
    #include <cstdlib>
    struct Graph { size_t vertices, edges; };
    size_t Spin(size_t steps) {
      for (size_t step = 0; step < steps; ++step) asm volatile("");
      return 0;
    }
    int main(int argc, char** argv) {
      algorace::Race race("walk", [](size_t size, algorace::Random&) { return Graph{size, 4 * size}; });
      race.Workload("dense", [](size_t size, algorace::Random&) { return Graph{size, size * size}; });
      race.SizeName("V").Quantity("E", [](const Graph& graph) { return graph.edges; });
      race.Add("lists", [](const Graph& graph) { return Spin(graph.vertices + graph.edges); })
          .Complexity(std::getenv("DECLARED"));
      race.Add("matrix", [](const Graph& graph) { return Spin(graph.vertices * graph.vertices); })
          .Complexity("O(V + E)");
      return race.SizeLimits(1, 1024).Sizes({16, 64}).Main(argc, argv);
    })race");
  const std::string said =
      Expect(1, "DECLARED='O(V + E)' algorace race race.cc --growth --full --out out");
  EXPECT_THAT(
      said,
      AllOf(StartsWith("Failed: the declared complexity of matrix."),
            HasSubstr("matrix grows faster than the V + E that it declares: V^2 on random, up to V "
                      "= 1024 and E = 4096."),
            ContainsRegex("random +lists +O\\(V \\+ E\\) +[0-9.]+ \\(V \\+ E\\) instructions"),
            ContainsRegex("dense +lists +O\\(V \\+ E\\) +[0-9.]+ \\(V \\+ E\\) instructions")));
  EXPECT_THAT(said, StartsWith(Expect(0, "algorace report out")));
  EXPECT_THAT(ReadText(folder.path() / "out/walk-dense-growth.svg"),
              AllOf(HasSubstr(">V<"), HasSubstr("instructions ÷ V")));
  EXPECT_THAT(
      Expect(2, "DECLARED='O(V + m)' algorace race race.cc --growth --cxx \"${CXX:-c++} -O0\""),
      HasSubstr("the name \"m\" is unknown; the known ones are: V, E"));
}

}  // namespace
}  // namespace algorace
