// A command's CLI11 parser, with our own reading of numbers and the flags that several commands
// share. A command ties its arguments to variables, and then parses:
//
//   uint64_t cases = 1;
//   arguments.Add("--cases", "COUNT", cases, "How many", {.least = 1})->required();
//   arguments.Parse();
//
// A list takes one value each time that its flag is given.
#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <type_traits>
#include <vector>

#include "CLI/CLI.hpp"
#include "algorace/base/invocation.h"
#include "algorace/measure/metrics.h"
#include "algorace/os/pattern.h"

namespace algorace::cli {

using Names = std::vector<std::string>;

// Throws Error if a flag has an empty value, or has one twice.
void RequireDistinct(const Names& values, const char* flag);

// Thrown by Parse in place of running the command.
struct HelpShown {};

// The values that a number may have.
struct Allowed {
  double least = 0;
  double most = INFINITY;
};

inline constexpr Allowed kSeconds = {.least = 0.001};

// CLI11's own numbers follow the locale, and it would take -1 as 2^64 - 1 and 010 as 8. These throw
// Error with what is wrong with the text.
void Read(const std::string& text, Allowed allowed, double& value);
void Read(const std::string& text, Allowed allowed, uint64_t& value);
inline void Read(const std::string& text, Allowed /*allowed*/, std::string& value) { value = text; }

// An empty text leaves an optional text unset, as from an empty variable in a script.
template <class T>
void Read(const std::string& text, Allowed allowed, std::optional<T>& value) {
  if (!text.empty() || std::is_arithmetic_v<T>) Read(text, allowed, value.emplace());
}

class Arguments : public CLI::App {
 public:
  // `start` is the program and its command, and `words` are what follows them.
  Arguments(Names start, Names words, const std::string& purpose, const std::string& last_line);

  template <class T>
  CLI::Option* Add(const std::string& flag, const std::string& type, T& value,
                   const std::string& about, Allowed allowed = {}) {
    return AddReader(flag, type, about, /*many=*/false,
                     [&value, allowed](const std::string& text) { Read(text, allowed, value); });
  }
  CLI::Option* Add(const std::string& flag, const std::string& type, Names& values,
                   const std::string& about);

  // `read` gets each value, and throws Error if that is unfit.
  CLI::Option* AddReader(const std::string& flag, const std::string& type, const std::string& about,
                         bool many, std::function<void(const std::string&)> read);

  // Leaves the option out of the commands that repeat a failure.
  CLI::Option* Unrepeated(CLI::Option* option);

  // Gives an option values from a settings file, unless the command line has some. It has to have
  // been added after the option that reads that file.
  void SetDefault(CLI::Option* option, const Names& values);

  // The flags that several commands have.
  void Format(std::string& format, const Names& choices);
  void MemoryLimit(double& bytes);
  void Metric(Metrics& metrics);
  void Out(std::optional<std::string>& folder, const char* about);
  void Reading(std::string& way, std::vector<Pattern>& higher_is_better);
  void Seed(uint64_t& seed);
  void Target(std::optional<std::string>& target);
  void Timeout(double& seconds);
  void Why(bool& why);

  // Throws Error on a mistake. What follows -- goes to `after_dashes`, if that is given.
  Invocation Parse(Names* after_dashes = nullptr);

  Names default_after_dashes;  // From a settings file.

 private:
  Names start_;
  Names words_;
  std::set<const CLI::Option*> unrepeated_;
  std::set<std::string> configured_;  // The flags whose values come from a settings file.
};

}  // namespace algorace::cli
