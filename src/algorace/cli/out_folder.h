// The folder that --out names. Without that flag, results are only printed.
//
//   const OutFolder out(folder, Pattern("^verdict\\.md$"));   // Before measuring.
//   out.Deliver(text, {{"verdict.md", markdown}});
//
// A file is replaced only if algorace wrote it and nobody has edited it since. The stored JSON
// files name their format, and a hidden file in the folder lists the checksums of the others.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "algorace/os/pattern.h"

namespace algorace::cli {

class OutFolder {
 public:
  // `names` matches the files that the run may write. Throws Error if the folder cannot be written,
  // or if one of those is the user's.
  OutFolder(std::optional<std::filesystem::path> folder, const Pattern& names);

  // Writes the files and prints. Whichever of those fails, the others still have the results.
  void Deliver(const std::string& printed, const std::map<std::string, std::string>& files) const;

 private:
  std::optional<std::filesystem::path> folder_;
};

// Removes the matching files that algorace wrote, if the folder is there.
void RemoveOwnFiles(const std::filesystem::path& folder, const Pattern& names);

}  // namespace algorace::cli
