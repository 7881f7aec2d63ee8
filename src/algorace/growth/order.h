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
  std::string example{};  // A small input.
};

// The lowest order that fits together with its lower terms. None, rather than a guess.
std::optional<Order> OrderOf(const Series& series);

// The power of the size that leads from one point to a later one.
double Slope(const Series& series, size_t from, size_t to);

}  // namespace algorace
