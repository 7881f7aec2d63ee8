// How often orders and blow-ups are wrong, when counts and times are noisy.
#include <iostream>
#include <numeric>

#include "algorace/check/blowup.h"
#include "algorace/check/repeats.h"
#include "algorace/growth/declared.h"
#include "model.h"

namespace algorace {
namespace {

// Counts vary with the input, by `deviation` of normal noise. Half of each is of the lower order.
// Returns the share of right answers for each order.
std::vector<double> RightShares(double deviation, double most_wrong, double most_accused) {
  std::vector<double> shares;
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
    std::cout << FormatOrder(order) << ": right " << right / kRuns << ", wrong " << wrong / kRuns
              << ", accused " << accused / kRuns << "\n";
    shares.push_back(right / kRuns);
    EXPECT_LE(wrong / kRuns, most_wrong) << FormatOrder(order);
    EXPECT_LE(accused / kRuns, most_accused) << FormatOrder(order);
  }
  return shares;
}

TEST(OrderRates, WithLittleNoise) {
  EXPECT_GE(std::ranges::min(RightShares(0.005, 0.01, 0.01)), 0.99);
}
TEST(OrderRates, WithSomeNoise) { EXPECT_GE(std::ranges::min(RightShares(0.02, 0.03, 0.02)), 0.6); }

// Nearly all are unclear then, so the right ones are counted over all orders together.
TEST(OrderRates, WithMuchNoise) {
  const std::vector<double> shares = RightShares(0.1, 0.1, 0.03);
  EXPECT_GE(std::reduce(shares.begin(), shares.end()) / static_cast<double>(shares.size()), 0.05);
}

using BlowupRates = Simulation;
INSTANTIATE_TEST_SUITE_P(Under, BlowupRates, kAllNoises, NameOfNoise);

TEST_P(BlowupRates, OfRememberedAnswers) {
  const auto found = [&](double factor) {
    double count = 0;
    for (int run = 0; run < 2000; ++run)
      count += CachingSpeedup([&] { return factor * model.Factor() / model.Factor(); }) > 0;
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
