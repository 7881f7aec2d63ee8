// How this library was built. CMake fills it in from build.cc.in.
#pragma once

#include "algorace/algorace.h"

namespace algorace {

extern const char* const kVersion;
extern const char* const kCommit;

// Relative to the folder of the `algorace` executable.
extern const char* const kHeaderFolder;
extern const char* const kLibraryFolder;

// The shared libraries that are built from preload.cc, shell_preload.cc and heap_counter.cc in
// src/.
extern const std::string_view kPreload;
extern const std::string_view kShellPreload;
extern const std::string_view kHeapCounter;

// The text of src/wrap_compiler.sh.
extern const std::string_view kCompilerWrapper;

detail::Toolchain LibraryToolchain();

}  // namespace algorace
