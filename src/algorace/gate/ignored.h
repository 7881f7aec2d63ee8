// Explains a failure that comes from a file that git ignores. Such a file is not copied into a
// side's folder, so it is missing there although the user sees it in the checkout.
//
//   const std::string advice = AdviseOnIgnoredFiles(head, "./tool data/big.bin");
#pragma once

#include <string>

#include "algorace/git/build.h"

namespace algorace {

// Returns advice on the ignored files that `text` names and the side lacks, or an empty string if
// there are none. `text` is a command, or the message of its failure. The build must have a record.
std::string AdviseOnIgnoredFiles(const Build& build, const std::string& text);

}  // namespace algorace
