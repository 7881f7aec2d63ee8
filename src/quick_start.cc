// Before version 1.3, Highway calibrates a timer of its own whenever it is loaded, which takes
// longer than all the rest of our start. We never use that timer, so this definition takes the
// calibration's place. It is left out of the static library, whose users may want the timer.
#include <cstdint>

namespace hwy::platform {

[[gnu::weak]] uint64_t TimerResolution() { return 1; }

}  // namespace hwy::platform
