// Disassembles a function with binutils' objdump, and reads its instructions for x86-64 and
// AArch64.
//
//   const std::vector<Instruction> code = Disassemble("./bench", function.start, function.end);
//   const bool vectorised = VectorBits(code) > 0;
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace algorace {

struct Instruction {
  uint64_t offset = 0;
  std::string mnemonic{};
  std::string operands{};
  std::optional<uint64_t> target{};  // Where it may jump to. A call has none.
};

// Throws Error if objdump is missing or fails.
std::vector<Instruction> Disassemble(const std::string& object, uint64_t start, uint64_t end);

// Parses what objdump prints without the instructions' bytes, in Intel's syntax on x86-64.
std::vector<Instruction> ParseAssembly(const std::string& listing);

// Whether the next instruction in memory can run straight after this one. Padding does not count.
bool FallsThrough(const Instruction& instruction);

// The width of the vector registers on which a fair part of this code works, or 0 if it is scalar.
uint64_t VectorBits(std::span<const Instruction> code);

// The width of the narrowest access to memory, or 0 if the syntax does not show one.
uint64_t AccessBits(std::span<const Instruction> code);

}  // namespace algorace
