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

Problem OtherForm(const Problem& problem, const cli::Names& form) {
  return form[0] == "text" ? AsText(problem)
                           : AsTests(problem, form[1], {form.begin() + 2, form.end()});
}

int Enter(const Catalog& catalog, const char* name, const std::function<int()>& run) {
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit is then a failed write like any other.
  try {
    return Serve(CatalogAccess::Select(catalog), OtherForm) ? 0 : run();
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
  Problem tidied = problem;
  std::ranges::sort(tidied.sizes);
  tidied.sizes.erase(std::unique(tidied.sizes.begin(), tidied.sizes.end()), tidied.sizes.end());
  Catalog catalog;
  CatalogAccess::Add(catalog, tidied);
  return Enter(catalog, "algorace", [&] {
    Validate(tidied);
    const bool as_suite = std::ranges::any_of(
        words, [](const std::string& word) { return word.starts_with("--benchmark_"); });
    return as_suite ? cli::RunSuite(catalog, words) : cli::RunRaceCommand(catalog, words);
  });
}

}  // namespace algorace
