// Orders of growth, and which of them some counts follow.
#pragma once

#include <cmath>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace algorace {

// n^power log^logs n.
struct Order {
  double At(double size) const { return std::pow(size, power) * std::pow(std::log2(size), logs); }
  std::partial_ordering operator<=>(const Order&) const = default;

  double power = 0;
  int logs = 0;
};

inline constexpr Order kExponential = {INFINITY};

// Such as "1", "n log^2 n", "n^1.58" or "exponential", and for none, "unclear".
std::string Spell(const std::optional<Order>& order);

// What one call takes on one workload, in instructions or in bytes.
struct Series {
  std::string workload{};
  std::vector<uint64_t> sizes{};  // Ascending.
  std::vector<double> amounts{};
  std::string example{};  // The start of an input of the largest size.
};

// The lowest order that fits together with its lower terms. None, rather than a guess.
std::optional<Order> OrderOf(const Series& series);

// The same, but it also names the nearest order where less than a logarithm is in doubt: n log n or
// n for counts that follow n log log n. That is close enough to compare two series, or to hold one
// to a bound.
std::optional<Order> NearestOrder(const Series& series);

// Whether the slope is still moving, so that larger sizes may well show a higher order.
bool MayStillRise(const Series& series);

// The power of the size that leads from one point to a later one.
double Slope(const Series& series, size_t from, size_t to);

}  // namespace algorace
