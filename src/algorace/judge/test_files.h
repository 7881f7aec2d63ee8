// A folder of judge's tests: NAME.in, and the right answer in NAME.out.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace algorace {

struct TestFile {
  std::filesystem::path path;  // Of NAME.in.
  std::string input;
  std::string expected;
};

// In order of name. Throws Error if an input lacks its answer.
std::vector<TestFile> ReadTests(const std::filesystem::path& folder);

// Throws Error, before it writes anything, if that would replace a file that differs.
void WriteTests(const std::vector<TestFile>& tests);

}  // namespace algorace
