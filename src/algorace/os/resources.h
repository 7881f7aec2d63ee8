// What this process has used, and where it runs.
#pragma once

#include <filesystem>
#include <vector>

namespace algorace {

// The most memory that was resident since ResetPeakBytes, which lowers that to what is now.
double PeakBytes();
void ResetPeakBytes();

// How often the process has given up the processor to wait for something.
long Waits();

double ThreadSeconds();  // Processor time of the calling thread.
bool OtherThreadsRan();

double MachineBytes();  // Of physical memory.

// How many cores' time the cgroups of this process allow it. `root` is that of /proc and /sys.
double CoreQuota(const std::filesystem::path& root = "/");

// Those of its affinity, as far as the quota goes, starting with the current one.
std::vector<int> UsableCores();
int CurrentCore();
void PinToCore(int core);

}  // namespace algorace
