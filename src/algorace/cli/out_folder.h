#pragma once

#include <map>
#include <optional>
#include <string>

namespace algorace::cli {

// The value of --out, if there is one.
class OutFolder {
 public:
  // Throws Error if it cannot be written, which is better found out before measuring.
  explicit OutFolder(std::optional<std::string> path);

  // Writes the files and prints. Whichever of the two fails, the other still has the results.
  void Deliver(const std::string& printed, const std::map<std::string, std::string>& files) const;

 private:
  std::optional<std::string> path_;
};

}  // namespace algorace::cli
