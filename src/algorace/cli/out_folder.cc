#include "algorace/cli/out_folder.h"

#include "algorace/os/files.h"
#include "algorace/os/terminal.h"

namespace algorace::cli {

void PrepareFolder(const std::optional<std::string>& folder) {
  if (!folder) return;
  MakeFolder(*folder);
  const TemporaryFolder writable(*folder);
}

void Deliver(const std::string& printed, const std::optional<std::string>& folder,
             const std::map<std::string, std::string>& files) {
  try {
    for (const auto& [name, text] : files) {
      if (folder) WriteFile(std::filesystem::path(*folder) / name, text);
    }
  } catch (const Error&) {
    Print(printed);
    throw;
  }
  Print(printed);
}

}  // namespace algorace::cli
