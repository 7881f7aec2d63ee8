// A command ties its arguments to variables, and then parses:
//
//   uint64_t cases = 1;
//   arguments.Add("--cases", "COUNT", cases, "How many").AtLeast(1);
//   arguments.Parse();
//
// A list takes one value each time that its flag is given.
#pragma once

#include <cmath>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "algorace/base/invocation.h"
#include "algorace/measure/metrics.h"

namespace algorace::cli {

using Names = std::vector<std::string>;

// Throws Error if a flag has an empty value, or has one twice.
void RequireDistinct(const Names& values, const char* flag);

// Thrown by Parse in place of running the command.
struct HelpShown {};

struct Option {
  Option& Required() { return required = true, *this; }
  Option& AtLeast(double bound, double upper = INFINITY) {
    return least = bound, most = upper, *this;
  }
  Option& Excludes(Names others) { return excludes = std::move(others), *this; }
  Option& Needs(Names others) { return needs = std::move(others), *this; }
  Option& Unrepeated() { return repeated = false, *this; }  // By a command that repeats a failure.

  // These throw Error with what is wrong with the text.
  void Read(const std::string& text, std::string& value) const;
  void Read(const std::string& text, double& value) const;
  void Read(const std::string& text, uint64_t& value) const;
  void Read(const std::string& text, Metrics& value) const;
  void Read(const std::string& text, Names& values) const { values.push_back(text); }
  template <class T>
  void Read(const std::string& text, std::optional<T>& value) const {
    if (!text.empty() || std::is_arithmetic_v<T>) Read(text, value.emplace());
  }

  std::string name;
  std::string type;
  std::string help;
  std::function<void(const Option&, const std::string&)> take{};
  bool* flag = nullptr;
  bool many = false;
  bool required = false;
  bool repeated = true;
  double least = 0;
  double most = INFINITY;
  Names choices{};
  Names excludes{};
  Names needs{};
};

struct Arguments {
  template <class T>
  Option& Add(const char* name, const char* type, T& value, const std::string& help) {
    const auto take = [&value](const Option& option, const std::string& text) {
      option.Read(text, value);
    };
    return options.emplace_back(Option{name, type, help, take, nullptr, std::is_same_v<T, Names>});
  }

  Option& Flag(const char* name, bool& value, const char* help) {
    return options.emplace_back(Option{name, "", help, nullptr, &value});
  }

  // Those that several commands have.
  void Format(std::string& format, Names choices);
  void MemoryLimit(double& bytes);
  void Metric(Metrics& metrics);
  void Out(std::optional<std::string>& folder, const char* help);
  void Seed(uint64_t& seed);
  void Target(std::optional<std::string>& target);
  void Timeout(double& seconds);

  // Throws Error on a mistake. What follows -- goes to `after_dashes`, if that is given.
  Invocation Parse(Names* after_dashes = nullptr);

  // A flag's value, or an empty string, even if Parse has refused the command line.
  std::string Peek(const std::string& flag) const;

  Names start;  // The program and its command.
  Names words;  // What follows them.
  std::string purpose;
  std::string footer;
  std::vector<std::pair<std::string, std::string>> commands{};  // With their purposes, for --help.
  std::deque<Option> options{};
  // By flag, or "--". An option may set those of later ones.
  std::map<std::string, Names> defaults{};
};

}  // namespace algorace::cli
