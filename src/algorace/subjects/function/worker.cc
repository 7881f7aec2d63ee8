// A worker gets a file in memory as descriptor 3. It holds the worker's Activity, then the job,
// and then the replies, each as one line of JSON.
#include "algorace/subjects/function/worker.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "algorace/base/build.h"
#include "algorace/base/quote.h"
#include "algorace/base/simd.h"
#include "algorace/os/files.h"
#include "algorace/os/process.h"
#include "algorace/os/spool.h"
#include "algorace/os/terminal.h"
#include "algorace/subjects/benchmark/suite.h"
#include "algorace/subjects/function/worker_json.h"
#include "algorace/subjects/profile/sampler.h"

namespace algorace {
namespace {

using nlohmann::json;

constexpr const char* kVariable = "ALGORACE_WORKER";
constexpr double kStartSeconds = 60;  // For a program to reach its entry point, or make an input.

constexpr double kLeastCountingTimeout = 30;  // Seconds for one call under Valgrind.

size_t entries = 0;  // How often an entry point has been called.

bool IsWorker() {
  static const bool kIsWorker = std::getenv(kVariable) != nullptr;
  return kIsWorker;
}

// Either end of the file that a worker shares with its parent.
class Channel {
 public:
  explicit Channel(int file)
      : file_(file),
        page_(mmap(nullptr, sizeof(Activity), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0),
              [](void* page) { munmap(page, sizeof(Activity)); }) {
    if (page_.get() == MAP_FAILED) ThrowSystemError("cannot share memory with a worker");
  }

  Activity& activity() const { return *static_cast<Activity*>(page_.get()); }

  void Send(const json& message) const {
    lseek(file_, 0, SEEK_END);
    ToDescriptor(file_, "a worker's file")(
        message.dump(-1, ' ', false, json::error_handler_t::replace) + "\n");
  }

  std::vector<json> Messages() const {
    lseek(file_, sizeof(Activity), SEEK_SET);
    const std::string text = ReadAll(FromDescriptor(file_, "a worker's file"));
    std::vector<json> messages;
    for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
      messages.push_back(
          json::parse(line.begin(), line.end(), nullptr, /*allow_exceptions=*/false));
    }
    return messages;
  }

 private:
  int file_;
  std::shared_ptr<void> page_;
};

// The part of a worker's standard error that is worth showing: a sanitizer's one-line summary if
// there is one, and otherwise the end.
std::string Gist(const std::string& errors) {
  for (const char* mark : {"runtime error: ", "SUMMARY: "}) {
    const size_t at = errors.rfind(mark);
    if (at == std::string::npos) continue;
    const size_t start = errors.rfind('\n', at) + 1;
    return errors.substr(start, errors.find('\n', at) - start);
  }
  return OutputTail(errors, 400);
}

// Runs one job in a new worker, and returns all its replies. `watch` is called periodically while
// it runs, and `stopped` gets the messages so far if the user interrupts it.
Reply<std::vector<json>> Start(const Worker& worker, const char* kind, const json& job,
                               const std::function<void(const Activity&)>& watch = {},
                               const std::function<void(const std::vector<json>&)>& stopped = {}) {
  const Descriptor file = AnonymousFile();
  ToDescriptor(file.get(), "a worker's file")(std::string(sizeof(Activity), '\0'));
  const Channel channel(file.get());
  const Activity& activity = *new (&channel.activity()) Activity;
  channel.Send({{"kind", kind},
                {"job", job},
                {"entry", worker.entry},
                {"problem", worker.problem.name},
                {"form", worker.form},
                {"target", worker.target}});

  uint64_t beats = 0;
  double since = Now();
  const auto overdue = [&] {
    if (watch) watch(activity);
    if (const uint64_t now = activity.beats; std::exchange(beats, now) != now) since = Now();
    return Now() - since >
           std::max(worker.timeout, activity.variant == kNoIndex && !activity.generator_may_fail
                                        ? kStartSeconds
                                        : 0);
  };

  std::vector<std::string> variables = NeutralVariables();
  std::ranges::copy(worker.environment, std::back_inserter(variables));
  variables.push_back(absl::StrCat(kVariable, "=1"));
  variables.push_back("UBSAN_OPTIONS=halt_on_error=1:" + Variable("UBSAN_OPTIONS"));
  const InterruptGuard guard;
  Outcome outcome;
  try {
    outcome = Run({.arguments = worker.command,
                   .environment = variables,
                   .preloads = worker.preloads,
                   .timeout = INFINITY,
                   .overdue = overdue,
                   .output_limit = 0,
                   .most_bytes = worker.most_bytes,
                   .shared = file.get()});
  } catch (const Stopped&) {
    if (stopped) stopped(channel.Messages());
    throw;
  }

  Reply<std::vector<json>> reply{channel.Messages()};
  reply.value.erase(reply.value.begin());
  const json last = reply.value.empty() ? json() : reply.value.back();
  if (last.contains("error")) throw Error(last["error"].get<std::string>());
  if (!outcome.failure && last.contains("done")) return reply;
  Failure failure = outcome.failure ? outcome.failure : Failure{Failure::kExited};
  if (failure.kind == Failure::kTimedOut) failure = {Failure::kHung, Now() - since};
  if (last.contains("threw")) failure = {Failure::kThrew, 0, last["threw"]};
  failure.errors = Gist(outcome.errors);
  reply.fault = {activity.variant, activity.origin, failure};
  return reply;
}

template <class T>
Reply<T> Typed(const Reply<std::vector<json>>& reply) {
  return {reply.fault ? T() : reply.value.back()["done"].get<T>(), reply.fault};
}

// Does the job, in the worker.
json Do(const Problem& problem, const std::string& kind, const json& job, const Channel& channel) {
  Activity& activity = channel.activity();
  if (kind == "check") return Check(problem, job.get<CheckJob>(), activity);
  if (kind == "time") return TimeSlices(problem, job.get<TimeJob>(), activity);
  if (kind == "grow") return CountGrowth(problem, job.get<GrowthJob>(), activity);
  return Explain(problem, job.get<ExplainJob>(), activity, [&](const Counterexample& found) {
    channel.Send({{"so far", found}});
  });
}

// Turns the exception that is being handled into a reply: "error" for one of our own errors, and
// "threw" for a fault of the user's code.
json Thrown(const Activity& activity) try { throw; } catch (const detail::Misuse& error) {
  return {{"error", error.what()}};
} catch (const std::exception& error) {
  if (activity.variant == kNoIndex && !activity.generator_may_fail &&
      dynamic_cast<const Error*>(&error) != nullptr) {
    return {{"error", error.what()}};
  }
  return {{"threw", detail::TypeName(typeid(error)) + ": " + Quote(error.what(), 200)}};
} catch (...) {
  return {{"threw", "something that is not a std::exception"}};
}

std::vector<Amounts> MustTime(const Worker& worker, const TimeJob& job, const char* when) {
  const Reply<std::vector<Amounts>> reply = worker.Time(job);
  if (!reply.fault) return reply.value;
  throw Error(absl::StrCat(when, ", ", worker.problem.name, " ", Summary(reply.fault->failure)));
}

}  // namespace

