// Runs `algorace gate` on two scripted suites.
#pragma once

#include <string>

#include "shell.h"

namespace algorace {

class Gate : public Shell {
 protected:
  // `base` and `head` are arguments for scripted_suite. The two scripts never have the same bytes.
  virtual void Script(const std::string& base, const std::string& head) const {
    Write("base", "#!/bin/sh\n# BASE\nexec scripted_suite " + base + " \"$@\"\n");
    Write("head", "#!/bin/sh\n# HEAD\nexec scripted_suite " + head + " \"$@\"\n");
    Expect(0, "chmod +x base head");
  }

  std::string Live(int status, const std::string& base, const std::string& head,
                   const std::string& flags = "") const {
    Script(base, head);
    return Expect(status, "algorace gate base head --explain 0 " + flags);
  }
};

}  // namespace algorace
