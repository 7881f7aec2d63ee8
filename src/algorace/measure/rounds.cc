#include "algorace/measure/rounds.h"

#include <algorithm>
#include <condition_variable>
#include <future>
#include <mutex>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "algorace/os/resources.h"
#include "algorace/os/terminal.h"
#include "algorace/random.h"

namespace algorace {
namespace {

// With more sides than this, their order is shuffled instead of following a Williams design.
constexpr size_t kMostBalancedSides = 12;

// A round is postponed by at most this many layouts, so that the short rounds of a subject that is
// hard to decide cannot keep it waiting until the deadline.
constexpr size_t kMostPostponements = 20;

// Takes one round, and returns whether it counts. If it does, its amounts are added to the table.
bool TakeRound(Comparison& comparison, const Effort& effort, int core, double deadline) {
  SampleTable& table = *comparison.table;
  std::vector<size_t> left;
  for (size_t side = 0; side < table.size(); ++side) {
    if (!table[side].failure) left.push_back(side);
  }
  if (left.empty()) return false;  // All failed in another heat after the request was made.
  Round round = {effort, BalancedOrder(left.size(), comparison.rounds), core, deadline};
  for (size_t& side : round.order) side = left[side];
  round.sharing = std::max(effort.sharing, Needs(table));
  if (round.sharing == Sharing::kAnyCore || round.counted) round.core = -1;
  const Metric metric = round.counted ? Metric::kInstructions : Metric::kTime;
  if (!round.placement) round.placement = table[left[0]].Of(metric, round.stage).size();

  const double start = Now();
  Samples samples = comparison.subject->Take(round);
  bool counts = samples.size() >= round.order.size();
  for (const auto& [side, sample] : samples) {
    Side& kept = table[side];
    kept.needs = std::max(kept.needs, sample.needs);
    if (sample.failure) kept.failure = sample.failure;
    if (!sample.uncountable.empty()) kept.uncountable = sample.uncountable;
    if (!sample.note.empty()) kept.note = sample.note;
    counts &= !sample.failure && sample.needs <= round.sharing;
  }
  if (!counts) return false;
  for (auto& [side, sample] : samples) {
    sample.amounts[Metric::kRoundSeconds] = Now() - start;
    if (sample.printed) table[side].printed.push_back(std::move(*sample.printed));
    for (const auto& [measured, amount] : sample.amounts)
      table[side].At(measured, round.stage).push_back(amount);
  }
  ++comparison.rounds;
  return true;
}

class Scheduler {
 public:
  Scheduler(std::vector<Comparison>& comparisons, const RoundLimits& allowance)
      : comparisons_(comparisons), allowance_(allowance) {
    for (size_t index = 0; index < comparisons.size(); ++index) Ask(index);
  }

  // Serves requests until none is left. Each core has a thread that calls this.
  void Work(std::optional<int> core) {
    std::unique_lock lock(mutex_);
    const absl::Cleanup also_on_error = [&] {
      if (!lock.owns_lock()) lock.lock();
      over_ = true;
      changed_.notify_all();
    };
    while (true) {
      // A round may start if none is running, or if it and the running ones can share the machine.
      changed_.wait(lock, [&] {
        return over_ || busy_ == 0 ||
               (shared_ && !waiting_.empty() && waiting_.begin()->first.shares);
      });
      if (!over_ && waiting_.empty() && !wanting_layout_.empty()) {
        if (!layouts_->Next()) layouts_ = nullptr;
        waiting_.swap(wanting_layout_);
        if (layouts_ != nullptr) PostponeSpareLongRounds();
      }
      if (over_ || waiting_.empty()) return;
      auto next = waiting_.extract(waiting_.begin());
      Request& request = next.mapped();
      Comparison& comparison = comparisons_[next.key().index];
      constexpr double kTinySeconds = 1e-9;  // Avoids a division by zero.
      const double spent = Now() - start_;
      ShowProgress(spent / (spent + ahead_ / static_cast<double>(++busy_) + kTinySeconds),
                   comparison.name);
      shared_ = next.key().shares;
      changed_.notify_all();
      lock.unlock();
      const bool taken =
          TakeRound(comparison, request.effort, core.value_or(CurrentCore()), allowance_.deadline);
      lock.lock();
      --busy_;
      if (!taken) WithdrawFailed(comparison);
      if (taken && --request.rounds > 0) {
        QueueFor(request).insert(std::move(next));
      } else {
        ahead_ -= request.seconds_ahead;
        Ask(next.key().index);
      }
      changed_.notify_all();
    }
  }

 private:
  // A request's place in the queue. Within one priority, the rounds that need the whole machine are
  // kept together, since each switch between the two kinds leaves a core idle.
  struct Turn {
    bool operator<(const Turn& other) const {
      return std::tie(priority, shares, index) <
             std::tie(other.priority, other.shares, other.index);
    }

