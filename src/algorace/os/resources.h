// What this process has used, and where it runs.
#pragma once

#include <filesystem>
#include <vector>

namespace algorace {

// The most memory that was resident since ResetPeakBytes, which lowers that to what is now.
double PeakBytes();
void ResetPeakBytes();

long PageFaults();

// How often the process has given up the processor to wait for something.
long Waits();

double ProcessSeconds();
double ThreadSeconds();  // Processor time of the calling thread.
bool OtherThreadsRan();

// How much memory, and how many cores' time, the machine and our cgroups allow this process. `root`
// is that of /proc and /sys.
double MachineBytes(const std::filesystem::path& root = "/");
double CoreQuota(const std::filesystem::path& root = "/");

// For what we measure, unless the user sets one: half of the machine.
double UsualMemoryLimit();

// Those of its affinity, as far as the quota goes, starting with the current one.
std::vector<int> UsableCores();
int CurrentCore();
void PinToCore(int core);

}  // namespace algorace
