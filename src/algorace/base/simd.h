// Which SIMD target the kernels and the reader run on. By default it is the CPU's best.
#pragma once

#include <string>
#include <vector>

namespace algorace {

// Highway's names for the targets that this build and this CPU share, best first.
std::vector<std::string> SupportedTargets();

std::string CurrentTarget();

// Throws Error if the target is not supported. Not for use while another thread runs a kernel.
void PinTarget(const std::string& name);

}  // namespace algorace
