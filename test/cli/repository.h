// A git repository in the folder `repo`, whose suite claims the times that its file `times` holds.
#pragma once

#include <string>

#include "shell.h"

namespace algorace {

class Repository : public Shell {
 protected:
  void SetUp() override {
    may_pass_untimed = true;  // These tests are of what gets built and run, not of false alarms.
    Write(
        "gitconfig",
        "[user]\nname = t\nemail = t\n[protocol]\nallow = always\n[init]\ndefaultBranch = main\n");
    Write("setup", R"sh(
      export top="$PWD" CCACHE_DIR="$PWD/ccache" GIT_CONFIG_GLOBAL="$PWD/gitconfig"
      build='echo "$PWD" >>"$top/builds" && . ./build.sh'
      commit() { git add -A && git commit -q --allow-empty -m "$1"; }
      claim() { echo "$1" >times && commit "${2:-$1}"; }
      gate() { algorace gate --explain 0 --build "$build" --suite out/suite "$@"; }
      bisect() { algorace bisect --explain 0 --build "$build" --suite out/suite "$@"; }
      builds() { wc -l <"$top/builds"; }
      mkdir -p repo && cd repo
    )sh");
    In(0,
       "git init -q && echo out >.gitignore && echo 'mkdir out && cp suite out' >build.sh && "
       "cp " TEST_FOLDER
       "/fixtures/claiming_suite.sh suite && claim 'a=10 b=10' First && git tag first");
  }

  std::string In(int status, const std::string& script) const {
    return Expect(status, ". ./setup; " + script);
  }
};

}  // namespace algorace