    size_t priority;
    bool shares;   // Whether other rounds may run on other cores at the same time.
    size_t index;  // Into comparisons_.
  };

  std::map<Turn, Request>& QueueFor(const Request& request) {
    const bool timed = !request.effort.counted && request.effort.stage != Stage::kPeakMemory;
    return timed && layouts_ != nullptr ? wanting_layout_ : waiting_;
  }

  // The next layout has to wait for every round on this one, so a lone full-length round would
  // leave the other cores idle. Those that do not fill all cores wait for more, while there is
  // other work.
  void PostponeSpareLongRounds() {
    std::vector<Turn> long_ones;
    for (const auto& [turn, request] : waiting_) {
      if (turn.shares && request.effort.stage == Stage::kFullLength) long_ones.push_back(turn);
    }
    const size_t spare = long_ones.size() % std::max<size_t>(allowance_.cores.size(), 1);
    if (spare == 0 || spare == waiting_.size() || ++postponements_ > kMostPostponements) {
      postponements_ = 0;
      return;
    }
    for (const Turn& turn : std::span(long_ones).last(spare))
      wanting_layout_.insert(waiting_.extract(turn));
  }

  // Takes the sides that have failed in this comparison out of the others of its race. Those then
  // count as skipped, so that the failure itself stays where it happened.
  void WithdrawFailed(const Comparison& comparison) {
    for (size_t side = 0; comparison.race && side < comparison.table->size(); ++side) {
      const Failure& failure = (*comparison.table)[side].failure;
      if (!failure || failure.kind == Failure::kSkipped) continue;
      for (Comparison& other : comparisons_) {
        if (other.race != comparison.race || (*other.table)[side].failure) continue;
        (*other.table)[side].failure = {Failure::kSkipped, 0, "it failed on another input"};
      }
    }
  }

  // Consults a comparison's stopping rule, and queues its request if that is allowed.
  void Ask(size_t index) {
    SampleTable& table = *comparisons_[index].table;
    for (Side& side : table)
      side.runs_with_suite = comparisons_[index].subject->Supports(Stage::kWholeSuite);
    const std::optional<Request> request = comparisons_[index].rule(table);
    if (!request || request->priority > allowance_.last_priority) return;
    const bool shares = std::max(request->effort.sharing, Needs(table)) == Sharing::kAtOnce;
    QueueFor(*request)[{request->priority, shares, index}] = *request;
    ahead_ += request->seconds_ahead;
  }

  std::vector<Comparison>& comparisons_;
  const RoundLimits& allowance_;
  const double start_ = Now();
  std::mutex mutex_;
  std::condition_variable changed_;
  Layouts* layouts_ = allowance_.layouts;
  std::map<Turn, Request> waiting_;
  std::map<Turn, Request> wanting_layout_;  // Requests that wait for the next layout.
  size_t postponements_ = 0;                // How many layouts in a row have had rounds postponed.
  double ahead_ = 0;                        // The estimated work left, in seconds of one core.
  size_t busy_ = 0;                         // How many rounds are running.
  bool shared_ = false;                     // Whether those rounds allow others beside them.
  bool over_ = false;
};

}  // namespace

size_t Period(size_t count) {
  if (count < 2 || count > kMostBalancedSides) return 1;
  return count % 2 == 1 ? 2 * count : count;
}

std::vector<size_t> BalancedOrder(size_t count, size_t round) {
  std::vector<size_t> order(count);
  if (count > kMostBalancedSides) {
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), Random(round));
    return order;
  }
  // The first row is 0, 1, n - 1, 2, n - 2, ..., and each later row adds 1 modulo n. An odd n is
  // balanced only together with the mirror images of those rows.
  for (size_t place = 0; place < count; ++place)
    order[place] = (round + (place % 2 == 1 ? (place + 1) / 2 : count - place / 2)) % count;
  if (count % 2 == 1 && round / count % 2 == 1) std::ranges::reverse(order);
  return order;
}

void RunRounds(std::vector<Comparison>& comparisons, const RoundLimits& allowance) {
  BeginStage(allowance.progress_share);
  Scheduler scheduler(comparisons, allowance);
  if (allowance.cores.size() < 2 || comparisons.size() < 2) return scheduler.Work(std::nullopt);
  const InterruptGuard guard;
  std::vector<std::future<void>> threads;
  threads.reserve(allowance.cores.size());
  for (const int core : allowance.cores)
    threads.push_back(std::async(std::launch::async, &Scheduler::Work, &scheduler, core));
  for (std::future<void>& thread : threads) thread.get();
}

double SecondsAhead(const Comparison& comparison) {
  return comparison.rule(*comparison.table).value_or(Request()).seconds_ahead;
}

}  // namespace algorace
