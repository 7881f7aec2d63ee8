#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "algorace/judge/judge.h"
#include "algorace/judge/reader.h"
#include "algorace/judge/writer.h"

namespace algorace {

// All that `solve` says about `text`: its answers, then its warning or refusal.
inline std::string Transcript(const Problem& problem, std::string_view text, bool vector_path,
                              size_t buffer_size, size_t bytes_per_read = std::string::npos) {
  const Source whole = FromString(text);
  Reader reader(
      [&](std::span<char> room) {
        return whole(room.first(std::min(room.size(), bytes_per_read)));
      },
      "in", {JudgeOf(problem).takes_separators, vector_path, buffer_size});
  std::string said;
  Writer writer(ToString(said));
  try {
    const std::string warning =
        Warning(JudgeOf(problem).stream(problem, Fastest(problem), reader, writer, UINT64_MAX));
    return said + warning;
  } catch (const InputError& refusal) {
    return said + refusal.what();
  }
}

}  // namespace algorace
