#include "algorace/judge/writer.h"
#include "absl/strings/str_join.h"
#include "algorace/base/simd.h"
#include "algorace/random.h"
#include "support.h"

namespace algorace {
namespace {

TEST(Writer, SpellsEveryLengthAndEveryGroupOfDigits) {
  std::vector<uint64_t> numbers = {~uint64_t{0}};
  for (uint64_t power = 1, digits = 1; digits <= 20; power *= 10, ++digits) {
    numbers.insert(numbers.end(), {power - 1, power, power + 1, 12345678901234567890U / power});
  }
  Random random(1);
  for (uint64_t group = 0; group < 10000; ++group) {
    const uint64_t round = (random() >> (group % 24 + 38)) * 100'000'000;
    numbers.insert(numbers.end(), {group * 1'0001'0001, group * 10'000 + 9999, round, round - 1,
                                   random() >> group % 64});
  }
  // Only a batch without a long number is spelt in SIMD.
  std::stable_partition(numbers.begin(), numbers.end(),
                        [](uint64_t number) { return number >> 50 == 0; });
  const std::string expected = "7\n" + absl::StrJoin(numbers, " ") + "\n0\n";
  for (const std::string& target : SupportedTargets()) {
    PinTarget(target);
    const std::string text = Written([&](Writer& writer) {
      writer.Line(7);
      writer.Line(numbers);
      writer.Line(0);
    });
    EXPECT_TRUE(text == expected) << target;
  }
  PinTarget(SupportedTargets().front());
}

}  // namespace
}  // namespace algorace
