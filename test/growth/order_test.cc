#include "algorace/growth/order.h"
#include "algorace/growth/declared.h"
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
    EXPECT_TRUE(StaysWithin(sieve, ReadDeclared("O(n log log n)")->usual));
    EXPECT_FALSE(StaysWithin(sieve, {1}));
  }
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
    for (const std::string& text : texts)
      EXPECT_EQ(FormatOrder(ReadDeclared(text).value_or(Declared{{9}, {9}}).usual), order) << text;
  }
  for (const char* text : {"", "fast", "O()", "O(V + E)", "Θ(n + prizes)", "O(nk)", "Ω(n)", "O(n^)",
                           "O(n / log n)", "O(log)", "O(n2)"})
    EXPECT_FALSE(ReadDeclared(text)) << text;
}

TEST(Declaration, MayHaveAWorstCase) {
  for (const char* text :
       {"O(n log n) average, O(n²) worst case", "O(n^2) worst, O(n log n) average",
        "O(n^2) worst; O(n log n) expected", "worst: O(n^2), O(n log n)",
        "O(n log n) (O(n^2) worst)", "O(n log n) on average but O(n^2) at worst",
        "O(n) best, O(n^2) worst, O(n log n) average; 3n log n steps"}) {
    const Declared bounds = ReadDeclared(text).value_or(Declared());
    EXPECT_EQ(FormatOrder(bounds.usual) + ", " + FormatOrder(bounds.worst), "n log n, n^2") << text;
  }
  EXPECT_EQ(FormatOrder(ReadDeclared("O(n^2) worst; 5n steps")->usual), "n^2");
  EXPECT_FALSE(ReadDeclared("O(n^2) worst, O(E) average"));
  EXPECT_FALSE(ReadDeclared("O(n) average O(n^2) worst"));
}

TEST(Declaration, KeepsAllItsCasesApartFromItsSteps) {
  EXPECT_EQ(SplitSteps("O(n^2) worst; O(n) average").second, "");
  EXPECT_EQ(SplitSteps("O(n^2) worst; O(n) average; 5n steps").first, "O(n^2) worst; O(n) average");
}

TEST(Declaration, IsAnUpperBound) {
  const Series sort = Following([](double n) { return n * std::log2(n) + 99; });
  EXPECT_TRUE(Outgrows(sort, {1}));
  EXPECT_FALSE(Outgrows(sort, {1, 1}));
  EXPECT_FALSE(Outgrows(sort, {2}));
  const Series ragged =
      Following([](double n) { return n * n * (std::fmod(std::log2(n), 2) + 1); });
  EXPECT_FALSE(OrderOf(ragged));
  EXPECT_TRUE(Outgrows(ragged, {1, 1}));
  EXPECT_FALSE(Outgrows(ragged, {2}));
}

}  // namespace
}  // namespace algorace
