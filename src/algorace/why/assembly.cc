#include "algorace/why/assembly.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "algorace/os/pattern.h"
#include "algorace/os/process.h"
#include "algorace/subjects/count/dump.h"

namespace algorace {
namespace {

uint64_t FromHex(std::string_view digits) {
  return std::strtoull(std::string(digits).c_str(), nullptr, 16);
}

// The width of an instruction that works on several elements at once, or 0. Scalar floating-point
// code uses the vector registers too, and with them packed moves, bitwise operations and shuffles.
// So those count only if they are wider than it would use, or if they move data to or from memory.
uint64_t PackedBits(const Instruction& instruction) {
  static const Pattern kArmVector("(^|[ {])(v[0-9]+\\.[0-9]+[bhsd]|[qz][0-9]+)");
  static const Pattern kArmHousekeeping("^(mov|movi|dup)$");
  static const Pattern kPackedMove("^v?(mov[au]p[sd]|movdq[au]|movnt|lddqu)");
  static const Pattern kPacked("^v?(p[a-z0-9]+|[a-z0-9]+p[sd])$");
  static const Pattern kHousekeeping(
      "^v?((andn?|x?or|blendv?|unpck[lh]|shuf)p[sd]|pinsr.|pextr.|mov.*)$");
  static const Pattern kFixedAddress(R"(\[(rsp|rip)(\+0x[0-9a-f]+)?\]|\[rbp-0x[0-9a-f]+\])");
  static const Pattern kZeroing("^(xmm[0-9]+),(xmm[0-9]+)(,xmm[0-9]+)?$");
  const auto& [offset, mnemonic, operands, target] = instruction;
  // Scalar code also copies structs to and from the stack in vector registers.
  if (target || (kPackedMove.FoundIn(mnemonic) && kFixedAddress.FoundIn(operands))) return 0;
  if (absl::StrContains(operands, "zmm")) return 512;
  if (absl::StrContains(operands, "ymm")) return 256;
  if (kArmVector.FoundIn(operands)) return kArmHousekeeping.FoundIn(mnemonic) ? 0 : 128;
  if (!absl::StrContains(operands, "xmm")) return 0;
  if (kPackedMove.FoundIn(mnemonic)) return absl::StrContains(operands, "[") ? 128 : 0;
  const std::vector<std::string_view> registers = kZeroing.Groups(operands);
  if (mnemonic.ends_with("pxor") && !registers.empty() && registers[0] == registers[1]) return 0;
  return kPacked.FoundIn(mnemonic) && !kHousekeeping.FoundIn(mnemonic) ? 128 : 0;
}

}  // namespace

std::vector<Instruction> Disassemble(const std::string& object, uint64_t start, uint64_t end) try {
  Command command = {{"objdump", "--disassemble", "--demangle", "--no-show-raw-insn",
                      absl::StrCat("--start-address=", start), absl::StrCat("--stop-address=", end),
                      object}};
#ifdef __x86_64__
  command.arguments.emplace_back("--disassembler-options=intel");
#endif
  const Outcome outcome = Run(command);
  if (outcome.failure) throw Error("objdump " + Summary(outcome.failure));
  return ParseAssembly(outcome.output);
} catch (const Unstartable&) {
  throw Error("objdump is not installed (apt install binutils)");
}

std::vector<Instruction> ParseAssembly(const std::string& listing) {
  // A comment starts with "# " on x86-64, and with "//" on AArch64.
  static const Pattern kLine("^ *([0-9a-f]+):\t([^ \t]+)(.*)$");
  static const Pattern kComment("([ \t]+(# |//).*)$");
  static const Pattern kDestination("^(.*, )?([0-9a-f]+) <(.*)>$");
  static const Pattern kJump("^(j|b$|b\\.|cbn?z|tbn?z|loop)");
  std::vector<Instruction> code;
  for (const std::string& line : std::vector<std::string>(absl::StrSplit(listing, '\n'))) {
    const std::vector<std::string_view> parts = kLine.Groups(line);
    if (parts.empty()) continue;
    std::string operands(parts[2]);
    operands.resize(operands.size() - kComment.Capture(operands).value_or("").size());
    absl::RemoveExtraAsciiWhitespace(&operands);
    Instruction& instruction =
        code.emplace_back(Instruction{FromHex(parts[0]), std::string(parts[1]), operands});
    const std::vector<std::string_view> destination = kDestination.Groups(operands);
    if (destination.empty()) continue;
    const bool jumps = kJump.FoundIn(instruction.mnemonic);
    if (jumps) instruction.target = FromHex(destination[1]);
    instruction.operands = std::string(destination[0]) +
                           (jumps ? std::string(destination[1]) : ShortName(destination[2]));
  }
  return code;
}

bool FallsThrough(const Instruction& instruction) {
  static const Pattern kEndOrPadding("^(jmp|ret|b|br|ud2|notrack|nop.*|cs|data16)$");
  return !kEndOrPadding.FoundIn(instruction.mnemonic) && instruction.operands != "ax,ax";
}

uint64_t VectorBits(std::span<const Instruction> code) {
  constexpr size_t kMostInstructionsPerPacked = 5;
  size_t packed = 0;
  uint64_t bits = 0;
  for (const Instruction& instruction : code) {
    const uint64_t width = PackedBits(instruction);
    packed += width > 0 ? 1 : 0;
    bits = std::max(bits, width);
  }
  return packed * kMostInstructionsPerPacked >= code.size() ? bits : 0;
}

uint64_t AccessBits(std::span<const Instruction> code) {
  static const std::array kSizes = {
      std::pair(Pattern("BYTE PTR"), 8U), std::pair(Pattern("(^|[ ,])WORD PTR"), 16U),
      std::pair(Pattern("DWORD PTR"), 32U), std::pair(Pattern("QWORD PTR"), 64U)};
  for (const auto& [size, bits] : kSizes) {
    for (const Instruction& instruction : code) {
      if (FallsThrough(instruction) && size.FoundIn(instruction.operands)) return bits;
    }
  }
  return 0;
}

}  // namespace algorace
