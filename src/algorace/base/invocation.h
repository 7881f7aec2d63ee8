// How algorace was started, from which follows the command that repeats any one failure.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace algorace {

struct Argument {
  std::string name;                    // Such as --size, or FILE for one that has only a place.
  std::optional<std::string> value{};  // A switch has none.
};

struct Invocation {
  // The same with `narrower` in place of their namesakes. One without a value is only taken out.
  Invocation With(const std::vector<Argument>& narrower) const;

  // For sh.
  std::string Line() const;

  std::vector<std::string> start{};  // The program and its command.
  std::vector<Argument> arguments{};
  std::vector<std::string> after_dashes{};
  std::string typed{};  // The whole command line for sh, with the flags that repeat no failure too.
};

}  // namespace algorace
