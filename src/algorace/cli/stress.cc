#include <set>

#include "algorace/base/exhibit.h"
#include "algorace/base/quote.h"
#include "algorace/cli/compare.h"
#include "algorace/cli/sizes.h"
#include "algorace/os/terminal.h"
#include "algorace/program/test_files.h"

namespace algorace::cli {
namespace {

// An earlier run's failures stay.
std::string Save(const std::filesystem::path& folder, std::string_view input,
                 std::string_view expected) try {
  for (int number = 1;; ++number) {
    const std::string stem = folder / ("failure-" + std::to_string(number));
    if (WriteTest(stem, input, expected))
      return stem + ".in" + (expected.empty() ? "" : " and .out");
  }
} catch (const Error& error) {
  return std::string("nothing: ") + error.what();
}

}  // namespace

int Stress(const StressOptions& options) {
  const bool sized = options.sized();
  if (!sized && !options.seeded()) {
    throw Error(
        "the generator has neither {seed} nor {size}; expected a command such as './gen {seed} "
        "{size}'");
  }
  if (!sized && options.size) throw Error("--size needs {size} in the generator's command");
  std::set<std::string> seen;
  for (const std::string& program : options.programs) {
    if (!seen.insert(program).second)
      throw Error("--program " + Quote(program) + " is given twice");
  }
  const std::vector<uint64_t> sizes =
      sized ? ParseSizes({options.size.value_or("1..1000")}) : std::vector<uint64_t>();
  const Keeper keep = [&](std::string_view input, std::string_view expected) {
    return options.out ? Exhibit("saved", Save(*options.out, input, expected), 4000) : "";
  };
  return RunSchedule({{[&] { return RunStress(options, sizes, keep, ShowProgress); }}, {}},
                     options.seed, options.out);
}

}  // namespace algorace::cli
