// A side is made of the files that git knows, so one that git ignores is missing there, though the
// user sees it in the checkout.
#pragma once

#include <string>

#include "algorace/git/build.h"

namespace algorace {

// A sentence on such files that `text` names, or an empty string. `text` is a command, or the
// message of its failure.
std::string AdviseOnIgnoredFiles(const Build& build, const std::string& text);

}  // namespace algorace
