// The flags that `gate` and `bisect` share.
//
//   GateOptions options;
//   arguments.Add("BASE", "", options.base, "The old revision");
//   options.Parse(arguments);
#pragma once

#include <optional>
#include <string>

#include "algorace/cli/arguments.h"
#include "algorace/cli/out_folder.h"
#include "algorace/gate/gate.h"

namespace algorace::cli {

struct GateOptions {
  // Declares all flags, and parses. The caller has declared the two sides.
  void Parse(Arguments& arguments);

  std::string base;
  std::optional<std::string> head;
  Recipe recipe;  // Without --build, it has no command.
  Suite suite;    // What all suites have in common.
  GateRules rules;
  bool allow_inconclusive = false;
  std::optional<OutFolder> out;  // Parse sets it.
  std::string format = "text";
  Invocation invocation;
};

}  // namespace algorace::cli
