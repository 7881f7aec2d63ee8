#include "algorace/subjects/count/dump.h"
#include "support.h"

namespace algorace {
namespace {

const std::string kDump = R"(events: Ir Dr D1mr D1mw DLmr Bc Bcm Bi Bim
summary: 9999
ob=/a/bench
fn=Read(benchmark::State&)
0x10 10 4 1
cob=/lib/libstdc++.so.6
cfn=operator new(unsigned long)
calls=4 0x500
0x14 500
0x19 5
ob=/lib/libstdc++.so.6
fn=operator new(unsigned long)
0x500 20
cfn=malloc
calls=4 0x900
0x504 480
fn=malloc
0x900 480
totals: 515 100 7 2 3 50 11 5 1
)";

TEST(Dump, GivesTheTotalsAndCountsAnAllocationOnce) {
  Count count;
  ASSERT_TRUE(AddDump(kDump, count));
  EXPECT_EQ(count.instructions, 515);
  EXPECT_EQ(count.allocations, 4);
  EXPECT_EQ(count.cache_misses, 9);
  EXPECT_EQ(count.outer_cache_misses, 3);
  EXPECT_EQ(count.branch_misses, 12);
  EXPECT_FALSE(AddDump(kDump.substr(0, kDump.size() - 2), count));
}

TEST(Dump, KeepsTheCostOfACallApartFromItsInstructions) {
  const std::string library = "/lib/libstdc++.so.6";
  Count count;
  ASSERT_TRUE(AddDump(kDump, count));
  EXPECT_EQ(count.graph.costs, (Costs{{{"/a/bench", 0x10}, 10},
                                      {{"/a/bench", 0x19}, 5},
                                      {{library, 0x500}, 20},
                                      {{library, 0x900}, 480}}));
  EXPECT_EQ(count.graph.calls.at({{"/a/bench", 0x14}, {library, 0x500}}), 500);
  EXPECT_EQ(count.graph.calls.at({{library, 0x504}, {library, 0x900}}), 480);
}

TEST(Dump, KnowsTheRunForAProfilerEvenWithoutSymbols) {
  const auto profiled = [](const std::string& callee) {
    Count count;
    AddDump("fn=benchmark::State::StartKeepRunning()\n" + callee + "\ncalls=1 0\n0 5\n", count);
    return count.profiled;
  };
  EXPECT_TRUE(profiled("cfn=Mine::AfterSetupStart()"));
  EXPECT_TRUE(profiled("cob=/a/bench\ncfn=0x1234"));
  EXPECT_FALSE(profiled("cob=/lib/libc.so.6\ncfn=pthread_mutex_lock\ncalls=1 0\n0 5\ncfn=0x1234"));
  EXPECT_FALSE(profiled("cob=???\ncfn=0x1234"));
}

TEST(Dump, ShortensNames) {
  for (const auto& [full, brief] : std::map<std::string, std::string>{
           {"void std::vector<int, std::allocator<int> >::_M_realloc_insert<int const&>(int*, int "
            "const&)",
            "std::vector::_M_realloc_insert"},
           {"(anonymous namespace)::Parse[abi:cxx11](char const*) [clone .isra.0]", "Parse"},
           {"std::pair<char const*, long> snappy::Decompress<char*>(char const*)'2",
            "snappy::Decompress"},
           {"unsigned long const* Find<int>(int) const &", "Find"},
           {"main::{lambda(int)#1}::operator()(int) const", "main::lambda::operator()"},
           {"Tree::Walk() const::{lambda()#2}::operator()() const",
            "Tree::Walk::lambda::operator()"},
           {"bool operator< <int>(A<int>, A<int>)", "operator<"},
           {"Out& Out::operator<< <int>(int)", "Out::operator<<"},
           {"operator new[](unsigned long)", "operator new[]"},
           {"Set::operator_count()", "Set::operator_count"},
           {"memcpy@@GLIBC_2.14", "memcpy"},
           {"(below main)", "(below main)"}}) {
    EXPECT_EQ(ShortName(full), brief);
  }
}

}  // namespace
}  // namespace algorace
