#include "algorace/check/digest.h"

#include "support.h"

namespace algorace {
namespace {

Digest DigestOf(std::string_view text, size_t piece) {
  Digest digest;
  for (size_t at = 0; at < text.size(); at += piece) digest.Append(text.substr(at, piece));
  return digest;
}

TEST(Digest, FindsTheFirstBlockThatDiffersHoweverTheBytesArrive) {
  constexpr size_t kBlock = Digest::kBlockBytes;
  const std::string text(3 * kBlock + 5, 'x');
  const Digest whole = DigestOf(text, text.size());
  EXPECT_EQ(DigestOf(text, 1000).DiffersFrom(whole), std::nullopt);
  for (const size_t place : {size_t{0}, kBlock - 1, kBlock, 3 * kBlock + 4}) {
    std::string changed = text;
    changed[place] = 'y';
    EXPECT_EQ(DigestOf(changed, 777).DiffersFrom(whole), place / kBlock * kBlock);
    EXPECT_EQ(DigestOf(text.substr(0, place), 777).DiffersFrom(whole), place / kBlock * kBlock);
    EXPECT_EQ(whole.DiffersFrom(DigestOf(text.substr(0, place), 777)), place / kBlock * kBlock);
  }
}

}  // namespace
}  // namespace algorace
