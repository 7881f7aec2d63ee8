// Lists and selects the SIMD target, that is, the instruction set, on which the kernels and the
// input reader run. By default it is the best that the CPU supports.
//
//   for (const std::string& target : SupportedTargets()) {
//     PinTarget(target);
//     RunKernels();
//   }
#pragma once

#include <string>
#include <vector>

namespace algorace {

// Highway's names for the targets that this build and this CPU share, best first.
std::vector<std::string> SupportedTargets();

std::string CurrentTarget();

// Makes all later calls dispatch to this target. Throws Error if it is not supported. It must not
// be called while another thread runs a kernel.
void PinTarget(const std::string& name);

}  // namespace algorace
