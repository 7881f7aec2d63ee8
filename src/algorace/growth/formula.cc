#include "algorace/growth/formula.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "algorace/base/quote.h"

namespace algorace {
namespace {

using Node = Formula::Node;

// Gives each sign one spelling.
std::string WithPlainSigns(const std::string& text) {
  // clang-format off
  return absl::StrReplaceAll(
      text, {{"²", "^2 "}, {"³", "^3 "}, {"ⁿ", "^n "}, {"**", "^"}, {"·", "*"}, {"×", "*"}, {"−", "-"},
             {"\\cdot", "*"}, {"\\times", "*"}, {"\\", " "}, {"{", "("}, {"}", ")"}, {"√", " sqrt "},
             {"₀", ""}, {"₁", ""}, {"₂", ""}, {"α", " alpha "}, {"Θ", " theta "}, {"θ", " theta "}, {"~", " "}});
  // clang-format on
}

// The operands are parsed before the node is initialised. g++ 12 destroys some objects twice if an
// exception leaves a nested initialiser list.
Node Joined(Node::Kind kind, const Node& left, const Node& right) {
  return {kind, 0, {left, right}};
}

// A recursive-descent parser. Each function reads the construct that it is named after.
class Parser {
 public:
  Parser(const std::string& text, const std::vector<std::string>& names)
      : text_(WithPlainSigns(text)), rest_(text_), names_(names) {}

  Node Whole() {
    constexpr size_t kMostBytes = 1000;  // This bounds the depth of the recursion.
    if (text_.size() > kMostBytes) Refuse();
    Node root = Sum();
    if (!AtEnd()) Refuse();
    return root;
  }

 private:
  Node Sum() {
    Node sum = Product();
    for (bool adds = false; (adds = Take("+")) || Take("-");)
      sum = Joined(adds ? Node::kSum : Node::kDifference, sum, Product());
    return sum;
  }

  Node Product() {
    Node product = Power();
    while (!AtEnd() && !absl::StrContains("+-),", rest_[0]) && !(in_bars_ && rest_[0] == '|')) {
      const bool divides = Take("/");
      // Without a sign, "n2" may be a power, and "O(n) O(n^2)" is two bounds.
      const bool attached = IsDigitNext() && text_[text_.size() - rest_.size() - 1] != ' ';
      if (!divides && !Take("*") && (attached || TakeBigO())) Refuse();
      product = Joined(divides ? Node::kQuotient : Node::kProduct, product, Power());
    }
    return product;
  }

  Node Power() {
    const Node base = Primary();
    if (Take("!")) return {Node::kFactorial, 0, {base}};
    return Take("^") ? Joined(Node::kPower, base, Power()) : base;
  }

  Node Primary() {
    if (TakeBigO() || Take("(")) return Closed(Sum(), ")");
    if (Take("|")) {  // As in |V|.
      in_bars_ = true;
      Node count = Closed(Sum(), "|");
      in_bars_ = false;
      return count;
    }
    if (IsDigitNext()) {
      Node number;
      const char* end =
          std::from_chars(rest_.begin(), rest_.end(), number.value, std::chars_format::fixed).ptr;
      rest_.remove_prefix(static_cast<size_t>(end - rest_.begin()));
      return number;
    }
    // The longest word wins, so that a quantity may be called "l" or "logs".
    const auto [index, length] = LongestName();
    for (const absl::string_view word :
         {"log_10", "log10", "log_2", "log2", "log", "lg", "ln", "sqrt", "alpha", "min", "max"}) {
      if (word.size() > length && Take(word)) return Function(word);
    }
    if (length == 0) RefuseWord();
    rest_.remove_prefix(length);
    return {Node::kName, static_cast<double>(index)};
  }

  Node Function(absl::string_view name) {
    if (name == "min" || name == "max") {
      if (!Take("(")) Refuse();
      Node extreme = Sum();
      while (Take(",")) extreme = Joined(name == "min" ? Node::kMin : Node::kMax, extreme, Sum());
      return Closed(extreme, ")");
    }
    const Node exponent = Take("^") ? Primary() : Node{Node::kNumber, 1};  // As in log^2 n.
    const Node argument = Take("(") ? Closed(Sum(), ")") : Power();
    if (name == "alpha") return {Node::kNumber, 1};  // It is at most 4 for any size that there is.
    const Node value = name == "sqrt" ? Joined(Node::kPower, argument, {Node::kNumber, 0.5})
                                      : Node{Node::kLog, 0, {argument}};
    return Joined(Node::kPower, value, exponent);
  }

  // The index and length of the longest name that comes next. The length is 0 if none does.
  std::pair<size_t, size_t> LongestName() const {
    std::pair<size_t, size_t> longest = {0, names_[0] == "n" && rest_.starts_with('N') ? 1 : 0};
    for (size_t i = 0; i < names_.size(); ++i) {
      if (rest_.starts_with(names_[i]) && names_[i].size() >= longest.second)
        longest = {i, names_[i].size()};
    }
    return longest;
  }

