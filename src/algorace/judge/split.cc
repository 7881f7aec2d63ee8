#include "algorace/judge/split.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <future>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "algorace/base/encoding.h"
#include "algorace/judge/reader.h"
#include "algorace/judge/writer.h"
#include "algorace/os/files.h"
#include "algorace/os/resources.h"

namespace algorace {
namespace {

// The search for a line end gives up after this many bytes. A longer line is left to one thread,
// since one such case already takes enough memory.
constexpr uint64_t kLongestLine = uint64_t{4} << 20;
constexpr size_t kWindow = 4096;  // Bytes that the search reads at a time.

// How many numbers a line seems to have: 0, 1, or 2 for more.
int NumbersOn(std::string_view line) {
  const auto digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto first = std::ranges::find_if(line, digit);
  if (first == line.end()) return 0;
  return std::any_of(std::find_if_not(first, line.end(), digit), line.end(), digit) ? 2 : 1;
}

// Guesses where a case of several lines starts: at a lone number after a line of several. Returns 0
// if none of the first lines is such a line.
size_t LikelyStart(std::string_view lines) {
  constexpr size_t kMostLines = 64;
  int before = 0;
  for (size_t start = 0, end = 0, seen = 0;
       seen++ < kMostLines && (end = lines.find('\n', start)) != lines.npos; start = end + 1) {
    const int numbers = NumbersOn(lines.substr(start, end - start));
    if (numbers == 1 && before == 2) return start;
    if (numbers > 0) before = numbers;
  }
  return 0;
}

class SplitSolver {
 public:
  SplitSolver(const Problem& problem, size_t variant, int descriptor, const std::string& name,
              const Sink& output, const SplitRules& rules)
      : problem_(problem),
        variant_(variant),
        descriptor_(descriptor),
        name_(name),
        output_(output),
        rules_(rules),
        ring_(kChunksPerThread * rules.threads) {}

  std::string Run(uint64_t start, uint64_t size) {
    proven_ = start;
    size_ = size;
    // Serial and parallel phases alternate. While guesses keep failing, the serial stretches double
    // (exponential backoff), so the failures cost little.
    for (uint64_t stretch = 1; SolveSerially(stretch);) {
      SolveInParallel();
      stretch = std::max(written_ > 1 ? 0 : 2 * stretch, rules_.chunk_bytes / kSerialDivisor + 1);
    }
    lseek(descriptor_, static_cast<off_t>(proven_), SEEK_SET);
    return Warning(total_);
  }

 private:
  static constexpr size_t kChunksPerThread = 4;  // Claimed but not yet written, at most.
  static constexpr size_t kReaderBytes = size_t{64} << 10;
  // When chunks are sized, a byte of output counts as this many bytes of input.
  static constexpr size_t kAnswerWeight = 8;

  // Each of these divides SplitRules::chunk_bytes to give a size.
  static constexpr size_t kFirstChunkDivisor = 64;  // Chunks before any output has been seen.
  static constexpr size_t kLastChunkDivisor = 32;   // The least that the last chunks shrink to.
  static constexpr size_t kSerialDivisor = 4;       // The shortest serial stretch after a failure.

  struct Chunk {
    enum class State { kOpen, kSolved, kFailed } state;
    uint64_t end;
    uint64_t lines;
    uint64_t cases;
    Writer answers;
  };

  Reader Open(uint64_t start, uint64_t end, uint64_t line) const {
    return {FromRange(descriptor_, name_, start, end),
            name_,
            {.separators = JudgeOf(problem_).takes_separators,
             .buffer_size = kReaderBytes,
             .resumes_at_line = line}};
  }

  // Solves about `bytes` bytes in this thread. Returns false at the end of the file.
  bool SolveSerially(uint64_t bytes) {
    Reader reader = Open(proven_, UINT64_MAX, line_);
    Writer writer(output_);
    const Answered answered = JudgeOf(problem_).stream(problem_, variant_, reader, writer, bytes);
    if (total_.cases == 0) total_.opening = answered.opening;
    total_.cases += answered.cases;
    proven_ += reader.Offset();
    line_ = reader.position().line;
    return reader.Offset() >= bytes;
  }

  // Solves chunks on all threads, until one fails or none is left.
  void SolveInParallel() {
    claimed_ = written_ = 0;
    unclaimed_ = proven_;
    until_ = UINT64_MAX;
    std::vector<std::future<void>> threads;
    // In a virtual machine, Linux often starts a thread on its parent's core, and takes up to 10 ms
    // to move it to an idle one. So each gets a turn at once, in which it moves by itself.
    const auto work_elsewhere = [this, ours = CurrentCore()] {
      LeaveCore(ours);
      Work();
    };
    while (threads.size() + 1 < rules_.threads)
      threads.push_back(std::async(std::launch::async, work_elsewhere));
    std::this_thread::yield();
    Work();
    for (std::future<void>& thread : threads) thread.get();
  }

