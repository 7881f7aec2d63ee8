#include <istream>
#include <ostream>

#include "algorace/problems/prizes/definition.h"

namespace algorace::prizes {

void Contestant(std::istream& in, std::ostream& out) {
  Offer offer{};
  for (size_t n = 0; in >> n;) {
    offer.points.resize(n);
    for (uint32_t& points : offer.points) in >> points;
    for (uint32_t& price : offer.prices) in >> price;
    const Winnings won = Division(offer);
    for (size_t prize = 0; prize < kPrizes; ++prize) {
      out << won.counts[prize] << (prize + 1 < kPrizes ? ' ' : '\n');
    }
    out << won.balance << '\n';
  }
}

}  // namespace algorace::prizes
