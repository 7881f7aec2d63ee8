// A case is one line with N. An answer is one line of ten counts.
#include "algorace/problems/digits/definition.h"

namespace algorace::digits {

void Read(Reader& reader, uint64_t& rooms) {
  rooms = reader.Number({"N", kRooms.algorace.least, kRooms.algorace.most});
  if (!reader.AtLineEnd()) {
    reader.RefuseToken("follows N; expected one N per line, with no grouping of its digits");
  }
}

void WriteInput(const uint64_t& rooms, Writer& writer) { writer.Line(rooms); }

void WriteAnswer(const Counts& answer, Writer& writer) { writer.Line(answer); }

}  // namespace algorace::digits
