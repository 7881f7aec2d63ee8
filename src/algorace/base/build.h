// How this library was built. CMake fills it in from build.cc.in.
#pragma once

#include "algorace/algorace.h"

namespace algorace {

extern const char* const kVersion;
extern const char* const kCommit;

// Relative to the folder of the `algorace` executable.
extern const char* const kHeaderFolder;
extern const char* const kLibraryFolder;

// The shared libraries that are built from src/preload.cc and src/heap_counter.cc.
extern const std::string_view kPreload;
extern const std::string_view kHeapCounter;

detail::Toolchain LibraryToolchain();

}  // namespace algorace
