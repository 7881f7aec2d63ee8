#include "algorace/growth/order.h"
#include "algorace/growth/whole_runs.h"
#include "support.h"

namespace algorace {
namespace {

Series Following(double (*amount)(double n), uint64_t top = 65536) {
  Series series;
  for (uint64_t size = 1; size <= top; size += size < 32 ? (size + 3) / 4 : size) {
    series.sizes.push_back(size = size > 24 ? std::bit_ceil(size) : size);
    series.amounts.push_back(amount(static_cast<double>(size)));
  }
  return series;
}

std::string Found(double (*amount)(double n), uint64_t top = 65536) {
  return FormatOrder(OrderOf(Following(amount, top)));
}

// The declared orders of the usual and the worst case.
std::pair<std::string, std::string> OrdersIn(const std::string& text) {
  const Declared declared = ReadDeclared(text, {"n"});
  return {FormatOrder(declared.usual.formula.OrderInSize()),
          FormatOrder(declared.worst.formula.OrderInSize())};
}

Bound BoundOf(const std::string& text, const std::vector<std::string>& names = {"n"}) {
  return ReadDeclared(text, names).usual;
}

TEST(Order, IsFoundBesideItsLowerTerms) {
  EXPECT_EQ(Found([](double) { return 0.0; }), "1");
  EXPECT_EQ(Found([](double n) { return 20 + 9 * std::log2(n); }), "log n");
  EXPECT_EQ(Found([](double n) { return 90 + 7 * std::sqrt(n); }), "n^0.5");
  EXPECT_EQ(Found([](double n) { return 9000 + 3 * n; }), "n");
  EXPECT_EQ(Found([](double n) { return n * (300 + 10 * std::log2(n)); }), "n log n");
  EXPECT_EQ(Found([](double n) { return n * std::log2(n) * (std::log2(n) + 1); }), "n log^2 n");
  EXPECT_EQ(Found([](double n) { return n * (5 + std::sqrt(n)); }), "n^1.5");
  EXPECT_EQ(Found([](double n) { return n * (900 + n / 10); }, 8192), "n^2");
  EXPECT_EQ(Found([](double n) { return n * (15 * std::log2(n) + n / 200); }, 32768), "n^2");
  EXPECT_EQ(Found([](double n) { return 16 * n * n * std::log2(n) + 900; }, 256), "n^2 log n");
  EXPECT_EQ(Found([](double n) { return n * n * (3 + std::log2(n)); }, 1024), "n^2 log n");
  EXPECT_EQ(Found([](double n) { return n * (n - 1) * (n - 2) + 50; }, 512), "n^3");
  EXPECT_EQ(Found([](double n) { return 40 + std::pow(1.6, n); }, 32), "exponential");
}

TEST(Order, MayBeAnyOtherPower) {
  EXPECT_EQ(Found([](double n) { return 90 * std::pow(n, 1.58) - 40 * n; }), "n^1.58");
  EXPECT_EQ(Found([](double n) { return 9 * std::pow(n, 2.807) - 4 * n * n; }, 512), "n^2.81");
  EXPECT_EQ(Found([](double n) { return std::pow(n, 4) + 500; }, 512), "n^4");
}

TEST(Order, TrustsTheLargeSizes) {
  EXPECT_EQ(Found([](double n) { return n * (n < 2000 ? 30 : 20); }), "n");
}

TEST(Order, IsUnclearRatherThanAGuess) {
  EXPECT_EQ(Found([](double n) { return n * (n < 60000 ? 10 : 400); }), "unclear");
  EXPECT_EQ(Found([](double n) { return n * (std::fmod(std::log2(n), 2) + 1); }), "unclear");
  EXPECT_EQ(Found([](double n) { return n; }, 6), "unclear");
  EXPECT_EQ(FormatOrder(OrderOf({})), "unclear");
}

// Instructions per item, at doubling sizes up to `top`.
Series PerItem(uint64_t top, std::vector<double> counts) {
  Series series;
  for (uint64_t size = top >> (counts.size() - 1); size <= top; size *= 2) {
    series.amounts.push_back(counts[series.sizes.size()] * static_cast<double>(size));
    series.sizes.push_back(size);
  }
  return series;
}

// These are the counts of `text = text + letter`, whose wide copies hide its order at first.
TEST(Order, WaitsUntilTheSlopeHasSettled) {
  std::vector<double> counts = {260, 342, 393, 426, 482, 645, 953, 1266, 1702, 2491};
  EXPECT_EQ(FormatOrder(OrderOf(PerItem(16384, counts))), "unclear");
  EXPECT_TRUE(MayStillRise(PerItem(16384, counts)));
  counts.insert(counts.end(), {4046, 7130});
  EXPECT_EQ(FormatOrder(OrderOf(PerItem(65536, counts))), "n^2");
  EXPECT_FALSE(MayStillRise(Following([](double n) { return n * (5 + std::sqrt(n)); })));
}

// Those of the sieve of Eratosthenes, on bytes and on bits.
TEST(Order, TakesLogLogForNeitherALogarithmNorAConstant) {
  for (const Series& sieve :
       {PerItem(65536, {15.65, 15.75, 15.97, 16.47, 16.65, 16.89, 17.15, 17.42, 17.67}),
        PerItem(1 << 20, {13.17, 13.28, 13.47, 13.69, 13.91, 14.13, 14.35, 14.57, 14.78, 14.98}),
        PerItem(65536, {34.32, 35.75, 37.15, 38.50, 39.86, 41.17, 42.44, 43.57, 44.67})}) {
    EXPECT_EQ(FormatOrder(OrderOf(sieve)), "unclear");
    EXPECT_EQ(JudgeGrowth(sieve, BoundOf("O(n log log n)")), Compliance::kWithin);
    EXPECT_NE(JudgeGrowth(sieve, Order{1}), Compliance::kWithin);
  }
}

// Those of push_back, whose reallocations weigh less and less.
TEST(Order, HasNoLogarithmIfTheCountPerItemFalls) {
  const std::string order =
      FormatOrder(OrderOf(PerItem(65536, {24.1, 19.9, 16.9, 14.6, 13.2, 12.5, 12.6, 13.0})));
  EXPECT_THAT(order, ::testing::AnyOf("n", "unclear"));
}

TEST(Declaration, IsReadInItsUsualSpellings) {
  const std::map<std::string, std::vector<std::string>> spellings = {
      {"1", {"O(1)", "constant", "Θ(1) amortized"}},
      {"log n", {"Θ(log N); 10 log₁₀ N steps", "O(lg n)", "O(log₂ n)", "O(log2(n))", "O(log_2 n)"}},
      {"n^0.5", {"O(sqrt(n))", "O(√n)", "O(n^(1/2))", "O(n^0.5)"}},
      {"n", {"Θ(n); 5n steps", "linear", "n", "O(2n + log n)", "O(1) space, O(n) time"}},
      {"n log n",
       {"O(n log n)", "O(N log N)", "O(nlogn)", "O(n*log(n))", "O(n·ln n)", "n lg n",
        "\\Theta(n \\log n)", "O(n log log n)", "O(n log n) on average", "linearithmic"}},
      {"n log^2 n", {"O(n log² n)", "O(n log^2 n)", "O(n (log n)^2)"}},
      {"n^1.5", {"O(n√n)", "O(n sqrt n)", "O(n^(3/2))"}},
      {"n^2", {"Θ(n²)", "O(n^2)", "O(n**2)", "O(n*n)", "Quadratic", "O(n^{2})", "O(n² + n)"}},
      {"exponential", {"O(2^n)", "O(2ⁿ)", "O(n!)", "O(n^2 2^n)", "O(1.62^n)"}}};
  for (const auto& [order, texts] : spellings) {
    for (const std::string& text : texts) EXPECT_EQ(OrdersIn(text).first, order) << text;
  }
  for (const char* text : {"", "fast", "O()", "O(V + E)", "Θ(n + prizes)", "O(nk)", "Ω(n)", "O(n^)",
                           "O(log)", "O(n2)", "O((n)", "O(min(n))x"})
    EXPECT_FALSE(TryDeclared(text, {"n"})) << text;
}

TEST(Declaration, MayHaveAWorstCase) {
  for (const char* text :
       {"O(n log n) average, O(n²) worst case", "O(n^2) worst, O(n log n) average",
        "O(n^2) worst; O(n log n) expected", "worst: O(n^2), O(n log n)",
        "O(n log n) (O(n^2) worst)", "O(n log n) on average but O(n^2) at worst",
        "O(n log n) (average), O(n^2) worst-case",
        "O(n) best, O(n^2) worst, O(n log n) average; 3n log n steps"}) {
    EXPECT_THAT(OrdersIn(text), ::testing::Pair("n log n", "n^2")) << text;
  }
  EXPECT_EQ(OrdersIn("O(n^2) worst; 5n steps").first, "n^2");
  EXPECT_FALSE(TryDeclared("O(n^2) worst, O(E) average", {"n"}));
  EXPECT_FALSE(TryDeclared("O(n) average O(n^2) worst", {"n"}));
}

TEST(Declaration, KeepsAllItsCasesApartFromItsSteps) {
  EXPECT_EQ(SplitSteps("O(n^2) worst; O(n) average").second, "");
  EXPECT_EQ(SplitSteps("O(n^2) worst; O(n) average; 5n steps").first, "O(n^2) worst; O(n) average");
}

TEST(Declaration, IsAnUpperBound) {
  const Series sort = Following([](double n) { return n * std::log2(n) + 99; });
  EXPECT_EQ(JudgeGrowth(sort, Order{1}), Compliance::kBeyond);
  EXPECT_EQ(JudgeGrowth(sort, Order{1, 1}), Compliance::kWithin);
  EXPECT_EQ(JudgeGrowth(sort, Order{2}), Compliance::kWithin);
  const Series ragged =
      Following([](double n) { return n * n * (std::fmod(std::log2(n), 2) + 1); });
  EXPECT_FALSE(OrderOf(ragged));
  EXPECT_EQ(JudgeGrowth(ragged, Order{1, 1}), Compliance::kBeyond);
  EXPECT_NE(JudgeGrowth(ragged, Order{2}), Compliance::kBeyond);
}

TEST(Formula, IsWorkedOutOverNamedQuantities) {
  const std::vector<double> values = {16, 100, 3};
  for (const auto& [text, value] : std::map<std::string, double>{{"O((V + E) log V)", 464},
                                                                 {"O(VE)", 1600},
                                                                 {"O(V·E²)", 160000},
                                                                 {"Θ(|V| + |E|)", 116},
                                                                 {"O(E + V log V)", 164},
                                                                 {"O(E log V + V)", 416},
                                                                 {"O(E √V)", 400},
                                                                 {"O(E α(V))", 100},
                                                                 {"O(min(V^2, E) len)", 300},
                                                                 {"O(E / log V)", 25},
                                                                 {"O(V^2 2^len)", 2048},
                                                                 {"O(E log^2 V) expected", 1600},
                                                                 {"O(log(V)^2)", 16},
                                                                 {"O(len!)", 6},
                                                                 {"O(V (E - len))", 1552},
                                                                 {"quadratic", 256}})
    EXPECT_NEAR(BoundOf(text, {"V", "E", "len"}).formula.At(values), value, 1e-6) << text;
  EXPECT_EQ(BoundOf("O(nm)", {"n", "m"}).formula.At({values.data(), 2}), 1600);
  EXPECT_EQ(BoundOf("O(V^2)", {"V", "E"}).formula.OrderInSize(), Order{2});
  EXPECT_FALSE(BoundOf("O(n / log n)").formula.OrderInSize());
}

TEST(Formula, NamesAnUnknownNameWithTheKnownOnes) {
  EXPECT_THAT(
      [] {
        BoundOf("O(V + n)", {"V", "E"});
      },
      ::testing::ThrowsMessage<UnknownName>(
          HasSubstr("\"n\" is unknown; the known ones are: V, E")));
  EXPECT_THROW(BoundOf("O(" + std::string(100000, '(')), Error);
}

// Counts at doubling sizes, as of a command.
Series WholeRuns(uint64_t least, uint64_t most, double (*amount)(double n)) {
  Series series;
  for (uint64_t size = least; size <= most; size *= 2) {
    series.sizes.push_back(size);
    series.amounts.push_back(amount(static_cast<double>(size)));
  }
  return series;
}

TEST(FixedCost, HidesNoOrder) {
  const auto found = [](double (*amount)(double n)) {
    return FormatOrder(OrderOf(WithoutFixedCost(WholeRuns(64, 65536, amount), 100).series));
  };
  EXPECT_EQ(found([](double) { return 1e9; }), "1");
  EXPECT_EQ(found([](double n) { return 1e9 + 5000 * std::log2(n); }), "log n");
  EXPECT_EQ(found([](double n) { return 1e9 + 50 * n; }), "n");
  EXPECT_EQ(found([](double n) { return 1e9 + 20 * n * std::log2(n); }), "n log n");
  EXPECT_EQ(found([](double n) { return 1e9 + 50 * n + n * n / 1000; }), "n^2");
}

TEST(Limit, IsNotPassedByAFaintLogarithm) {
  const Series tree = WholeRuns(256, 65536, [](double n) { return n * (2000 + 9 * std::log2(n)); });
  EXPECT_EQ(JudgeGrowth(tree, Order{1}), Compliance::kUnclear);
  EXPECT_EQ(JudgeGrowth(tree, Order{1, 1}), Compliance::kWithin);
}

TEST(Limit, IsPassedOnGoogleBenchmarksUsualRange) {
  Series sum = {.sizes = {8, 64, 512, 4096, 8192}};
  for (const uint64_t size : sum.sizes) sum.amounts.push_back(5 * static_cast<double>(size) + 11);
  EXPECT_EQ(JudgeLimit(WithoutFixedCost(sum, 0), BoundOf("n")).compliance, Compliance::kWithin);
}

TEST(Formula, ThatDividesByZeroAllowsNothing) {
  Series series = WholeRuns(256, 65536, [](double n) { return n * n; });
  series.quantities = {std::vector<double>(series.sizes.size(), 0)};
  EXPECT_EQ(JudgeGrowth(series, BoundOf("O(n / k)", {"n", "k"})), Compliance::kUnclear);
}

TEST(Limit, SaysWhySizesWillNotDoAndWhichWould) {
  const auto judged = [](const Series& counts, double noise, const std::string& limit) {
    return JudgeLimit(WithoutFixedCost(counts, noise), BoundOf(limit));
  };
  const auto linear = [](double n) { return 1e8 + 50 * n; };
  EXPECT_EQ(judged(WholeRuns(1024, 8192, linear), 1, "n").obstacle, LimitVerdict::kTooFewSizes);
  EXPECT_EQ(judged(WholeRuns(1, 64, linear), 0, "n").obstacle, LimitVerdict::kTooSmallSizes);
  const LimitVerdict hidden = judged(WholeRuns(64, 2048, linear), 1e4, "n");
  EXPECT_EQ(hidden.obstacle, LimitVerdict::kFixedCost);
  EXPECT_EQ(judged(WholeRuns(hidden.least, hidden.most, linear), 1e4, "n").compliance,
            Compliance::kWithin);

  const Series flat = WholeRuns(1024, 1 << 20, [](double) { return 1e8; });
  EXPECT_EQ(judged(flat, 1e4, "n").compliance, Compliance::kWithin);
  EXPECT_EQ(judged(flat, 1e4, "1").compliance, Compliance::kUnclear);
  EXPECT_EQ(judged(flat, 0, "1").compliance, Compliance::kWithin);
  const auto emerging = [](double n) { return 1e8 + 50 * n + n * n / 40000; };
  EXPECT_NE(judged(WholeRuns(64, 65536, emerging), 1, "n").compliance, Compliance::kWithin);
  EXPECT_EQ(judged(WholeRuns(2048, 1 << 19, emerging), 1, "n").compliance, Compliance::kBeyond);
}

}  // namespace
}  // namespace algorace
