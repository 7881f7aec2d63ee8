#include "algorace/why/assembly.h"

#include "support.h"

namespace algorace {
namespace {

// Numbers the instructions as objdump would.
std::vector<Instruction> Assembled(const std::vector<std::string>& lines) {
  std::string listing = "\nfile:     file format elf64\n\n0000000000001000 <Loop(int)>:\n";
  for (const std::string& line : lines) listing += "    1000:\t" + line + "\n";
  return ParseAssembly(listing);
}

TEST(Assembly, KnowsJumpsFromCallsAndDropsComments) {
  const std::vector<Instruction> code =
      Assembled({"jne    1128 <main+0x48>", "call   1650 <void std::sort<int*>(int*, int*)>",
                 "lea    rdi,[rip+0xe9e]        # 2004 <text+0x4>", "cbz\tx0, 40c <Loop(int)+0xc>",
                 "b.ne\t408 <Loop(int)+0x8>  // b.any", "bl\t500 <Other()>", "ret"});
  ASSERT_EQ(code.size(), 7U);
  EXPECT_EQ(code[0].target, 0x1128U);
  EXPECT_EQ(code[1].operands, "std::sort");
  EXPECT_EQ(code[2].operands, "rdi,[rip+0xe9e]");
  EXPECT_EQ(code[3].target, 0x40cU);
  EXPECT_EQ(code[4].target, 0x408U);
  for (const size_t other : {1U, 2U, 5U, 6U}) EXPECT_FALSE(code[other].target) << other;
  EXPECT_TRUE(FallsThrough(code[0]));
  EXPECT_FALSE(FallsThrough(code[6]));
}

TEST(Assembly, TellsVectorCodeFromScalarFloatingPoint) {
  const auto bits = [](std::vector<std::string> body) {
    body.insert(body.end(), {"add rax,0x10", "cmp rax,rdx", "jne 1000 <Loop(int)>"});
    return VectorBits(Assembled(body));
  };
  EXPECT_EQ(bits({"movdqu xmm2,XMMWORD PTR [rax]", "por xmm0,xmm2"}), 128U);
  EXPECT_EQ(bits({"vaddpd ymm0,ymm0,YMMWORD PTR [rax]"}), 256U);
  EXPECT_EQ(bits({"vpaddd zmm0,zmm0,ZMMWORD PTR [rax]"}), 512U);
  EXPECT_EQ(bits({"ldr\tq1, [x0], #16", "add\tv0.4s, v0.4s, v1.4s"}), 128U);
  EXPECT_EQ(bits({"pxor xmm1,xmm1", "cvtsi2sd xmm1,eax", "andpd xmm1,xmm3", "movapd xmm2,xmm1",
                  "addsd xmm0,xmm2"}),
            0U);
  EXPECT_EQ(bits({"movaps XMMWORD PTR [rsp+0x90],xmm4", "vmovdqa YMMWORD PTR [rbp-0x40],ymm0"}),
            0U);
  EXPECT_EQ(bits({"popcnt rcx,QWORD PTR [rax]", "push rbx"}), 0U);
}

TEST(Assembly, FindsTheNarrowestAccess) {
  EXPECT_EQ(AccessBits(Assembled({"mov rax,QWORD PTR [rsp]", "add eax,DWORD PTR [rdx]"})), 32U);
  EXPECT_EQ(AccessBits(Assembled({"nop WORD PTR [rax]", "movdqu xmm2,XMMWORD PTR [rax]"})), 0U);
}

}  // namespace
}  // namespace algorace