  Node Closed(const Node& node, absl::string_view sign) {
    if (!Take(sign)) Refuse();
    return node;
  }

  bool TakeBigO() {
    const std::string_view before = rest_;
    if ((Take("theta") || Take("big-o") || Take("o")) && Take("(")) return true;
    rest_ = before;
    return false;
  }

  // These three skip spaces first.
  bool AtEnd() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    return rest_.empty();
  }
  bool IsDigitNext() {
    return !AtEnd() && absl::ascii_isdigit(static_cast<unsigned char>(rest_[0]));
  }
  bool Take(absl::string_view word) {
    if (AtEnd() || !absl::StartsWithIgnoreCase({rest_.data(), rest_.size()}, word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  [[noreturn]] void Refuse() const {
    throw Error("it cannot be read as an order in " + absl::StrJoin(names_, ", ") + ", such as O(" +
                names_[0] + " log " + names_[0] + ")");
  }

  [[noreturn]] void RefuseWord() const {
    const auto in_word = [](unsigned char c) { return absl::ascii_isalpha(c) || c == '_'; };
    const std::string word(rest_.begin(), std::ranges::find_if_not(rest_, in_word));
    if (word.empty()) Refuse();
    throw UnknownName("the name " + Quote(word) +
                      " is unknown; the known ones are: " + absl::StrJoin(names_, ", "));
  }

  std::string text_;
  std::string_view rest_;
  const std::vector<std::string>& names_;
  bool in_bars_ = false;
};

double ValueOf(const Node& node, std::span<const double> values) {
  if (node.kind == Node::kNumber) return node.value;
  if (node.kind == Node::kName) return values[static_cast<size_t>(node.value)];
  const double left = ValueOf(node.operands.front(), values);
  if (node.kind == Node::kLog) return std::log2(std::max(left, 2.0));
  if (node.kind == Node::kFactorial) return std::tgamma(left + 1);
  const double right = ValueOf(node.operands.back(), values);
  switch (node.kind) {
    case Node::kSum:
      return left + right;
    case Node::kDifference:
      return left - right;
    case Node::kProduct:
      return left * right;
    case Node::kQuotient:
      return left / right;
    case Node::kPower:
      return std::pow(left, right);
    default:
      return node.kind == Node::kMin ? std::min(left, right) : std::max(left, right);
  }
}

bool HasName(const Node& node) {
  return node.kind == Node::kName || std::ranges::any_of(node.operands, HasName);
}

std::optional<Order> OrderOfPower(Order base, const Node& exponent, Order of_exponent) {
  constexpr double kMostLogs = 100;
  // An exponent such as log n makes another power of n, or less than an exponential.
  if (HasName(exponent)) return of_exponent.power >= 1 ? std::optional(kExponential) : std::nullopt;
  const double times = ValueOf(exponent, {});
  if (!(times > 0 && base.logs * times < kMostLogs)) return std::nullopt;
  return Order{base.power * times, static_cast<int>(std::ceil(base.logs * times))};
}

std::optional<Order> OrderOfNode(const Node& node) {
  if (!HasName(node)) return Order{};
  if (node.kind == Node::kName) return node.value == 0 ? std::optional(Order{1}) : std::nullopt;
  const std::optional<Order> left = OrderOfNode(node.operands.front());
  const std::optional<Order> right =
      node.operands.size() == 1 ? left : OrderOfNode(node.operands[1]);
  if (!left || !right) return std::nullopt;
  const Order higher = std::max(*left, *right);
  switch (node.kind) {
    case Node::kSum:
    case Node::kMax:
      return higher;
    case Node::kDifference:
      return left > right ? left : std::nullopt;
    case Node::kProduct:
      if (higher == kExponential) return higher;
      return Order{left->power + right->power, left->logs + right->logs};
    case Node::kQuotient:
      return right == Order{} ? left : std::nullopt;
    case Node::kPower:
      if (left == kExponential) return left;
      return OrderOfPower(*left, node.operands[1], *right);
    case Node::kLog:
      return left == kExponential ? std::nullopt : std::optional(Order{0, 1});
    case Node::kFactorial:
      return left->power >= 1 ? std::optional(kExponential) : std::nullopt;
    default:  // Which operand of a minimum is less may change among the sizes that are counted.
      return std::nullopt;
  }
}

}  // namespace

Formula::Formula(const std::string& text, const std::vector<std::string>& names)
    : root_(Parser(text, names).Whole()) {}

double Formula::At(std::span<const double> values) const {
  return std::fmax(ValueOf(root_, values), 1);
}

std::optional<Order> Formula::OrderInSize() const { return OrderOfNode(root_); }

}  // namespace algorace
