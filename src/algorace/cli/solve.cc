#include <fcntl.h>
#include <unistd.h>

#include "algorace/cli/commands.h"
#include "algorace/judge/catalog.h"
#include "algorace/judge/judge.h"
#include "algorace/os/files.h"
#include "algorace/os/terminal.h"

namespace algorace::cli {

int Solve(const Catalog& catalog, const SolveOptions& options) {
  const Problem& problem = CatalogAccess::Find(catalog, options.problem);
  const size_t variant = FindVariant(problem, options.variant.value_or(JudgeOf(problem).fastest));
  for (const std::string& path : options.files.empty() ? Names{"-"} : options.files) {
    const bool piped = path == "-";
    const Descriptor file = piped ? Descriptor() : Open(path, O_RDONLY);
    const std::string name = piped ? "<stdin>" : path;
    const std::string warning = algorace::Solve(
        problem, variant, FromDescriptor(piped ? STDIN_FILENO : file.get(), name), name, Print);
    if (!warning.empty()) Say(std::string(name).append(": warning: ").append(warning));
  }
  return 0;
}

}  // namespace algorace::cli
