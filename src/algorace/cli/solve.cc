#include <fcntl.h>
#include <unistd.h>

#include "algorace/cli/commands.h"
#include "algorace/judge/catalog.h"
#include "algorace/judge/split.h"
#include "algorace/os/files.h"
#include "algorace/os/resources.h"
#include "algorace/os/terminal.h"

namespace algorace::cli {

int Solve(const Catalog& catalog, const SolveOptions& options) {
  const Problem& problem = CatalogAccess::Find(catalog, options.problem);
  const size_t variant =
      options.variant ? FindVariant(problem, *options.variant) : Fastest(problem);
  for (const std::string& path : options.files.empty() ? Names{"-"} : options.files) {
    const bool piped = path == "-";
    const Descriptor file = piped ? Descriptor() : Open(path, O_RDONLY);
    const std::string name = piped ? "<stdin>" : path;
    const std::string warning = SolveFile(problem, variant, piped ? STDIN_FILENO : file.get(), name,
                                          Print, {options.threads.value_or(UsableCores())});
    if (!warning.empty()) Say(std::string(name).append(": warning: ").append(warning));
  }
  return 0;
}

}  // namespace algorace::cli