Reply<CheckResult> Worker::Check(const CheckJob& job) const {
  return Typed<CheckResult>(Start(*this, "check", job, [&](const Activity& activity) {
    ShowProgress(0, absl::StrCat("checking ", problem.name, " at size ", activity.origin.size));
  }));
}

Reply<std::vector<Amounts>> Worker::Time(const TimeJob& job) const {
  return Typed<std::vector<Amounts>>(Start(*this, "time", job));
}

Reply<std::vector<Series>> Worker::CountGrowth(const GrowthJob& job) const {
  return Typed<std::vector<Series>>(Start(*this, "grow", job));
}

std::vector<Sample> Worker::Count(const std::vector<Slice>& slices, uint64_t seed,
                                  Callgrind::Detail detail) const {
  constexpr int kValgrindSlowdown = 50;
  if (slices.empty()) return {};
  const Callgrind callgrind(detail);
  Worker slowed = *this;
  callgrind.Launch(slowed.command);
  slowed.timeout *= kValgrindSlowdown;
  slowed.most_bytes += Callgrind::kOverheadBytes;
  const std::vector<Amounts> totals = MustTime(
      slowed, {.slices = slices, .seed = seed, .purpose = TimeJob::kCounts}, "under Valgrind");
  const auto counts = callgrind.Dumps();
  if (counts.size() != slices.size())
    throw Error("Callgrind did not see the timed loops; is the executable stripped?");
  std::vector<Sample> samples;
  samples.reserve(counts.size());
  for (size_t i = 0; i < counts.size(); ++i)
    samples.push_back(PerIteration(counts[i], totals[i].at(Metric::kIterations)));
  return samples;
}

Sample Worker::TakeSamples(const Slice& slice, uint64_t seed, bool fine_clock) const {
  const Sampler sampler;
  Worker sampled = *this;
  sampler.Launch(sampled.environment, sampled.preloads, fine_clock);
  MustTime(sampled, {.slices = {slice}, .seed = seed, .purpose = TimeJob::kCounts},
           "under the sampler");
  return sampler.OfTimedLoops();
}

std::vector<double> Worker::MeasureData(std::vector<Slice> slices, uint64_t seed) const {
  for (Slice& slice : slices) slice.cases = 1;
  std::vector<double> bytes;
  const TimeJob job = {.slices = slices, .seed = seed, .purpose = TimeJob::kData};
  for (const Amounts& amounts : MustTime(CountingTheHeap(), job, "while its memory was measured"))
    bytes.push_back(amounts.at(Metric::kDataBytes));
  return bytes;
}

