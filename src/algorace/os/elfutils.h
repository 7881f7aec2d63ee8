// Calls a function of libelf or libdw, which are loaded at the first such call. Linking them would
// load five more libraries at every start, which adds a sixth to the start of `solve`.
//
//   Elf* elf = ELFUTILS(elf_begin)(descriptor, ELF_C_READ, nullptr);
#pragma once

#include <dlfcn.h>

#include <string>

#include "algorace/algorace.h"

namespace algorace {

// Throws Error if the libraries are not installed. libdw depends on libelf, so it finds both.
inline void* ElfutilsFunction(const char* name) {
  static void* const kLibrary = dlopen("libdw.so.1", RTLD_LAZY);
  void* const function = kLibrary == nullptr ? nullptr : dlsym(kLibrary, name);
  if (function != nullptr) return function;
  throw Error(std::string("cannot load ") + name + " from libdw.so.1 (apt install libdw1)");
}

}  // namespace algorace

#define ELFUTILS(name)                                                                          \
  [] {                                                                                          \
    static const auto kFunction = reinterpret_cast<decltype(&(name))>(ElfutilsFunction(#name)); \
    return kFunction;                                                                           \
  }()
