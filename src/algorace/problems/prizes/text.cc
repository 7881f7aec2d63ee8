// A case is n, n points and five prices. An answer is the five counts, then the balance.
//
// Line breaks are free, except that the prices end a line and, unless the whole case is on one
// line, start one. That catches a wrong n before it gives a wrong answer.
#include "algorace/problems/prizes/definition.h"

namespace algorace::prizes {

void Read(Reader& reader, Offer& offer) {
  const uint64_t first_line = reader.position().line;
  const uint64_t n = reader.Number({"n", kArrivals.algorace.least, kArrivals.algorace.most});
  offer.points.clear();
  reader.AppendNumbers({"a point value", kPoints.algorace.least, kPoints.algorace.most}, n,
                       offer.points);

  Field field = {"a price", kPrices.algorace.least, kPrices.algorace.most};
  reader.Require(field);
  const bool prices_start_a_line = reader.at_line_start();
  for (uint32_t& price : offer.prices) {
    reader.Require(field);
    if (!prices_start_a_line && reader.position().line != first_line) {
      reader.RefuseToken("would be a price, since n is " + std::to_string(n) +
                         "; expected the prices to start a line, or the whole case on one line");
    }
    price = static_cast<uint32_t>(reader.Number(field));
    field = {"increasing prices, so a price", price + uint64_t{1}, field.most};
  }
  if (!reader.AtLineEnd()) {
    reader.RefuseToken("follows the fifth price, since n is " + std::to_string(n) +
                       "; expected the end of the line");
  }
}

void WriteInput(const Offer& offer, Writer& writer) {
  writer.Line(offer.points.size());
  writer.Line(offer.points);
  writer.Line(offer.prices);
}

}  // namespace algorace::prizes
