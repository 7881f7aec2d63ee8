// The error rates of docs/measuring.md, at the default threshold of 3%.
#include <iostream>

#include "algorace/decide/timing.h"
#include "algorace/gate/gate.h"
#include "model.h"

namespace algorace {
namespace {

// Shares of the runs.
struct Rates {
  double passed = 0;
  double failed = 0;
  double inconclusive = 0;
};

// Each run has one benchmark, which gets 1 / `benchmarks` of the chance of a false alarm.
Rates Gated(const SharedSubject& subject, int runs, size_t benchmarks = 1,
            const GateRules& rules = {.explain_seconds = 0}, Layouts* layouts = nullptr) {
  const std::vector<NamedSubject> subjects(static_cast<size_t>(runs), {{"a"}, subject});
  Rates rates;
  for (const Finding& finding : GateSubjects(subjects, benchmarks, rules, layouts).findings) {
    const int status = ExitStatus(finding);
    ++(status == 0 ? rates.passed : status == 1 ? rates.failed : rates.inconclusive);
  }
  rates = {rates.passed / runs, rates.failed / runs, rates.inconclusive / runs};
  std::cout << "passed " << rates.passed << ", failed " << rates.failed << ", inconclusive "
            << rates.inconclusive << "\n";
  return rates;
}

Model::Truth Slower(double in_short, double in_plain) {
  return [=](size_t side, const Round& round) {
    return side == kBase ? 1 : round.seconds < kFullLengthSeconds ? in_short : in_plain;
  };
}

Model::Truth Slower(double ratio) { return Slower(ratio, ratio); }

using GateRates = Simulation;
INSTANTIATE_TEST_SUITE_P(Under, GateRates, kAllNoises, NameOfNoise);

TEST_P(GateRates, WithNoEffect) {
  const Rates rates = Gated(model.Of(Slower(1)), 2000);
  EXPECT_LE(rates.failed, 0.01);
  EXPECT_GE(rates.passed, tame ? 0.99 : 0.97);
}

TEST_P(GateRates, AreSharedByAllBenchmarks) {
  EXPECT_LE(20 * Gated(model.Of(Slower(1.025)), 500, 20).failed, 0.01);
}

TEST_P(GateRates, JustUnderTheThreshold) {
  EXPECT_LE(Gated(model.Of(Slower(1.029)), 500).failed, 0.01);
}

TEST_P(GateRates, JustOverTheThreshold) {
  EXPECT_LE(Gated(model.Of(Slower(1.031)), 500).passed, 0.02);
}

TEST_P(GateRates, NearTheBoundOfAnAcceptance) {
  const GateRules rules = {.accepted = {Acceptance::Read("a up to 15%")}, .explain_seconds = 0};
  EXPECT_LE(Gated(model.Of(Slower(1.149)), 200, 1, rules).failed, 0.01);
  EXPECT_LE(Gated(model.Of(Slower(1.151)), 200, 1, rules).passed, 0.02);
  EXPECT_GE(Gated(model.Of(Slower(1.10)), 200, 1, rules).passed, 0.95);
}

TEST_P(GateRates, AtFivePercent) {
  const Rates rates = Gated(model.Of(Slower(1.05)), 500);
  EXPECT_LE(rates.passed, 0.01);
  EXPECT_GE(rates.failed, tame ? 0.99 : 0.9);
}

TEST_P(GateRates, WellOverTheThreshold) {
  EXPECT_GE(Gated(model.Of(Slower(1.10)), 1000).failed, 0.99);
}

TEST_P(GateRates, WhenOnlyPlainRunsAreSlower) {
  EXPECT_LT(Gated(model.Of(Slower(1, 1.05)), 2000).passed, 0.05);
}

TEST_P(GateRates, WhenOnlyShortRunsAreSlower) {
  EXPECT_LT(Gated(model.Of(Slower(1.05, 1)), 500).failed, 0.05);
}

// Short runs have the usual noise, and full-length ones a sixth of it.
TEST_P(GateRates, WhenFullLengthRunsAreQuiet) {
  constexpr int kRuns = 300;
  Model quiet(Noise::kNormal, 0.005);
  double full_length_pairs = 0;
  const auto gated = [&](double in_short, double in_full_length) {
    const auto take = [&, noisy = model.Of(Slower(in_short)),
                       calm = quiet.Of(Slower(in_full_length))](const Round& round) {
      full_length_pairs += round.stage == Stage::kFullLength ? 1 : 0;
      return (round.stage == Stage::kFullLength ? calm : noisy)->Take(round);
    };
    return Gated(SubjectFrom(take), kRuns);
  };
  EXPECT_GE(gated(1, 1).passed, tame ? 0.99 : 0.97);
  std::cout << "full-length pairs " << full_length_pairs / kRuns << "\n";
  EXPECT_LE(full_length_pairs / kRuns, 3);
  EXPECT_LE(gated(1, 1.05).passed, 0.01);
  EXPECT_LT(gated(1.05, 1).failed, 0.05);
}

TEST(GateRatesOfAMinority, ThatIsSlower) {
  const auto passed = [](double deviation, double share, double factor) {
    Model model(Noise::kNormal, deviation);
    const auto truth = [&](size_t side, const Round&) {
      return side == kHead && model.Chance(share) ? factor : 1;
    };
    return Gated(model.Of(truth), 1000).passed;
  };
  EXPECT_LE(passed(0.005, 0.25, 1.1), 0.05);
  EXPECT_LE(passed(0.01, 0.25, 1.1), 0.05);
  EXPECT_LE(passed(0.03, 0.25, 1.1), 0.6);
  EXPECT_LE(passed(0.03, 0.25, 1.2), 0.05);
  EXPECT_LE(passed(0.03, 0.25, 10), 0.01);
  EXPECT_LE(passed(0.03, 0.1, 10), 0.2);
}

// As built, HEAD is `built` times BASE. Over all layouts it is `ratio` times, and each is 5% off.
// A side's luck on a link stays the same however often it is timed there, so a gate that used a
// link twice would be too sure of itself.
TEST_P(GateRates, OverShuffledLinks) {
  const auto gated = [&](double built, double ratio, int runs = 500) {
    CountedLayouts links;
    const auto truth = [&, link = size_t{0}, luck = std::array{1.0, built}](size_t side,
                                                                            const Round&) mutable {
      if (std::exchange(link, links.current) != links.current)
        luck = {model.LogNormal(0.05), ratio * model.LogNormal(0.05)};
      return luck[side];
    };
    return Gated(model.Of(truth), runs, 1, {.explain_seconds = 0}, &links);
  };
  const Rates moved = gated(1.10, 1);
  EXPECT_LE(moved.failed, 0.02);
  EXPECT_GE(moved.passed, tame ? 0.95 : 0.7);
  EXPECT_LE(gated(1.10, 1.029, 200).failed, 0.01);
  EXPECT_LE(gated(1, 1.031, 200).passed, 0.02);
  EXPECT_LE(gated(1.05, 1.05).passed, 0.02);
  EXPECT_LE(gated(1.10, 1.05).passed, 0.02);
  EXPECT_LE(gated(1, 1.085, 200).passed, 0.01);
  EXPECT_GE(gated(1.10, 1.10).failed, 0.98);
}

// The CPU time does not change, and the real time has noise of its own.
TEST_P(GateRates, OfABenchmarkThatWaits) {
  const auto gated = [&](double ratio) {
    const auto take = [&, by_cpu = model.Of(Slower(1))](const Round& round) {
      Samples samples = by_cpu->Take(round);
      for (auto& [side, sample] : samples)
        sample.amounts[Metric::kRealTime] = 2 * (side == kHead ? ratio : 1) * model.Factor();
      return samples;
    };
    return Gated(SubjectFrom(take), 300);
  };
  EXPECT_GE(gated(1).passed, tame ? 0.98 : 0.94);
  EXPECT_LE(gated(1.029).failed, 0.01);
  EXPECT_LE(gated(1.031).passed, 0.02);
  EXPECT_GE(gated(1.10).failed, 0.99);
}

TEST_P(GateRates, WhenOnlyRunsAfterOthersAreSlower) {
  const auto gated = [&](double ratio) {
    const auto truth = [=](size_t side, const Round& round) {
      return side == kHead && round.stage == Stage::kWholeSuite ? ratio : 1;
    };
    return Gated(model.Of(truth), 500);
  };
  EXPECT_LE(gated(1.029).failed, 0.01);
  EXPECT_LE(gated(1.5).passed, tame ? 0.01 : 0.03);
}

TEST_P(GateRates, OfCountsThatVary) {
  const GateRules rules = {.metrics = {.time = false, .instructions = true}, .explain_seconds = 0};
  const auto gated = [&](double ratio) {
    return Gated(model.Of(Slower(ratio), Metric::kInstructions), 5000, 1, rules);
  };
  EXPECT_LE(gated(1.029).failed, 0.01);
  EXPECT_LE(gated(1.031).passed, 0.04);
  EXPECT_GE(gated(2).failed, 0.95);
}

TEST_P(GateRates, OfRecordings) {
  const auto share = [&](double ratio, int status) {
    double count = 0;
    for (int run = 0; run < 500; ++run) {
      std::array<Recorded, 2> sides = {Recorded{.aggregates_only = false},
                                       Recorded{.aggregates_only = false}};
      for (size_t i = 0; i < 40; ++i)
        sides[i % 2].cpu_times.push_back(model.Factor() * (i % 2 == kHead ? ratio : 1));
      for (Recorded& side : sides) side.real_times = side.cpu_times;
      count += ExitStatus(GateRecordings({{}, {{"a", sides[0]}}}, {{}, {{"a", sides[1]}}}, {})) ==
               status;
    }
    return count / 500;
  };
  EXPECT_LE(share(1.029, 1), 0.01);
  EXPECT_LE(share(1.031, 0), 0.02);
  EXPECT_GE(share(1.5, 1), 0.99);
}

}  // namespace
}  // namespace algorace
