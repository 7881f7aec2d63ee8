#include <fcntl.h>

#include <algorithm>
#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "algorace/base/quote.h"
#include "algorace/cli/compare.h"
#include "algorace/cli/sizes.h"
#include "algorace/os/files.h"
#include "algorace/os/terminal.h"
#include "algorace/race/compile.h"

namespace algorace::cli {
namespace {

std::string ShellWords(const Names& words) {
  std::string text;
  for (const std::string& word : words) text += " " + ShellWord(word);
  return text;
}

}  // namespace

int RaceFiles(const RaceOptions& options) {
  ParseSizes(options.sizes);  // A mistake need not wait for the compiler.
  Names arguments;
  for (const std::string& file : options.files) {
    Open(file, O_RDONLY);
    arguments.push_back(file.starts_with('-') || file.starts_with('@') ? "./" + file : file);
  }
  arguments.insert(arguments.end(), options.arguments.begin(), options.arguments.end());
  const char* cxx = std::getenv("CXX");
  const Names toolchains = options.toolchains.empty()
                               ? Names{cxx != nullptr && *cxx != '\0' ? cxx : "c++"}
                               : options.toolchains;

  const TemporaryFolder folder;
  std::vector<std::vector<Worker>> problems;
  for (size_t i = 0; i < toolchains.size(); ++i) {
    const std::string& toolchain = toolchains[i];
    if (std::ranges::count(toolchains, toolchain) > 1) {
      throw Error("--cxx " + Quote(toolchain) + " is given twice");
    }
    const std::string start = ShellWord(options.invoked_as) + " race" + ShellWords(options.files) +
                              (options.toolchains.empty() ? "" : ShellWords({"--cxx", toolchain}));
    const std::string end = options.arguments.empty() ? "" : " --" + ShellWords(options.arguments);
    std::vector<Worker> workers = Compile(toolchain, arguments, folder.path() / std::to_string(i));
    if (i == 0) problems.resize(workers.size());
    if (workers.size() != problems.size()) throw Error("the toolchains build different races");
    for (size_t problem = 0; problem < workers.size(); ++problem) {
      Worker& worker = problems[problem].emplace_back(std::move(workers[problem]));
      worker.timeout = options.timeout;
      worker.target = options.target.value_or("");
      worker.label = toolchains.size() > 1 ? toolchain : "";
      worker.repeat = [=](const std::string& flags) {
        return absl::StrCat(start, " ", flags, end);
      };
    }
  }
  return RunSchedule(ScheduleRaces(problems, options), options.seed, options.out);
}

}  // namespace algorace::cli
