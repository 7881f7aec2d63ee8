// Matches POSIX regular expressions, and selects benchmarks by name as Google Benchmark does.
//
//   Pattern("size ([0-9]+)").Capture("size 16");  // "16"
//   Filter("-Slow").Selects("BM_Fast");           // True.
#pragma once

#include <regex.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace algorace {

// A POSIX extended regular expression, the dialect of --benchmark_filter.
class Pattern {
 public:
  // Throws Error if the expression is malformed.
  explicit Pattern(const std::string& expression);

  bool FoundIn(const std::string& text) const;

  // Returns the text of the first group, or the whole match if no first group took part. Returns
  // nothing if the pattern is not found.
  std::optional<std::string> Capture(const std::string& text) const;

  // The part of `text` that each group took, from the first group on, or nothing if the pattern is
  // not found. A group that took no part is empty.
  std::vector<std::string_view> Groups(const std::string& text) const;
  size_t group_count() const { return compiled_->re_nsub; }

  // An expression that matches `text` and nothing else.
  static std::string Exactly(std::string_view text);

  const std::string& expression() const { return expression_; }

 private:
  std::string expression_;
  std::shared_ptr<regex_t> compiled_;
};

// A value of --benchmark_filter: a leading minus negates it, and "all" or nothing selects all.
class Filter {
 public:
  explicit Filter(const std::string& filter)
      : negated_(filter.starts_with('-')),
        pattern_(filter == "all" ? "" : filter.substr(negated_ ? 1 : 0)) {}

  bool Selects(const std::string& name) const { return pattern_.FoundIn(name) != negated_; }

  // For a row that a command prints: a match in either text counts.
  bool Selects(const std::string& name, const std::string& command) const {
    return (pattern_.FoundIn(name) || pattern_.FoundIn(command)) != negated_;
  }

 private:
  bool negated_;
  Pattern pattern_;
};

}  // namespace algorace
