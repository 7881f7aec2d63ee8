// A formula of complexity over named quantities, such as "O((V + E) log V)".
//
//   const Formula formula("O((V + E) log V)", {"V", "E"});
//   const double steps = formula.At({1024, 5000});  // 60240
//
// It may have sums, products with or without a sign, quotients, powers, factorials, log, lg, ln,
// sqrt, min, max and the inverse Ackermann function α. Logarithms are to base 2.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "algorace/algorace.h"
#include "algorace/growth/order.h"

namespace algorace {

// Thrown for a word of a formula that is neither a function nor one of the names.
struct UnknownName : Error {
  using Error::Error;
};

class Formula {
 public:
  // The first name is that of the size. If that is "n", then "N" stands for it too. Throws
  // UnknownName, or Error if the text is no formula.
  Formula(const std::string& text, const std::vector<std::string>& names);

  // Its value for one value of each name. That is at least 1.
  double At(std::span<const double> values) const;

  // Its order, if it depends on the size alone and an Order can express it. log log n counts as
  // log n, since counts cannot tell the two apart.
  std::optional<Order> OrderInSize() const;

  // A node of the syntax tree.
  struct Node {
    enum Kind {
      kNumber,
      kName,
      kSum,
      kDifference,
      kProduct,
      kQuotient,
      kPower,
      kLog,
      kFactorial,
      kMin,
      kMax
    };

    Kind kind = kNumber;
    double value = 0;  // The number, or the index of the name.
    std::vector<Node> operands{};
  };

 private:
  Node root_;
};

}  // namespace algorace
