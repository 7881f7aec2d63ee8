// Links a build's suite again with its functions shuffled, by repeating the links that the wrapped
// compilers noted. That needs lld.
#pragma once

#include <filesystem>

#include "algorace/suite/suite.h"

namespace algorace {

// Sets the suite's `built_libraries` and `relink`. `tools` is the folder of the wrappers.
void NoteLinks(const std::filesystem::path& tools, Suite& suite);

}  // namespace algorace
