// Finds the order of growth that a series of counts follows, by least-squares fits of candidate
// orders.
//
//   const Series series = {"random", {64, 128, 256, 512, 1024}, instructions};
//   const std::string order = FormatOrder(OrderOf(series));  // Such as "n log n", or "unclear".
#pragma once

#include <cmath>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace algorace {

// The order n^power * (log n)^logs.
struct Order {
  double At(double size) const { return std::pow(size, power) * std::pow(std::log2(size), logs); }
  std::partial_ordering operator<=>(const Order&) const = default;

  double power = 0;
  int logs = 0;
};

inline constexpr Order kExponential = {INFINITY};

// Returns text such as "1", "n log^2 n", "n^1.58" or "exponential", and "unclear" for nullopt.
std::string FormatOrder(const std::optional<Order>& order, const std::string& size_name = "n");

// This many instructions or bytes are added to each count before it is fitted or judged, so that
// small differences between small counts do not matter.
inline constexpr double kCountSlack = 30;

// The cost of one call at each size of one workload, in instructions or in bytes.
struct Series {
  // The size at this index, and then each quantity.
  std::vector<double> ValuesAt(size_t index) const;

  std::string workload{};
  std::vector<uint64_t> sizes{};  // Ascending.
  std::vector<double> amounts{};
  std::string example{};  // The start of an input of the largest size.
  // For each of the problem's named quantities, its mean over the inputs of each size.
  std::vector<std::vector<double>> quantities{};
};

// The lowest order that fits, together with its lower-order terms. Returns nullopt rather than
// guess.
std::optional<Order> OrderOf(const Series& series);

// Like OrderOf, but it also answers where less than a logarithmic factor is in doubt, giving n log
// n or n for counts that follow n log log n. That is close enough to compare two series, or to
// check one against a bound.
std::optional<Order> NearestOrder(const Series& series);

// Whether the slope is still moving, so that larger sizes may well show a higher order.
bool MayStillRise(const Series& series);

// The slope on a log-log plot between two points of the series, given by their indices. It is k for
// counts that follow n^k.
double Slope(const Series& series, size_t from, size_t to);

}  // namespace algorace
