// The three ways in: `algorace`, `algorace-bench` and Race::Main.
#include <algorithm>
#include <csignal>
#include <new>

#include "algorace/algorace.h"
#include "algorace/cli/commands.h"
#include "algorace/git/builder.h"
#include "algorace/judge/catalog.h"
#include "algorace/judge/forms.h"
#include "algorace/judge/reader.h"
#include "algorace/os/terminal.h"
#include "algorace/subjects/function/worker.h"

namespace algorace {
namespace {

// Does the job and returns true if this process is a worker.
bool ServeAsWorker(const Catalog& catalog) {
  const cli::Names words = AskedForm();
  if (words.empty()) return Serve(CatalogAccess::Select(catalog));
  const Problem& problem = CatalogAccess::Find(catalog, words[0]);
  const Problem form = words[1] == "text"
                           ? AsText(problem)
                           : AsTests(problem, words[2], {words.begin() + 3, words.end()});
  return Serve({&form});
}

int Enter(const Catalog& catalog, const char* name, const std::function<int()>& run) {
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit is then a failed write like any other.
  try {
    if (ServeAsWorker(catalog)) return 0;
    EnableProgress();
    return run();
  } catch (const cli::HelpShown&) {
    return 0;
  } catch (const InputError& refusal) {
    Say(refusal.what());
  } catch (const Unbuildable& failure) {
    for (const std::string& line : failure.log) Say(line);
    Say(std::string(name) + ": " + failure.what());
  } catch (const std::bad_alloc&) {
    Say(std::string(name) + ": out of memory");
  } catch (const std::exception& error) {
    Say(std::string(name) + ": " + error.what());
  }
  return 2;
}

}  // namespace

int RunCommandLine(const Catalog& catalog, int argc, char** argv) {
  return Enter(catalog, "algorace", [&] { return cli::RunCommand(catalog, {argv, argv + argc}); });
}

int RunBenchmarks(const Catalog& catalog, int argc, char** argv) {
  return Enter(catalog, "algorace-bench", [&] {
    return cli::RunSuite(catalog, {argv, argv + argc});
  });
}

int detail::Draft::Main(const std::vector<char*>& arguments) const {
  const cli::Names words(arguments.begin(), arguments.end());
  Problem sorted = problem;
  std::ranges::sort(sorted.sizes);
  sorted.sizes.erase(std::unique(sorted.sizes.begin(), sorted.sizes.end()), sorted.sizes.end());
  Catalog catalog;
  CatalogAccess::Add(catalog, sorted);
  return Enter(catalog, "algorace", [&] {
    Validate(sorted);
    const bool as_suite = std::ranges::any_of(
        words, [](const std::string& word) { return word.starts_with("--benchmark_"); });
    return as_suite ? cli::RunSuite(catalog, words) : cli::RunRaceCommand(catalog, words);
  });
}

}  // namespace algorace
