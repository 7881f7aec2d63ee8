// Links a build's programs again with their functions shuffled, by repeating the links that the
// wrapped compilers noted. That needs lld.
#pragma once

#include <filesystem>

#include "algorace/revision/build.h"

namespace algorace {

// Tells the build where its libraries went, and how to relink. `tools` is the folder of the
// wrappers.
void NoteLinks(const std::filesystem::path& tools, Build& build);

}  // namespace algorace
