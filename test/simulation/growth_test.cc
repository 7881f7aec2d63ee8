// How often orders and blow-ups are wrong, when counts and times are noisy.
#include <iostream>

#include "algorace/check/blowup.h"
#include "algorace/check/repeats.h"
#include "algorace/growth/declared.h"
#include "model.h"

namespace algorace {
namespace {

// Counts vary with the input, by `deviation` of normal noise. Half of each is of the lower order.
void ExpectOrderRates(double deviation, double least_right, double most_wrong,
                      double most_accused) {
  constexpr int kRuns = 500;
  Model model(Noise::kNormal);
  for (const auto& [order, lower] : std::vector<std::pair<Order, Order>>{
           {{0}, {0}}, {{0, 1}, {0}}, {{1}, {0, 1}}, {{1, 1}, {1}}, {{1.5}, {1}}, {{2}, {1}}}) {
    double right = 0;
    double wrong = 0;
    double accused = 0;
    for (int run = 0; run < kRuns; ++run) {
      Series series;
      for (uint64_t size = 4; size <= 65536; size *= 2) {
        const auto n = static_cast<double>(size);
        const double middle = order.At(n) / order.At(1024) + lower.At(n) / lower.At(1024);
        series.sizes.push_back(size);
        series.amounts.push_back(1e6 * middle * model.LogNormal(deviation));
      }
      const std::optional<Order> found = OrderOf(series);
      right += found == order;
      wrong += found && found != order;
      accused += Outgrows(series, order);
    }
    std::cout << Spell(order) << ": right " << right / kRuns << ", wrong " << wrong / kRuns
              << ", accused " << accused / kRuns << "\n";
    EXPECT_GE(right / kRuns, least_right) << Spell(order);
    EXPECT_LE(wrong / kRuns, most_wrong) << Spell(order);
    EXPECT_LE(accused / kRuns, most_accused) << Spell(order);
  }
}

TEST(OrderRates, WithLittleNoise) { ExpectOrderRates(0.005, 0.99, 0.01, 0.01); }
TEST(OrderRates, WithSomeNoise) { ExpectOrderRates(0.02, 0.6, 0.03, 0.02); }
TEST(OrderRates, WithMuchNoise) { ExpectOrderRates(0.1, 0, 0.1, 0.03); }

using BlowupRates = Simulation;
INSTANTIATE_TEST_SUITE_P(Under, BlowupRates, kAllNoises, NameOfNoise);

TEST_P(BlowupRates, OfRememberedAnswers) {
  const auto found = [&](double factor) {
    double count = 0;
    for (int run = 0; run < 2000; ++run)
      count += RecallFactor([&] { return factor * model.Factor() / model.Factor(); }) > 0;
    return count / 2000;
  };
  EXPECT_LE(found(2.5), 0.01);
  EXPECT_GE(found(4), 0.97);
}

TEST_P(BlowupRates, NearTheThreshold) {
  const auto warned = [&](double factor) {
    double count = 0;
    for (int run = 0; run < 2000; ++run)
      count +=
          BlowupFactor([&] { return factor * model.Factor(); }, [&] { return model.Factor(); }) > 0;
    return count / 2000;
  };
  EXPECT_LE(warned(8), 0.01);
  EXPECT_GE(warned(13), 0.97);
}

}  // namespace
}  // namespace algorace