  // One thread's loop: claims the next chunk, solves it, and writes the answers that are ready.
  void Work() try {
    std::unique_lock lock(mutex_);
    while (true) {
      room_.wait(lock, [&] { return until_ == 0 || claimed_ - written_ < ring_.size(); });
      const std::optional<uint64_t> end = GuessCaseStart(unclaimed_ + NextChunkBytes());
      if (until_ == 0 || !end) return;
      Chunk& chunk = ring_[claimed_++ % ring_.size()];
      chunk.state = Chunk::State::kOpen;
      chunk.end = *end;
      const uint64_t start = std::exchange(unclaimed_, *end);
      lock.unlock();
      const bool solved = SolveChunk(start, chunk);
      lock.lock();
      chunk.state = solved ? Chunk::State::kSolved : Chunk::State::kFailed;
      if (!writing_) WriteInOrder(lock);
    }
  } catch (...) {
    const std::lock_guard lock(mutex_);
    Stop();
    throw;
  }

  // The last chunks are smaller, so that all threads finish together.
  uint64_t NextChunkBytes() const {
    const uint64_t share = (size_ - std::min(size_, unclaimed_)) / (2 * rules_.threads);
    return std::min(chunk_bytes_, std::max(share, rules_.chunk_bytes / kLastChunkDivisor + 1));
  }

  // The start of a line at or after `offset`, where a case is likely to start too.
  std::optional<uint64_t> GuessCaseStart(uint64_t offset) const {
    std::array<char, kWindow> buffer;
    const auto window = [&](uint64_t at) {
      return std::string_view(buffer.data(), FromRange(descriptor_, name_, at, UINT64_MAX)(buffer));
    };
    for (uint64_t at = offset; at < offset + kLongestLine; at += kWindow) {
      const std::string_view text = window(at);
      if (text.empty()) break;
      const size_t end = text.find('\n');
      if (end != text.npos) return at + end + 1 + LikelyStart(window(at + end + 1));
    }
    return std::nullopt;
  }

  // Returns false if the chunk does not consist of whole, valid cases.
  bool SolveChunk(uint64_t start, Chunk& chunk) const try {
    chunk.answers.Take();  // Discards the answers of a cancelled chunk.
    chunk.answers.Reserve(2 * rules_.chunk_bytes / kAnswerWeight);
    Reader reader = Open(start, chunk.end, 1);
    chunk.cases = JudgeOf(problem_).stream(problem_, variant_, reader, chunk.answers, until_).cases;
    chunk.lines = reader.position().line - 1;
    return !reader.saw_end_mark();  // A Ctrl-Z is valid only at the end of the whole file.
  } catch (const Error&) {
    return false;
  }

  // Writes the answers of solved chunks in file order. One thread at a time does this, while the
  // others go on solving.
  void WriteInOrder(std::unique_lock<std::mutex>& lock) {
    for (writing_ = true; until_ != 0 && written_ < claimed_; ++written_, room_.notify_all()) {
      Chunk& chunk = ring_[written_ % ring_.size()];
      if (chunk.state == Chunk::State::kFailed) Stop();
      if (chunk.state != Chunk::State::kSolved) break;
      lock.unlock();
      const std::string_view answers = chunk.answers.Take();
      output_(answers);
      lock.lock();
      // Where answers are longer than their cases, chunks shrink so that the answers fit in the
      // cache.
      chunk_bytes_ =
          rules_.chunk_bytes / (1 + kAnswerWeight * answers.size() / (chunk.end - proven_)) + 1;
      proven_ = chunk.end;
      line_ += chunk.lines;
      total_.cases += chunk.cases;
    }
    writing_ = false;
  }

  void Stop() {
    until_ = 0;
    room_.notify_all();
  }

  const Problem& problem_;
  size_t variant_;
  int descriptor_;
  const std::string& name_;
  const Sink& output_;
  SplitRules rules_;

  uint64_t size_ = 0;
  // Everything before this offset has been answered, and it lies between two cases.
  uint64_t proven_ = 0;
  uint64_t line_ = 1;
  Answered total_;

  std::mutex mutex_;
  std::condition_variable room_;  // Signals a free slot in ring_, or a cancellation.
  std::vector<Chunk> ring_;
  size_t claimed_ = 0;      // How many chunks threads have claimed in this parallel phase.
  size_t written_ = 0;      // How many of those have had their answers written.
  uint64_t unclaimed_ = 0;  // The offset at which the next chunk starts.
  uint64_t chunk_bytes_ = rules_.chunk_bytes / kFirstChunkDivisor;
  bool writing_ = false;
  std::atomic<uint64_t> until_;  // Setting this to 0 cancels the chunks that are being solved.
};

}  // namespace

std::string SolveFile(const Problem& problem, size_t variant, int descriptor,
                      const std::string& name, const Sink& output, const SplitRules& rules) {
  struct stat status {};
  const off_t position = lseek(descriptor, 0, SEEK_CUR);
  if (rules.threads > 1 && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
      status.st_size - position > static_cast<off_t>(rules.chunk_bytes / 2)) {
    constexpr uint64_t kByteOrderMarkBytes = 3;
    const auto start = static_cast<uint64_t>(position);
    if (const std::optional<size_t> mark =
            Utf8Start(ReadAll(FromRange(descriptor, name, start, start + kByteOrderMarkBytes)))) {
      return SplitSolver(problem, variant, descriptor, name, output, rules)
          .Run(start + *mark, static_cast<uint64_t>(status.st_size));
    }
  }
  return Solve(problem, variant, FromDescriptor(descriptor, name), name, output);
}

}  // namespace algorace
