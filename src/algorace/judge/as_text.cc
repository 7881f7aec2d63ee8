#include <fcntl.h>

#include <cstring>
#include <fstream>
#include <sstream>

#include "algorace/judge/forms.h"
#include "algorace/judge/judge.h"
#include "algorace/judge/reader.h"
#include "algorace/os/files.h"
#include "benchmark/benchmark.h"

namespace algorace {
namespace {

constexpr size_t kMostCases = 1'000'000;

// The answers are checked on `text`, and the file that is timed has many copies of it.
struct Copies {
  std::string text;
  size_t count;
  double items;
};

Descriptor WriteOut(const Copies& copies) {
  Descriptor file = AnonymousFile();
  for (size_t i = 0; i < copies.count; ++i) ToDescriptor(file.get(), "the input file")(copies.text);
  return file;
}

std::string PathOf(const Descriptor& file) { return "/proc/self/fd/" + std::to_string(file.get()); }

void RunContestant(const detail::Judge& judge, std::istream& in, std::ostream& out) {
  in.imbue(std::locale::classic());
  out.imbue(std::locale::classic());
  judge.contestant(in, out);
}

// The yardstick: read the file as `solve` does, and look at each byte once.
bool Scan(const Descriptor& file) {
  const Descriptor in = Open(PathOf(file), O_RDONLY);
  const Source source = FromDescriptor(in.get(), "the input file");
  std::vector<char> buffer(ReaderOptions().buffer_size);
  while (const size_t size = source(buffer)) {
    const void* nul = std::memchr(buffer.data(), '\0', size);
    benchmark::DoNotOptimize(nul);
  }
  return true;
}

}  // namespace

Problem AsText(const Problem& problem, size_t bytes, double pool_items) {
  const detail::Judge& judge = JudgeOf(problem);
  Race race(problem.name, [&problem, bytes, pool_items](size_t size, Random& random) {
    const Cases cases = MakePool(problem, 0, size, random, kPoolCases, pool_items);
    Copies copies = {Text(problem, cases), 1, 0};
    while (copies.count * copies.text.size() < bytes && copies.count * cases.size() < kMostCases) {
      ++copies.count;
    }
    copies.items = static_cast<double>(copies.count) * Items(problem, cases, size);
    return copies;
  });
  race.Sizes({problem.judge_size}).SizeLimits(problem.judge_size, problem.judge_size);
  race.Per(problem.item, &Copies::items).Printer(&Copies::text);
  race.Add("solve-contestant", WriteOut,
           [&judge](const Descriptor& file) {
             // File streams have the buffers that cin and cout get when they are not synchronised.
             std::ifstream in(PathOf(file));
             std::ofstream out("/dev/null");
             RunContestant(judge, in, out);
             return std::string();
           })
      .Idea("iostreams and " + problem.baseline);
  race.Add("solve-algorace", WriteOut,
           [&problem](const Descriptor& file) {
             const Descriptor in = Open(PathOf(file), O_RDONLY);
             const Descriptor out = Open("/dev/null", O_WRONLY);
             return Solve(problem, Fastest(problem), FromDescriptor(in.get(), "the input file"),
                          "<pool>", ToDescriptor(out.get(), "/dev/null"));
           })
      .Idea("`algorace solve`, with " + problem.variants[judge.fastest].name);
  race.Add("solve-scan", WriteOut, Scan).Idea("only reads the bytes");

  Problem text = RaceAccess::Erase(race);
  text.judge_size = problem.judge_size;
  text.bytes = [](const Case& input) {
    return static_cast<double>(detail::As<Copies>(input).count *
                               detail::As<Copies>(input).text.size());
  };
  // The timed functions discard their output, so the check runs these, which keep it.
  text.variants[0].answer = [&judge](const Case& input) {
    std::istringstream in(detail::As<Copies>(input).text);
    std::ostringstream out;
    RunContestant(judge, in, out);
    return std::make_shared<std::string>(out.str());
  };
  text.variants[1].answer = [&problem](const Case& input) {
    auto out = std::make_shared<std::string>();
    Solve(problem, Fastest(problem), FromString(detail::As<Copies>(input).text), "<pool>",
          ToString(*out));
    return out;
  };
  text.variants[2].yardstick = true;
  for (Problem::Variant& variant : text.variants) {
    variant.prepares = false;  // Writing the file does not count as their work.
    variant.toolchain = problem.variants[kReference].toolchain;
  }
  return text;
}

}  // namespace algorace
