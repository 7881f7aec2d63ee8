#pragma once

#include <cstdint>
#include <string>

namespace algorace {

// Where and when something was measured.
struct Machine {
  std::string date;
  std::string cpu;
  uint64_t cores = 0;
  std::string system;
};

Machine ThisMachine();

}  // namespace algorace
