#include <fcntl.h>
#include <unistd.h>

#include "algorace/cli/commands.h"
#include "algorace/core/problem.h"
#include "algorace/os/files.h"
#include "algorace/os/terminal.h"

namespace algorace::cli {

int Solve(const Catalog& catalog, const SolveOptions& options) {
  const Problem& problem = CatalogAccess::Find(catalog, options.problem);
  const size_t variant = problem.FindVariant(options.variant.value_or(problem.info().fastest));
  for (const std::string& path : options.files.empty() ? Names{"-"} : options.files) {
    const bool piped = path == "-";
    const Descriptor file = piped ? Descriptor() : Open(path, O_RDONLY);
    const std::string name = piped ? "<stdin>" : path;
    const std::string warning = problem.Solve(
        variant, FromDescriptor(piped ? STDIN_FILENO : file.get(), name), name, Print);
    if (!warning.empty()) Say(std::string(name).append(": warning: ").append(warning));
  }
  return 0;
}

}  // namespace algorace::cli
