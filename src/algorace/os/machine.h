// Describes the machine and the current date, which are stored with results.
//
//   const Machine machine = ThisMachine();
//   Say("measured on " + machine.cpu + ", " + machine.date);
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace algorace {

// Where and when something was measured.
struct Machine {
  std::string date;
  std::string cpu;
  uint64_t cores = 0;
  std::string system;
};

Machine ThisMachine();

// The sizes in bytes of a core's data caches, from level 1 outwards, as far as Linux knows them.
std::vector<uint64_t> CacheSizes();

}  // namespace algorace
