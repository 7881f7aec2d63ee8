#include <fcntl.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <memory>
#include <sstream>
#include <vector>

#include "algorace/judge/reader.h"
#include "algorace/os/files.h"
#include "benchmark/benchmark.h"
#include "jobs.h"

namespace algorace {
namespace {

constexpr size_t kMostCases = 1'000'000;

void CheckAnswers(const Problem& problem, const std::string& text) {
  std::string ours;
  problem.Solve(problem.fastest(), FromString(text), "<pool>", ToString(ours));
  std::istringstream in(text);
  std::ostringstream theirs;
  problem.Contestant(in, theirs);
  if (ours != theirs.str())
    throw Error("wrong answer: `solve` and the contestant's program differ");
}

// The floor: read the file as `solve` does, and look at each byte once.
void Scan(const Source& source) {
  std::vector<char> buffer(ReaderOptions().buffer_size);
  while (const size_t size = source(buffer)) {
    const void* nul = std::memchr(buffer.data(), '\0', size);
    benchmark::DoNotOptimize(nul);
  }
}

}  // namespace

Job TextJob(const Pool& pool, std::string_view contender, size_t bytes) {
  const Problem& problem = *pool.problem;
  const Cases cases = pool.Make();
  const std::string text = problem.Text(cases);
  CheckAnswers(problem, text);

  const auto file = std::make_shared<Descriptor>(AnonymousFile());
  const Sink append = ToDescriptor(file->get(), "the input file");
  const double items = ShareOf(problem, problem.fastest(), cases).items;
  Job job;
  for (size_t copies = 0; copies * text.size() < bytes && copies * cases.size() < kMostCases;
       ++copies) {
    append(text);
    job.items += items;
    job.bytes += static_cast<double>(text.size());
  }

  job.run = [&problem, contender, file] {
    const std::string path = "/proc/self/fd/" + std::to_string(file->get());
    if (contender == kSolveContestant) {
      // File streams have the buffers that cin and cout get when they are not synchronised.
      std::ifstream in(path);
      std::ofstream out("/dev/null");
      return problem.Contestant(in, out);
    }
    const Descriptor in = Open(path, O_RDONLY);
    const Descriptor out = Open("/dev/null", O_WRONLY);
    const Source source = FromDescriptor(in.get(), path);
    if (contender == kSolveScan) return Scan(source);
    problem.Solve(problem.fastest(), source, path, ToDescriptor(out.get(), "/dev/null"));
  };
  return job;
}

}  // namespace algorace
