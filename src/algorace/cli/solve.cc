#include <fcntl.h>
#include <unistd.h>

#include "algorace/cli/commands.h"
#include "algorace/judge/catalog.h"
#include "algorace/judge/split.h"
#include "algorace/os/files.h"
#include "algorace/os/resources.h"
#include "algorace/os/terminal.h"

namespace algorace::cli {

int Solve(const Catalog& catalog, Arguments& arguments) {
  std::string problem_name;
  Names files;
  std::optional<std::string> variant_name;
  uint64_t threads = UsableCores().size();
  arguments.Add("PROBLEM", "", problem_name, "A problem from `algorace list`")->required();
  arguments.Add("FILE", "", files, "Input files; none, or -, is standard input");
  arguments.Add("--variant", "NAME", variant_name, "The variant to use (default: the fastest)");
  arguments.Add("--threads", "N", threads, "For a large file (default: all usable cores)",
                {.least = 1, .most = 1024});
  arguments.Parse();

  const Problem& problem = CatalogAccess::Find(catalog, problem_name);
  const size_t variant = variant_name ? FindVariant(problem, *variant_name) : Fastest(problem);
  for (const std::string& path : files.empty() ? Names{"-"} : files) {
    const bool piped = path == "-";
    const Descriptor file = piped ? Descriptor() : Open(path, O_RDONLY);
    const std::string name = piped ? "<stdin>" : path;
    const std::string warning =
        SolveFile(problem, variant, piped ? STDIN_FILENO : file.get(), name, PrintData, {threads});
    if (!warning.empty()) Say(std::string(name).append(": warning: ").append(warning));
  }
  return 0;
}

}  // namespace algorace::cli
