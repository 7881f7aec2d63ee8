#pragma once

namespace algorace {

// How this library was built. CMake fills it in from build.cc.in.
struct Build {
  const char* version;
  const char* commit;
  const char* compiler;
  const char* flags;
};

extern const Build kBuild;

}  // namespace algorace
