// How often orders and blow-ups are wrong, when counts and times are noisy.
#include <iostream>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "algorace/check/blowup.h"
#include "algorace/check/repeats.h"
#include "algorace/growth/whole_runs.h"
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
      accused += JudgeGrowth(series, order) == Compliance::kBeyond;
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

struct BoundRates {
  double within = 0;
  double beyond = 0;
};

// `judge` makes up a series with noise, and judges it.
BoundRates RatesOf(const std::string& name, const std::function<Compliance(Model&)>& judge) {
  constexpr int kRuns = 300;
  Model model(Noise::kNormal);
  BoundRates rates;
  for (int run = 0; run < kRuns; ++run) {
    const Compliance compliance = judge(model);
    rates.within += compliance == Compliance::kWithin ? 1.0 / kRuns : 0;
    rates.beyond += compliance == Compliance::kBeyond ? 1.0 / kRuns : 0;
  }
  std::cout << name << ": within " << rates.within << ", beyond " << rates.beyond << "\n";
  return rates;
}

// A command from 1K to 1M, whose fixed cost varies by 0.02% and is over half the work at the
// largest size. That work is linear, but for a part of a higher order, and varies with the input.
BoundRates LimitRates(Order higher, double share, double deviation) {
  constexpr double kTop = 1 << 20;
  const Bound limit = ReadDeclared("n", {"n"}).usual;
  return RatesOf(
      absl::StrCat(share, " of ", FormatOrder(higher), " with noise ", deviation),
      [&](Model& model) {
        const auto count = [&](double n) {
          const double work = (1 - share) * n / kTop + share * higher.At(n) / higher.At(kTop);
          return 3e8 * model.LogNormal(0.0002) + 5e8 * work * model.LogNormal(deviation);
        };
        Series series;
        for (uint64_t size = 1024; size <= 1 << 20; size *= 2) {
          series.sizes.push_back(size);
          series.amounts.push_back(count(static_cast<double>(size)));
        }
        const double noise = std::max(2 * std::abs(count(1024) - series.amounts[0]), 3e4);
        return JudgeLimit(WithoutFixedCost(series, noise), limit).compliance;
      });
}

TEST(LimitRates, OfACommandWithALargeFixedCost) {
  for (const double deviation : {0.002, 0.02}) {
    const bool quiet = deviation < 0.01;
    const BoundRates linear = LimitRates({1}, 0, deviation);
    EXPECT_GE(linear.within, quiet ? 0.99 : 0.4);
    EXPECT_LE(linear.beyond, 0.005);
    for (const auto& [higher, share] : {std::pair(Order{1, 1}, 0.5), {Order{2}, 0.2}}) {
      const BoundRates rates = LimitRates(higher, share, deviation);
      EXPECT_LE(rates.within, 0.005);
      EXPECT_GE(rates.beyond, quiet ? 0.8 : 0.15);
    }
  }
}

// Graphs of up to 65536 vertices, with 4 edges for each or with V^1.5 in all.
BoundRates FormulaRates(const std::string& truth, const std::string& declared, bool dense,
                        double deviation) {
  const std::vector<std::string> names = {"V", "E"};
  const Formula work(truth, names);
  const Bound bound = ReadDeclared(declared, names).usual;
  return RatesOf(
      absl::StrCat(truth, " as ", declared, dense ? ", dense, " : ", sparse, ", deviation),
      [&](Model& model) {
        Series series = {.quantities = {{}}};
        for (uint64_t size = 4; size <= 65536; size *= 2) {
          const auto vertices = static_cast<double>(size);
          series.sizes.push_back(size);
          series.quantities[0].push_back(dense ? std::pow(vertices, 1.5) : 4 * vertices);
          series.amounts.push_back(work.At(series.ValuesAt(series.amounts.size())) *
                                   model.LogNormal(deviation));
        }
        return JudgeGrowth(series, bound);
      });
}

TEST(FormulaRates, OnSparseAndDenseGraphs) {
  const std::string heap = "20E + 10V log V + 300";
  for (const double deviation : {0.005, 0.02}) {
    const bool quiet = deviation < 0.01;
    for (const BoundRates& kept : {FormulaRates("9V + 20E + 300", "V + E", false, deviation),
                                   FormulaRates(heap, "(V + E) log V", false, deviation),
                                   FormulaRates(heap, "(V + E) log V", true, deviation),
                                   FormulaRates(heap, "VE", true, deviation)}) {
      EXPECT_GE(kept.within, quiet ? 0.99 : 0.6);
      EXPECT_LE(kept.beyond, 0.005);
    }
    for (const BoundRates& broken : {FormulaRates(heap, "V + E", false, deviation),
                                     FormulaRates("V^2 + 20E", "V + E", true, deviation),
                                     FormulaRates("20E + E log V", "V + E", true, deviation)}) {
      EXPECT_LE(broken.within, 0.005);
      EXPECT_GE(broken.beyond, quiet ? 0.99 : 0.6);
    }
  }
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
