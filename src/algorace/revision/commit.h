#pragma once

#include <string>

namespace algorace {

struct Commit {
  std::string Short() const { return id.substr(0, 10); }

  std::string id{};
  std::string subject{};
  bool modified = false;  // Whether it stands for a working tree that differs from it.
};

}  // namespace algorace