Amounts Worker::MeasureMemory(Slice slice, uint64_t seed) const {
  slice.cases = 1;
  const auto measure = [&](const Worker& worker, TimeJob::Purpose purpose, Metric metric) {
    const TimeJob job = {.slices = {slice}, .seed = seed, .purpose = purpose};
    return std::pair(metric,
                     MustTime(worker, job, "while its memory was measured").at(0).at(metric));
  };
  Amounts amounts = {measure(*this, TimeJob::kPeak, Metric::kPeakBytes)};
  if (problem.variants[slice.variant].prepares)
    amounts.insert(measure(CountingTheHeap(), TimeJob::kRetained, Metric::kRetainedBytes));
  return amounts;
}

Worker Worker::CountingTheHeap() const {
  static const std::shared_ptr<const Spool> kLibrary = Spooled(kHeapCounter);
  Worker counting = *this;
  counting.preloads = {kLibrary->path()};
  return counting;
}

Worker Worker::CountingInstructions(const Callgrind& callgrind) const {
  Worker counting = *this;
  callgrind.Launch(counting.command, "algorace::StartCounting()", {"algorace::StopCounting()"});
  counting.most_bytes += Callgrind::kOverheadBytes;
  counting.timeout = std::max(timeout, kLeastCountingTimeout);
  return counting;
}

Counterexample Worker::Explain(const Counterexample& failure, uint64_t seed) const {
  constexpr size_t kMostCrashes = 20;
  const auto stopped = [&](const std::vector<json>& messages) {
    Counterexample least = failure;
    for (const json& message : messages) {
      if (message.contains("so far")) least = message["so far"];
    }
    Print(problem.variants[failure.variant].name + ": " +
          Describe(Locate(problem, least, seed), invocation));
  };
  // A smaller input may crash the worker. Shrinking is deterministic, so it then starts again and
  // skips that attempt. After a hang or too many crashes, it stops at that attempt.
  for (ExplainJob job = {failure, seed};;) {
    const Reply<Counterexample> reply =
        Typed<Counterexample>(Start(*this, "explain", job, {}, stopped));
    if (!reply.fault) return reply.value;
    const size_t attempt = reply.fault->origin.index;
    if (attempt == 0 || attempt > job.attempts || !job.fatal.insert(attempt).second) return failure;
    if (reply.fault->failure.kind == Failure::kHung || job.fatal.size() == kMostCrashes)
      job.attempts = attempt;
  }
}

Worker OwnWorker(const Problem& problem) {
  Worker worker{WithRecordedFlags(problem), {}, entries};
  std::ifstream arguments("/proc/self/cmdline");
  for (std::string word; std::getline(arguments, word, '\0');) worker.command.push_back(word);
  worker.command.at(0) = ThisExecutable();
  return worker;
}

std::vector<Worker> WorkersOf(const std::vector<std::string>& command) {
  Reply<std::vector<json>> reply = Start({{}, command}, "describe", {});
  if (reply.fault) {
    if (reply.value.empty()) reply.fault->failure.where = "without calling Race::Main";
    throw Error("the program " + Summary(reply.fault->failure));
  }
  std::vector<Worker> workers;
  for (const json& message : reply.value) {
    workers.push_back({message["done"].get<Problem>(), command, message["entry"].get<size_t>()});
  }
  return workers;
}

std::vector<std::string> AskedForm() {
  if (!IsWorker()) return {};
  const json order = Channel(Command::kSharedAs).Messages().at(0);
  auto words = order["form"].get<std::vector<std::string>>();
  if (words.empty() || order["entry"] != entries + 1) return {};
  words.insert(words.begin(), order["problem"].get<std::string>());
  return words;
}

bool Serve(const std::vector<const Problem*>& problems) {
  ++entries;
  if (!IsWorker()) return false;
  unsetenv(kVariable);  // A process that a variant starts must not become a worker.
  fcntl(Command::kSharedAs, F_SETFD, FD_CLOEXEC);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const Channel channel(Command::kSharedAs);
  const json order = channel.Messages().at(0);
  try {
    for (const Problem* problem : problems) {
      if (order["form"].empty()) Validate(*problem);
    }
    if (order["kind"] == "describe") {
      for (const Problem* problem : problems) {
        channel.Send({{"done", WithRecordedFlags(*problem)}, {"entry", entries}});
      }
      return true;
    }
    if (order["entry"] != entries) return true;
    const auto target = order["target"].get<std::string>();
    PinTarget(target.empty() ? CurrentTarget() : target);
    CurrentTarget();  // The first dispatch is slow, so it must not be timed with a variant.
    const auto found =
        std::ranges::find(problems, order["problem"].get<std::string>(), &Problem::name);
    if (found == problems.end()) throw Error("the program has other problems when started again");
    channel.Send({{"done", Do(**found, order["kind"], order["job"], channel)}});
  } catch (...) {
    channel.Send(Thrown(channel.activity()));
  }
  _exit(0);
}

}  // namespace algorace
