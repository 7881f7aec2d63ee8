#include <complex>
#include <filesystem>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <unordered_map>
#include <unordered_set>
#include <valarray>
#include <variant>

#include "algorace/detail/values.h"
#include "support.h"

namespace algorace {
namespace {

using detail::Show;

struct Plain {
  std::vector<int> keys;
  std::string name;
  double weight;
};

struct Derived : Plain {
  int more;
};

struct WithArray {
  int cells[2];
  int count;
};

struct WithUnion {
  int kind;
  union {
    int whole;
    float real;
  };
};

class Hidden {
  [[maybe_unused]] int secret_ = 0;
};

struct Streamed {
  friend std::ostream& operator<<(std::ostream& out, const Streamed& self) {
    return out << "#" << self.id;
  }
  int id;
};

// A range whose == knows of more than its elements.
struct Route : std::vector<int> {
  bool operator==(const Route& other) const { return cost == other.cost; }
  int cost;
};

enum class Colour : uint8_t { kRed = 3 };

template <class T>
std::string Mismatch(const T& expected, const T& got, detail::Tolerance tolerance = {}) {
  detail::Mismatch mismatch;
  if (!detail::Compare(expected, got, tolerance, mismatch)) return "same";
  return mismatch.path + " " + mismatch.expected + " " + mismatch.got;
}

TEST(Show, PrintsValuesAsPeopleWriteThem) {
  EXPECT_EQ(Show(std::tuple(-429, int8_t{-5}, ~uint64_t{0}, true, 'x', Colour::kRed), 400),
            R"({-429, -5, 18446744073709551615, true, "x", 3})");
  EXPECT_EQ(Show(std::vector{0.1, -1e300, 1.0 / 3}, 99), "[0.1, -1e+300, 0.3333333333333333]");
  EXPECT_EQ(Show(0.1F, 99), "0.1");
  EXPECT_EQ(Show(std::map<std::string, std::list<bool>>{{"a\n\x1B", {}}, {"b", {false}}}, 99),
            R"([{"a\n\x1b", []}, {"b", [false]}])");
  EXPECT_EQ(Show(std::vector<std::optional<int>>{1, {}}, 99), "[1, none]");
  EXPECT_EQ(Show(std::vector<bool>{true}, 99), "[true]");
  EXPECT_EQ(Show(Plain{{-1}, "n", 0.5}, 99), R"({[-1], "n", 0.5})");
  EXPECT_EQ(Show(std::pair(Streamed{7}, std::filesystem::path("p")), 99), R"({#7, "p"})");
}

TEST(Show, NamesWhatItCannotLookInside) {
  EXPECT_EQ(Show(Hidden{}, 99), "<algorace::Hidden>");
  EXPECT_EQ(Show(Derived{}, 99), "<algorace::Derived>");
  EXPECT_EQ(Show(WithArray{}, 99), "<algorace::WithArray>");
  EXPECT_EQ(Show(WithUnion{}, 99), "<algorace::WithUnion>");
}

TEST(Show, CutsEveryPartToItsRoom) {
  const std::string text = Show(Plain{std::vector(100000, 7), std::string(100000, 'x'), -2}, 60);
  EXPECT_EQ(
      text,
      R"({[7, 7, 7, 7, 7, 7, 7, 7, 7, 7, ... 99990 more], "xxxxxxxxxxxxxxxxxxxxxxxxxxxx...", -2})");
}

TEST(Compare, FindsWhereAnswersFirstPart) {
  using Grid = std::vector<std::vector<int>>;
  EXPECT_EQ(Mismatch(Grid{{1}, {2, -3}}, Grid{{1}, {2, 4}}), "[1][1] -3 4");
  EXPECT_EQ(Mismatch(Grid{{1}}, Grid{{1, 2}}), "[0].size() 1 2");
  EXPECT_EQ(Mismatch(std::vector<Plain>{{{}, "a", 1}}, {{{}, "b", 1}}), R"([0][1] "a" "b")");
  EXPECT_EQ(Mismatch(std::optional(1), {}), " 1 none");
  EXPECT_EQ(Mismatch(std::unordered_set{1, 2, 3}, {3, 2, 1}), "same");
  EXPECT_EQ(Mismatch(std::make_unique<int>(1), std::make_unique<int>(1)), "same");
  EXPECT_EQ(Mismatch(std::valarray{1, 2}, {1, 3}), "[1] 2 3");
  EXPECT_EQ(Mismatch(std::variant<int, std::string>(1), {"a"}), R"( 1 "a")");
  EXPECT_THAT(ErrorOf([] { Mismatch(std::variant<Hidden>(), {}); }),
              HasSubstr("cannot be compared"));
  EXPECT_NE(Mismatch(Route{{1}, 1}, Route{{1}, 2}), "same");
  EXPECT_THAT(ErrorOf([] { Mismatch(std::vector<Hidden>(1), std::vector<Hidden>(1)); }),
              HasSubstr("give algorace::Hidden an operator=="));
}

TEST(Compare, GivesTheToleranceToFloatingPointNumbersAlone) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(Mismatch(std::vector{1000.0, kNan, kInfinity}, {1000.5, kNan, kInfinity}, {1e-3}),
            "same");
  EXPECT_EQ(Mismatch(std::complex(1000.0, 0.0), {1000, 0.5}, {1e-3}), "same");
  EXPECT_EQ(Mismatch(std::complex(1000.0, 0.0), {1000, 2}, {1e-3}), " {1000, 0} {1000, 2}");
  using Table = std::unordered_map<int, double>;
  EXPECT_EQ(Mismatch(Table{{1, 1000}}, {{1, 1000.5}}, {1e-3}), "same");
  EXPECT_NE(Mismatch(Table{{1, 1000}}, {{1, 1000}, {2, 0}}, {1e-3}), "same");
  EXPECT_NE(Mismatch(Table{{1, 1000}}, {{1, 1002}}, {1e-3}), "same");
  EXPECT_EQ(Mismatch(1000.0, 1002.0, {1e-3}), " 1000 1002");
  EXPECT_EQ(Mismatch(1.0, 1.0 + 0x1p-52), " 1 1.0000000000000002");
  EXPECT_EQ(Mismatch(1.0, kInfinity, {0.5}), " 1 inf");
  EXPECT_EQ(Mismatch(1.0, kNan, {0.5, 9}), " 1 nan");
  EXPECT_EQ(Mismatch(0.0, 1e-20, {1e-3}), " 0 1e-20");
  EXPECT_EQ(Mismatch(0.0, 1e-20, {1e-3, 1e-12}), "same");
  EXPECT_EQ(Mismatch(std::pair(1000.0, 100000), {1000.5, 100001}, {1e-3}), "[1] 100000 100001");
}

}  // namespace
}  // namespace algorace
