// Before version 1.3, Highway calibrates a timer whenever it is loaded, which takes as long as all
// the rest of our start. This definition takes the place of that calibration.
//
// That is safe in every release from 1.0.0 to 1.2.0. In each, the function has this signature, its
// one caller stores the result in nanobenchmark.cc, and only hwy::Measure reads it there. We call
// neither function. Later versions calibrate on first use, so they are left alone, and so are users
// of the static library, who may want hwy::Measure.
#include <cstdint>

#include "hwy/highway.h"

#if HWY_MAJOR == 1 && HWY_MINOR < 3
namespace hwy::platform {

[[gnu::weak]] uint64_t TimerResolution() { return 1; }

}  // namespace hwy::platform
#endif
