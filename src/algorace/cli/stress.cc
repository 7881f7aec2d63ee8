#include "algorace/rank/stress.h"

#include "algorace/base/quote.h"
#include "algorace/cli/compare.h"
#include "algorace/cli/sizes.h"

namespace algorace::cli {

int Stress(const Catalog& /*catalog*/, Arguments& arguments) {
  StressRules options;
  std::optional<std::string> size;
  arguments
      .Add("--generator", "COMMAND", options.generator,
           "Prints an input; {seed} and {size} in it are filled in")
      ->required();
  arguments.Add("--reference", "COMMAND", options.reference, "The brute force, which is trusted")
      ->required();
  arguments
      .Add("--program", "COMMAND", options.programs,
           "A solution to check and race; give it for each")
      ->required();
  arguments.Add("--size", "RANGE", size, "What {size} climbs through (default 1..1000)");
  arguments.Add("--checker", "COMMAND", options.checker,
                "Gets the input, output and answer files, as in testlib");
  arguments.Add("--validator", "COMMAND", options.validator, "An output validator, as on Kattis")
      ->excludes("--checker");
  arguments
      .Add("--tolerance", "T", options.tolerance,
           "The absolute or relative error that numbers may have")
      ->excludes("--checker", "--validator");
  arguments.MemoryLimit(options.most_bytes);
  arguments.Timeout(options.timeout);
  arguments.Seed(options.seed);
  arguments.Out(options.out, "Save failures there as tests, with results.json and report.html");
  options.invocation = arguments.Parse();

  const bool sized = options.sized();
  if (!sized && !options.seeded()) {
    throw Error(
        "the generator has neither {seed} nor {size}; expected a command such as './gen {seed} "
        "{size}'");
  }
  if (!sized && size) throw Error("--size needs {size} in the generator's command");
  RequireDistinct(options.programs, "--program");
  const std::vector<uint64_t> sizes =
      sized ? ParseSizes({size.value_or("1..1000")}) : std::vector<uint64_t>();
  return RunSchedule({{[&] { return std::vector{RunStress(options, sizes)}; }}, {}}, options.seed,
                     options.out);
}

}  // namespace algorace::cli
