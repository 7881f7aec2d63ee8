// Known-wrong variants, which test the checks.
#include <cmath>
#include <numeric>
#include <set>

#include "algorace/check/check.h"
#include "algorace/check/forecast.h"
#include "algorace/check/ladder.h"
#include "algorace/problems/digits/digits.h"
#include "algorace/problems/painting/painting.h"
#include "algorace/problems/prizes/prizes.h"
#include "support.h"

namespace algorace {
namespace {

using Numbers = std::vector<int>;

CheckResult CheckAll(const Problem& problem, std::vector<uint64_t> sizes = {}) {
  Validate(problem);
  CheckJob job = {std::vector<size_t>(problem.variants.size()), {0}, std::move(sizes), 9};
  std::iota(job.variants.begin(), job.variants.end(), 0);
  Activity activity;
  return Check(problem, job, activity);
}

// "NAME: counterexample" for all who fail on the first case that has a failure.
std::string Failures(const Problem& problem, std::vector<uint64_t> sizes = {}) {
  std::string text;
  Activity activity;
  for (const Counterexample& failure : CheckAll(problem, std::move(sizes)).failures) {
    text += problem.variants[failure.variant].name + ": " +
            Describe(Locate(problem, Explain(problem, {failure, 9}, activity), 9), {});
  }
  return text;
}

template <class Input>
std::string Failures(const Race<Input>& race, std::vector<uint64_t> sizes = {}) {
  return Failures(RaceAccess::Erase(race), std::move(sizes));
}

// The loser's time doubles with each item, so a forecast that has missed some sizes is far too low.
// From kRivalSlows on, it is no longer sure that two others are far ahead of it.
TEST(Check, NeverCallsAVariantAgainOnceItHasPlainlyLost) {
  constexpr size_t kRivalSlows = 40;
  constexpr double kSecondsAtSizeZero = 1e-9;
  const auto spin = [](double seconds) {
    for (const double end = ThreadSeconds() + seconds; ThreadSeconds() < end;) {
    }
    return 0;
  };
  size_t largest = 0;
  Race race("doubling", [](size_t size, Random&) { return size; });
  race.Add("quick", [](size_t) { return 0; });
  race.Add("rival", [&](size_t size) { return size < kRivalSlows ? 0 : spin(2e-3); });
  race.Add("loser", [&](size_t size) {
    largest = std::max(largest, size);
    return size < kRivalSlows ? spin(std::ldexp(kSecondsAtSizeZero, static_cast<int>(size))) : 0;
  });
  Activity activity;
  const CheckResult result = Check(RaceAccess::Erase(race),
                                   {.variants = {0, 1, 2},
                                    .workloads = {0},
                                    .sizes = {8, 64},
                                    .timed = {0, 1, 2},
                                    .droppable = {2},
                                    .most_seconds = 1e6},
                                   activity);
  EXPECT_LT(largest, kRivalSlows);
  EXPECT_THAT(result.plans.back().portions[2].skipped, HasSubstr("too far behind"));
}

Race<Numbers> Countdown() {
  return {"sum", [](size_t size, Random&) {
            Numbers numbers(size);
            std::iota(numbers.rbegin(), numbers.rend(), -1);
            return numbers;
          }};
}

int Sum(const Numbers& numbers) { return std::accumulate(numbers.begin(), numbers.end(), 0); }

auto WrongAt(size_t size, int by = 1) {
  return [=](const Numbers& numbers) { return Sum(numbers) + (numbers.size() == size ? by : 0); };
}

double PastTen(const Numbers& numbers) { return numbers.size() > 10 ? 1e10 : 1; }

TEST(Check, TriesEverySizeUpTo64AndEverySizeThatIsRaced) {
  for (size_t size = 1; size <= 64; ++size) {
    EXPECT_THAT(
        Failures(Countdown().Add("a", Sum).Add("b", WrongAt(size))),
        StartsWith("b: wrong answer, against a (on random at size " + std::to_string(size) + ","));
  }
  EXPECT_THAT(Failures(Countdown().Add("a", Sum).Add("b", WrongAt(777)), {777}),
              HasSubstr("size 777"));
}

TEST(Check, ShowsTheInputAndBothAnswers) {
  EXPECT_EQ(Failures(Countdown().Add("a", Sum).Add("b", WrongAt(3, -9))),
            "b: wrong answer, against a (on random at size 3, seed 9)\n"
            "  input:    [1, 0, -1]\n  expected: 0\n  got:      -9\n");
}

TEST(Check, DrawsFreshInputsAtEachSize) {
  std::set<uint64_t> seen;
  Race race("draw", [](size_t, Random& random) { return random(); });
  race.Add("a", [&](uint64_t bits) { return seen.insert(bits), 0; });
  CheckAll(RaceAccess::Erase(race));
  EXPECT_GE(seen.size(), 3 * 64U);
}

TEST(Check, BelievesTheReferenceThenTheMajorityAndNobodyInATie) {
  EXPECT_THAT(Failures(Countdown().Add("a", WrongAt(5)).Add("b", Sum).Add("c", Sum)),
              AllOf(StartsWith("b: "), HasSubstr("\nc: "), HasSubstr("Is the expected one right")));
  Race race = Countdown().Add("a", Sum).Steps(PastTen).Add("b", WrongAt(20)).Add("c", Sum);
  EXPECT_THAT(Failures(race),
              AllOf(StartsWith("b: wrong answer, against c"),
                    HasSubstr("\nc: wrong answer, against b"), HasSubstr("no majority")));
  EXPECT_THAT(Failures(race.Add("d", Sum)), AllOf(StartsWith("b: "), Not(HasSubstr("\nc: "))));
}

TEST(Check, MarksALoneVariantUnchecked) {
  const CheckResult result =
      CheckAll(RaceAccess::Erase(Countdown().Add("a", Sum).Steps(PastTen).Add("b", Sum)), {10, 11});
  EXPECT_TRUE(result.plans.at(0).portions[1].checked);
  EXPECT_FALSE(result.plans.at(1).portions[1].checked);
  EXPECT_THAT(result.plans.at(1).portions[0].skipped, HasSubstr("steps"));
  EXPECT_GT(result.tallies[1].unchecked, 0U);
}

TEST(Check, TakesEveryFormOfVariant) {
  Race race = Countdown();
  race.Add("in place", [](auto& numbers) { std::ranges::sort(numbers); });
  race.Add("by value", [](Numbers numbers) { return std::ranges::reverse(numbers), numbers; });
  race.Add("span", [](std::span<int> numbers) { std::ranges::reverse(numbers); });
  race.Add("spoils", [](Numbers& numbers) { return std::ranges::reverse(numbers), numbers; });
  race.Add("forwarded", [](auto&& numbers) { return std::ranges::reverse(numbers), numbers; });
  race.Add("move-only", [calls = std::make_unique<int>()](Numbers& numbers) mutable {
    ++*calls;
    std::ranges::reverse(numbers);
  });
  const auto as_set = [](const Numbers& numbers) {
    return std::set(numbers.begin(), numbers.end());
  };
  race.Add("prepared", as_set, [](const auto& set) { return Numbers(set.begin(), set.end()); });
  race.Add("both", as_set, [](const std::set<int>& set, const Numbers& numbers) {
    return Numbers(set.begin(), std::next(set.begin(), std::ssize(numbers)));
  });
  race.Add(
      "prepared in place", [](Numbers numbers) { return numbers; },
      [](Numbers& numbers) { std::ranges::reverse(numbers); });
  EXPECT_EQ(Failures(race, {100}), "");
  EXPECT_THAT(Failures(race.Add("idle", [](Numbers&) {})), HasSubstr("got:      [0, -1]"));
}

TEST(Check, GivesAVariantThatChangesItsIndexAFreshOneForEachCall) {
  using Table = std::multiset<int>;
  const auto build = [](const Numbers& numbers) { return Table(numbers.begin(), numbers.end()); };
  const auto insert = [](Table& table, const Numbers& numbers) {
    table.insert(numbers.begin(), numbers.end());
  };
  Race counted = Countdown().Add("twice", [](const Numbers& all) { return 2 * all.size(); });
  counted.Add("plain", build, [=](Table& table, const Numbers& all) {
    insert(table, all);
    return table.size();
  });
  counted.Add("generic", build, [=](auto& table, const auto& all) {
    insert(table, all);
    return table.size();
  });
  counted.Add("forwarded", build, [=](auto&& table, const auto& all) {
    insert(table, all);
    return table.size();
  });
  counted.Add("reads", build,
              [](const auto& table, const auto& all) { return table.size() + all.size(); });
  EXPECT_EQ(Failures(counted, {100}), "");
  std::vector<bool> fresh;
  for (const Problem::Variant& variant : RaceAccess::Erase(counted).variants)
    fresh.push_back(variant.consumes);
  EXPECT_THAT(fresh, ElementsAre(false, true, true, true, false));

  Race left = Countdown().Add("inserts", build, insert);
  EXPECT_THAT(Failures(left.Add("idle", build, [](Table&, const Numbers&) {})),
              HasSubstr("expected: [-1, -1]\n  got:      [-1]"));
}

TEST(Check, RefusesCopiesThatShareABufferWhichCannotBePrinted) {
  class Handle {
   public:
    explicit Handle(Numbers numbers) : numbers_(new Numbers(std::move(numbers))) {}
    Numbers& get() { return *numbers_; }

   private:
    std::shared_ptr<Numbers> numbers_;
  };
  Race race("least", [](size_t, Random&) { return Handle({3, 1, 2}); });
  race.Add("scan", [](Handle& keys) { return std::ranges::min(keys.get()); });
  EXPECT_EQ(
      Failures(Race(race).Add("again", [](Handle& keys) { return std::ranges::min(keys.get()); })),
      "");
  race.Add("sort", [](Handle& keys) { return std::ranges::sort(keys.get()), keys.get()[0]; });
  race.Add("idle", [](Handle& keys) { return keys.get()[0]; });
  EXPECT_THAT(ErrorOf([&] { Failures(race); }),
              HasSubstr("idle gives a different answer after it has run"));
}

// It counts how often it is read.
struct Lazy {
  struct Iterator {
    using value_type = int;
    using difference_type = ptrdiff_t;
    bool operator==(const Iterator&) const = default;
    int operator*() const { return ++*reads, at; }
    Iterator& operator++() { return ++at, *this; }
    Iterator operator++(int) { return {reads, at++}; }
    int* reads;
    int at;
  };
  Iterator begin() const { return {reads, 0}; }
  Iterator end() const { return {reads, 5}; }
  int* reads;
};

TEST(TimedLoop, ReadsALazyAnswerWhereverItLies) {
  int reads = 0;
  const auto reads_of = [&](auto answer) {
    const Problem problem =
        RaceAccess::Erase(Countdown().Add("lazy", [=](const Numbers&) { return answer; }));
    const Cases cases = {std::make_shared<Numbers>()};
    const auto loop = problem.variants[0].loop(cases);
    loop->Prepare();
    loop->Run();
    return std::exchange(reads, 0);
  };
  struct Both {
    int count;
    Lazy lazy;
  };
  const Lazy lazy = {&reads};
  EXPECT_EQ(reads_of(lazy), 5);
  EXPECT_EQ(reads_of(std::vector{std::pair(1, lazy), std::pair(2, lazy)}), 10);
  EXPECT_EQ(reads_of(std::optional(Both{1, lazy})), 5);
  static_assert(!detail::HoldsLazy<std::vector<bool>, 3>() &&
                !detail::HoldsLazy<std::span<int>, 3>());
}

TEST(Forecast, LeavesOutWhatWasNeitherWorkNorWaiting) {
  Forecast::Stopwatch watch(/*careful=*/true);
  watch.start -= 100;
  EXPECT_TRUE(watch.Seconds() < 50 || VoluntarySwitches() > watch.waits);
  usleep(1000);
  EXPECT_GE(watch.Seconds(), 100);
}

TEST(Check, IsNotFooledByWhatVariantsShare) {
  int buffer = 0;
  const auto writing = [&](int value) {
    return [&, value](const Numbers&) { return std::span(&(buffer = value), 1); };
  };
  EXPECT_THAT(Failures(Countdown().Add("a", writing(1)).Add("b", writing(7))),
              HasSubstr("got:      [7]"));

  Race race("handle", [](size_t, Random&) { return std::make_shared<Numbers>(Numbers{2, 1}); });
  race.Add("sort", [](auto& numbers) { std::ranges::sort(*numbers); }).Add("idle", [](auto&) {});
  EXPECT_THAT(ErrorOf([&] { Failures(race); }), StartsWith("sort changed the input that all"));

  const auto by_value = [](auto numbers) { numbers.clear(); };
  const auto forwarded = [](auto&& numbers) { numbers.clear(); };
  static_assert(detail::ChangesNothing<decltype(by_value), Numbers>);
  static_assert(!detail::ChangesNothing<decltype(forwarded), Numbers>);
}

TEST(Check, ChecksWorkloadsThatAreNotRacedPastTheSmallSizes) {
  Race race = Countdown().Workload("zeros", [](size_t size, Random&) { return Numbers(size); });
  race.Add("a", Sum).Add(
      "b", [](const Numbers& all) { return all.size() > 255 && all[0] == 0 ? 1 : Sum(all); });
  EXPECT_THAT(Failures(race, {4096}), HasSubstr("on zeros at size 256"));
}

TEST(Check, TakesAnInputThatCannotBeCopiedAndAnswersOfOtherWidths) {
  Race race("box",
            [](size_t size, Random&) { return std::make_unique<int>(-static_cast<int>(size)); });
  race.Add("int", [](const auto& box) { return *box; });
  race.Add("long", [](const auto& box) { return long{*box}; });
  EXPECT_EQ(Failures(race), "");
  race.Add("unsigned", [](const auto& box) { return static_cast<uint64_t>(*box); });
  EXPECT_THAT(Failures(race), HasSubstr("expected: -1\n  got:      18446744073709551615"));
}

TEST(Check, UsesTheProblemsOwnEqualityCasesShrinkerAndPrinter) {
  Race race = Countdown().Add("a", Sum).Add("b", WrongAt(30, 2)).Add("c", WrongAt(0));
  race.Equal([](int one, int other) { return (one - other) % 2 == 0; });
  EXPECT_EQ(Failures(race), "");
  race.Cases("empty", [] { return std::vector<Numbers>(1); });
  EXPECT_THAT(Failures(race),
              StartsWith("c: wrong answer, against a (on empty, seed 9)\n  input:    []"));

  race = Countdown().Add("a", Sum);
  race.Add("b", [](const Numbers& numbers) { return numbers[0] == 20 ? 0 : Sum(numbers); });
  EXPECT_THAT(Failures(race), HasSubstr("[20, 19, 18,"));
  race.Printer([](const Numbers& numbers) { return std::to_string(numbers.size()) + " left"; });
  race.Shrinker([](Numbers numbers) {
    numbers.pop_back();
    return std::vector(numbers.empty() ? 0 : 1, numbers);
  });
  EXPECT_THAT(Failures(race),
              HasSubstr("shrunk from random at size 22, seed 9)\n  input:    1 left"));
}

TEST(Check, GivesTheInputToAnEqualityThatTakesIt) {
  Race race("least", [](size_t, Random&) { return Numbers{5, 1, 1}; });
  race.Add("first", [](const Numbers&) { return 1U; }).Add("last", [](const Numbers&) {
    return 2U;
  });
  race.Equal(
      [](const Numbers& keys, size_t one, size_t other) { return keys[one] == keys[other]; });
  EXPECT_EQ(Failures(race), "");
  EXPECT_THAT(Failures(race.Add("wrong", [](const Numbers&) { return 0U; })),
              StartsWith("wrong: "));
}

TEST(Check, TriesPatternsAtTheRacedSizesIfThatIsQuick) {
  Race race("first", [](size_t size, Random& random) { return std::pair(size, random()); });
  race.Add("wide", [](const auto&) { return false; });
  race.Add("narrow", [](const auto& input) { return input.first > 99999 && input.second == 0; });
  const Problem problem = RaceAccess::Erase(race);
  Activity activity;
  const CheckJob screen = {
      .variants = {0, 1}, .workloads = WithPatterns(problem, 0), .sizes = {100000}, .screen = true};
  const CheckResult result = Check(problem, screen, activity);
  ASSERT_EQ(result.failures.size(), 1U);
  EXPECT_EQ(result.failures[0].origin.size, 100000U);
}

TEST(Validate, PutsMisuseInPlainWords) {
  const auto refusal = [](const Race<Numbers>& race) {
    return ErrorOf([&] { Validate(RaceAccess::Erase(race)); });
  };
  EXPECT_THAT(refusal(Countdown()), HasSubstr("no variant"));
  EXPECT_THAT(refusal(Countdown().Idea("?").Add("a", Sum)), HasSubstr("call Add first"));
  EXPECT_THAT(refusal(Countdown().Add("a", Sum).Add("a", Sum)), HasSubstr("\"a\" is taken"));
  EXPECT_THAT(refusal(Countdown().Add("a", Sum).Baseline("b")), HasSubstr("expected one of a"));
  EXPECT_THAT(refusal(Countdown().Add("a", Sum).Sizes({0})), HasSubstr("1 or more"));
  EXPECT_THAT(refusal(Countdown().Add("a", Sum).SkipPattern("up")), HasSubstr("unknown pattern"));
  EXPECT_THAT(refusal(Countdown().Add("a", Sum).Tolerance(-1)), HasSubstr("tolerance"));
  EXPECT_EQ(refusal(Countdown().Add("a", Sum).Add("b", [](const Numbers&) { return 0.5; })),
            "the variant \"b\" answers with a floating-point number, but answers are compared as "
            "an integer");
}

TEST(Curve, ForetellsPowersAndExponentials) {
  const auto foretold = [](auto amount, uint64_t last, double at) {
    Curve curve(1e-5);
    for (const uint64_t size : Ladder(1, UINT64_MAX, {last}, last <= 64)) {
      if (size <= last) curve.Record(static_cast<double>(size), amount(static_cast<double>(size)));
    }
    return curve.At(at) / amount(at);
  };
  EXPECT_NEAR(foretold([](double) { return 0.1; }, 4096, 1e6), 1, 0.01);
  EXPECT_NEAR(foretold([](double n) { return n * 1e-6; }, 4096, 65536), 1, 0.01);
  EXPECT_NEAR(foretold([](double n) { return n * n * 1e-9; }, 16384, 1e6), 1, 0.01);
  EXPECT_NEAR(foretold([](double n) { return std::exp2(n) * 1e-9; }, 30, 31), 1, 0.1);
  EXPECT_NEAR(foretold([](double n) { return std::tgamma(n + 1) * 1e-9; }, 12, 13), 1, 0.3);
}

template <class Input, class Answer>
std::string WithVariant(const char* name, Answer (*solve)(const Input&)) {
  Catalog catalog = BuiltIn();
  catalog.AddVariant(name, Variant<Input, Answer>{"under-test", "", "", "", solve,
                                                  [](const Input&) { return 1.0; }});
  const Problem& problem = CatalogAccess::Find(catalog, name);
  return Failures(problem, problem.sizes);
}

TEST(Check, FindsARunThatIsLostBetweenBlocks) {
  const std::string failure = WithVariant(
      "painting", +[](const painting::Street& street) {
        const auto middle = street.begin() + std::min<std::ptrdiff_t>(64, std::ssize(street));
        painting::Kilograms used = painting::Automaton({street.begin(), middle});
        const painting::Kilograms rest = painting::Automaton({middle, street.end()});
        for (size_t bucket = 0; bucket < used.size(); ++bucket) used[bucket] += rest[bucket];
        return used;
      });
  EXPECT_THAT(failure, AllOf(HasSubstr("against simulation"), HasSubstr("seed 9")));
  const size_t input = failure.find("input:    ") + 10;
  EXPECT_EQ(failure.find('\n', input) - input, 2 * 65U - 1);  // No shorter street shows it.
}

TEST(Check, FindsCountsOf32Bits) {
  EXPECT_THAT(WithVariant(
                  "prizes",
                  +[](const prizes::Offer& offer) {
                    prizes::Winnings won = prizes::Division(offer);
                    for (uint64_t& count : won.counts) count &= 0xFFFFFFFF;
                    return won;
                  }),
              AllOf(HasSubstr("against division"), HasSubstr("input:    3\n")));
}

TEST(Check, ShrinksToTheSmallestFailingNumber) {
  EXPECT_THAT(WithVariant(
                  "digits",
                  +[](const uint64_t& rooms) {
                    return digits::Table(std::min<uint64_t>(rooms, 123456789012));
                  }),
              HasSubstr("input:    123456789013\n"));
}

}  // namespace
}  // namespace algorace
