// Describes how this library was built, and holds the helper files that are embedded in it. CMake
// generates the definitions from build.cc.in.
//
//   Print(absl::StrFormat("algorace %s, built with %s\n", kVersion, LibraryToolchain().compiler));
#pragma once

#include "algorace/algorace.h"

namespace algorace {

extern const char* const kVersion;
extern const char* const kCommit;

// Where the headers and libraries are installed, relative to the folder of the executable.
extern const char* const kHeaderFolder;
extern const char* const kLibraryFolder;

// The bytes of the shared libraries that are built from preload.cc, shell_preload.cc,
// heap_counter.cc, sampler.cc and fast_clock.cc in src/.
extern const std::string_view kPreload;
extern const std::string_view kShellPreload;
extern const std::string_view kHeapCounter;
extern const std::string_view kSampler;
extern const std::string_view kFastClock;

// The text of src/wrap_compiler.sh and of src/check_preprocessed.sh.
extern const std::string_view kCompilerWrapper;
extern const std::string_view kPreprocessorCheck;

// The compiler and flags with which this library was built. A user's race may have other ones.
detail::Toolchain LibraryToolchain();

}  // namespace algorace
