// The callback through which a long job reports its progress, without knowing how that is shown.
//
//   const Progress progress = ShowProgress;  // From os/terminal.h.
//   progress(0.5, "checking the variants");
#pragma once

#include <functional>
#include <string_view>

namespace algorace {

// `done` is the finished fraction, from 0 to 1, and `activity` says what the job is doing now.
using Progress = std::function<void(double done, std::string_view activity)>;

}  // namespace algorace
