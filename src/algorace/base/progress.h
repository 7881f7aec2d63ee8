#pragma once

#include <functional>
#include <string_view>

namespace algorace {

// How an engine says that it is `done` (0 to 1) of the way through, and what it is at.
using Progress = std::function<void(double done, std::string_view activity)>;

}  // namespace algorace
