// A case is one line of marks. An answer is one line of five numbers.
#include "algorace/problems/painting/definition.h"

namespace algorace::painting {

void Read(Reader& reader, Street& street) {
  constexpr Field kSegment = {"a segment's mark", 0, 9, /*one_digit=*/true};
  constexpr uint64_t kLongest = kSegments.algorace.most;
  street.clear();
  do {
    if (street.size() == kLongest) {
      reader.RefuseToken("is one segment too many; expected at most " + std::to_string(kLongest));
    }
    reader.AppendDigits(kSegment, kLongest - street.size(), street);
  } while (!reader.AtLineEnd());
}

void WriteInput(const Street& street, Writer& writer) { writer.Line(street); }

void WriteAnswer(const Kilograms& answer, Writer& writer) { writer.Line(answer); }

}  // namespace algorace::painting
