// Tells how much time and memory this process has used, how much it may use, and on which cores.
//
//   ResetPeakBytes();
//   Work();
//   const bool too_large = PeakBytes() > DefaultMemoryLimit();
#pragma once

#include <filesystem>
#include <vector>

namespace algorace {

// The peak resident memory since the last ResetPeakBytes, which lowers the peak to the current use.
double PeakBytes();
void ResetPeakBytes();

// The number of minor page faults, that is, of those that needed no disk.
long PageFaults();

// The number of voluntary context switches: how often the process has blocked to wait for
// something.
long VoluntarySwitches();

// The processor time of the whole process, and of the calling thread.
double ProcessSeconds();
double ThreadSeconds();

// Whether any thread but the calling one has used processor time since the process started.
bool OtherThreadsRan();

// How much memory the machine and our cgroups allow. `root` is the folder that holds proc and sys.
double MachineBytes(const std::filesystem::path& root = "/");

// How many cores' worth of processor time our cgroups allow, or infinity if they set no quota.
double CoreQuota(const std::filesystem::path& root = "/");

// The memory limit for a measured process unless the user sets one: half of MachineBytes().
double DefaultMemoryLimit();

// The cores in this process's affinity mask, starting with the current one. The list is cut to
// CoreQuota(), but is never empty.
std::vector<int> UsableCores();
int CurrentCore();
void PinToCore(int core);

// Moves the calling thread to another of its cores if it is on this one. It may come back later.
void LeaveCore(int core);

}  // namespace algorace
