// Runs the real executables through the shell, in a folder of the test's own.
#pragma once

#include <cstdlib>
#include <string>

#include "absl/strings/match.h"
#include "algorace/base/quote.h"
#include "algorace/os/files.h"
#include "algorace/os/process.h"
#include "support.h"

namespace algorace {

class Shell : public ::testing::Test {
 protected:
  Outcome Sh(const std::string& script) const {
    return algorace::Run(
        {.arguments = {"/bin/sh", "-c",
                       "cd " + ShellWord(folder.path().string()) + " || exit; " + script},
         .timeout = 300});
  }

  // Runs a script that has to exit with `status`, and returns its output, then its errors.
  std::string Expect(int status, const std::string& script) const {
    const Outcome outcome = Sh(script);
    EXPECT_EQ(Summary({outcome.failure.kind, outcome.failure.amount}),
              "exited with status " + std::to_string(status))
        << script << "\n"
        << outcome.output << outcome.errors;
    // A test of timing whose sides are the same bytes could not fail.
    EXPECT_TRUE(may_pass_untimed || !absl::StrContains(outcome.output, "so nothing was timed"))
        << script;
    return outcome.output + outcome.errors;
  }

  void Write(const std::string& name, const std::string& text) const {
    WriteFile(folder.path() / name, text);
  }

  bool CanCount() const {
#ifdef ALGORACE_SANITIZED
    return false;
#else
    return !Sh("valgrind --version").failure;
#endif
  }

  static void SetUpTestSuite() {
    setenv("PATH", (BIN_FOLDER ":" + std::string(std::getenv("PATH"))).c_str(), 1);
  }

  TemporaryFolder folder;
  bool may_pass_untimed = false;
};

}  // namespace algorace
