// Bisection over a real history of 32 commits, whose times come from the model.
#include "algorace/gate/bisect.h"
#include "algorace/gate/gate.h"
#include "algorace/git/history.h"
#include "algorace/os/files.h"
#include "model.h"

namespace algorace {
namespace {

class BisectionRates : public Simulation {
 protected:
  static constexpr int kRuns = 100;

  void SetUp() override {
    git.Ask({"init", "--quiet"});
    for (int i = 0; i < 32; ++i) {
      git.Ask({"-c", "user.name=t", "-c", "user.email=t", "commit", "--allow-empty",
               "--no-gpg-sign", "-m", "next"});
    }
    line = git.List({"rev-list", "--reverse", "HEAD"});
  }

  // Plants a step, and counts how often it is named, and how often another commit is.
  std::pair<int, int> Named(double step) {
    std::pair<int, int> named;
    for (size_t run = 0; run < kRuns; ++run) {
      const auto guilty = line.begin() + static_cast<ptrdiff_t>(1 + run % 31);
      const auto gate = [&](const std::string& base, const std::string& head,
                            const GateRules& rules) {
        const auto truth = [&](size_t side, const Round&) {
          return std::ranges::find(line, side == kBase ? base : head) < guilty ? 1 : step;
        };
        GateResult result = GateSubjects({{{"a"}, model.Of(truth)}}, 1, rules);
        result.base_commit = {base};
        result.head_commit = {head};
        return result;
      };
      const GateResult result = Bisect(git, line[0], line.back(), {.explain_seconds = 0}, gate);
      if (result.bisection->named)
        ++(result.head_commit->id == *guilty ? named.first : named.second);
    }
    std::cout << "named it " << named.first << ", another " << named.second << "\n";
    return named;
  }

  TemporaryFolder folder;
  Git git = {folder.path() / ".git", folder.path()};
  std::vector<std::string> line;
};
INSTANTIATE_TEST_SUITE_P(Under, BisectionRates, kAllNoises, NameOfNoise);

TEST_P(BisectionRates, NameNoCommitForAStepUnderTheThreshold) {
  for (const double step : {1.0, 1.029}) {
    const auto [right, wrong] = Named(step);
    EXPECT_LE(right + wrong, 1) << step;
  }
}

TEST_P(BisectionRates, NameNoOtherCommitForAStepJustOverIt) { EXPECT_LE(Named(1.04).second, 1); }

TEST_P(BisectionRates, NameAStepWellOverIt) {
  const auto [right, wrong] = Named(1.10);
  EXPECT_GE(right, 95);
  EXPECT_LE(wrong, 1);
}

}  // namespace
}  // namespace algorace
