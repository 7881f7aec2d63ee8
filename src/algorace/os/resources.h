// What this process has used, and where it runs.
#pragma once

#include <cstddef>

namespace algorace {

// The most memory that was resident since ResetPeakBytes, which lowers that to what is now.
double PeakBytes();
void ResetPeakBytes();

// How often the process has given up the processor to wait for something.
long Waits();

double ThreadSeconds();  // Processor time of the calling thread.
bool OtherThreadsRan();

size_t UsableCores();
int CurrentCore();
void PinToCore(int core);

}  // namespace algorace
