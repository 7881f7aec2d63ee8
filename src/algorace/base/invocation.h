// Records the command line that started algorace, so that a report can print a command that
// reproduces one failure.
//
//   const Invocation invocation = {{"algorace", "verify"}, {{"--size", "100"}}};
//   invocation.With({{"--size", "5"}}).Line();  // "algorace verify --size 5"
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace algorace {

struct Argument {
  std::string name;                    // Such as --size, or FILE for a positional argument.
  std::optional<std::string> value{};  // A switch has none.
};

struct Invocation {
  // Returns a copy in which `selectors` replaces the arguments of the same names. An element
  // without a value only removes them.
  Invocation With(const std::vector<Argument>& selectors) const;

  // The command line, quoted for sh.
  std::string Line() const;

  std::vector<std::string> start{};  // The program and its command.
  std::vector<Argument> arguments{};
  std::vector<std::string> after_dashes{};
  // The whole command line as it was typed, quoted for sh. Unlike Line(), it includes the flags
  // that are not needed to reproduce a failure.
  std::string typed{};
};

}  // namespace algorace
