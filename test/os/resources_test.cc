#include <cmath>
#include <map>
#include <thread>

#include "algorace/os/files.h"
#include "algorace/os/resources.h"
#include "support.h"

namespace algorace {
namespace {

double QuotaWith(const std::string& groups, const std::map<std::string, std::string>& files,
                 double (*quota)(const std::filesystem::path&) = CoreQuota) {
  const TemporaryFolder root;
  const auto write = [&](const std::string& name, const std::string& text) {
    MakeFolder((root.path() / name).parent_path());
    WriteFile(root.path() / name, text);
  };
  write("proc/self/cgroup", groups);
  for (const auto& [name, text] : files) write("sys/fs/cgroup/" + name, text);
  return quota(root.path());
}

TEST(LeaveCore, KeepsEveryCoreThatTheThreadMayUse) {
  std::thread([] {
    const size_t usable = UsableCores().size();
    LeaveCore(CurrentCore());
    EXPECT_EQ(UsableCores().size(), usable);
    const int only = CurrentCore();
    PinToCore(only);
    LeaveCore(only);
    EXPECT_THAT(UsableCores(), ElementsAre(only));
  }).join();
}

TEST(CoreQuota, IsTheLeastOfAGroupAndThoseAboveIt) {
  EXPECT_EQ(QuotaWith("0::/\n", {{"cpu.max", "max 100000\n"}}), INFINITY);
  EXPECT_EQ(QuotaWith("0::/\n", {{"cpu.max", "150000 100000\n"}}), 1.5);
  EXPECT_EQ(QuotaWith("0::/a/b\n", {{"a/cpu.max", "2 1\n"}, {"a/b/cpu.max", "4 1\n"}}), 2);
  EXPECT_EQ(QuotaWith("3:cpuset:/\n2:cpu,cpuacct:/a\n", {{"cpu/cpu.cfs_quota_us", "-1\n"},
                                                         {"cpu/a/cpu.cfs_quota_us", "300\n"},
                                                         {"cpu/a/cpu.cfs_period_us", "100\n"}}),
            3);
}

TEST(MachineBytes, AreThoseOfAContainer) {
  EXPECT_EQ(QuotaWith("0::/a/b\n", {{"a/memory.max", "4096\n"}, {"a/b/memory.max", "max\n"}},
                      MachineBytes),
            4096);
  EXPECT_EQ(QuotaWith("4:memory:/\n", {{"memory/memory.limit_in_bytes", "8192\n"}}, MachineBytes),
            8192);
}

}  // namespace
}  // namespace algorace
