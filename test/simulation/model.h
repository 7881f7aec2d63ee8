// A subject that draws from a seeded model of noise, so that a decision takes no time to repeat.
#pragma once

#include <cmath>
#include <functional>
#include <memory>
#include <numbers>
#include <string>

#include "algorace/measure/rounds.h"
#include "algorace/random.h"
#include "support.h"

namespace algorace {

enum class Noise { kNormal, kHeavyTailed, kDrifting, kTwoMode };

class Model {
 public:
  // What a side would take without noise.
  using Truth = std::function<double(size_t side, const Round&)>;

  // `deviation` is that of the ratio of two samples, outliers and drift aside.
  explicit Model(Noise noise, double deviation = 0.03) : noise_(noise), deviation_(deviation) {}

  SharedSubject Of(Truth truth, Metric metric = Metric::kTime) {
    return SubjectFrom([this, truth = std::move(truth), metric](const Round& round) {
      Samples samples;
      for (const size_t side : round.order) {
        const double amount = truth(side, round) * Factor();
        samples[side].amounts = {{Metric::kTime, amount}, {Metric::kIterations, 1e9}};
        samples[side].amounts[metric] = amount;
      }
      return samples;
    });
  }

  bool Chance(double probability) { return Uniform() < probability; }

  double Factor() {
    const double scale = deviation_ / std::numbers::sqrt2;
    switch (noise_) {
      case Noise::kHeavyTailed:  // Student's t with two degrees of freedom, so without a variance.
        return std::exp(scale *
                        std::clamp(Normal() / std::sqrt(-std::log(Uniform())), -99.0, 99.0));
      case Noise::kDrifting:  // The machine wanders by a tenth, and moves within a round too.
        drift_ = 0.99 * drift_ + 0.014 * Normal();
        return std::exp(drift_ + scale * Normal());
      case Noise::kTwoMode:  // A quarter of all processes, of any side, are 15% slower.
        return std::exp(scale * Normal()) * (Chance(0.25) ? 1.15 : 1);
      case Noise::kNormal:
        break;
    }
    return std::exp(scale * Normal());
  }

  double LogNormal(double deviation) { return std::exp(deviation * Normal()); }

 private:
  double Uniform() { return (static_cast<double>(random_() >> 11) + 0.5) * 0x1p-53; }

  double Normal() {
    const double radius = std::sqrt(-2 * std::log(Uniform()));
    return radius * std::cos(2 * std::numbers::pi * Uniform());
  }

  Noise noise_;
  double deviation_;
  Random random_{1};
  double drift_ = 0;
};

// Runs each test under every kind of noise.
class Simulation : public ::testing::TestWithParam<Noise> {
 protected:
  Model model{GetParam()};
  bool tame = GetParam() == Noise::kNormal || GetParam() == Noise::kDrifting;
};

inline const auto kAllNoises =
    ::testing::Values(Noise::kNormal, Noise::kHeavyTailed, Noise::kDrifting, Noise::kTwoMode);

inline std::string NameOfNoise(const ::testing::TestParamInfo<Noise>& info) {
  return std::array{"Normal", "HeavyTailed", "Drifting", "TwoMode"}[info.index];
}

}  // namespace algorace
