#include "algorace/cli/out_folder.h"

#include <utility>

#include "algorace/os/files.h"
#include "algorace/os/terminal.h"

namespace algorace::cli {

OutFolder::OutFolder(std::optional<std::string> path) : path_(std::move(path)) {
  if (!path_) return;
  MakeFolder(*path_);
  const TemporaryFolder writable(*path_);
}

void OutFolder::Deliver(const std::string& printed,
                        const std::map<std::string, std::string>& files) const {
  try {
    for (const auto& [name, text] : files) {
      if (path_) WriteFile(std::filesystem::path(*path_) / name, text);
    }
  } catch (const Error&) {
    Print(printed);
    throw;
  }
  Print(printed);
}

}  // namespace algorace::cli
