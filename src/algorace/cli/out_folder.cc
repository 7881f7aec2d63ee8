#include "algorace/cli/out_folder.h"

#include <fstream>
#include <set>

#include "absl/strings/str_join.h"
#include "algorace/os/files.h"
#include "algorace/os/terminal.h"
#include "nlohmann/json.hpp"

namespace algorace::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kChecksumFile = ".algorace-checksums";

// The line of the checksum file that stands for a file as it is now.
std::string ChecksumLine(const fs::path& file) {
  return Checksum(file) + " " + file.filename().string();
}

std::set<std::string> ChecksumLines(const fs::path& folder) {
  std::set<std::string> lines;
  std::ifstream file(folder / kChecksumFile);
  for (std::string line; std::getline(file, line);) lines.insert(line);
  return lines;
}

bool IsOurs(const fs::path& file) {
  if (!is_regular_file(file)) return false;
  if (ChecksumLines(file.parent_path()).contains(ChecksumLine(file))) return true;
  const auto json = nlohmann::json::parse(std::ifstream(file), nullptr, /*allow_exceptions=*/false);
  return json.contains("format") && json["format"] == "algorace-" + file.stem().string();
}

void RequireReplaceable(const fs::path& file) {
  if (!exists(symlink_status(file)) || IsOurs(file)) return;
  throw Error("--out would replace " + file.string() +
              ", which has been edited or is not known to be algorace's. Move or delete it, or "
              "name another folder");
}

void Replace(const fs::path& folder, const std::string& name, const std::string& text) {
  RequireReplaceable(folder / name);  // It may have been edited during the run.
  WriteFile(folder / name, text);
  std::set<std::string> lines = ChecksumLines(folder);
  std::erase_if(lines, [&](const std::string& line) { return line.ends_with(" " + name); });
  lines.insert(ChecksumLine(folder / name));
  WriteFile(folder / kChecksumFile, absl::StrJoin(lines, "\n") + "\n");
}

}  // namespace

OutFolder::OutFolder(std::optional<fs::path> folder, const Pattern& names)
    : folder_(std::move(folder)) {
  if (!folder_) return;
  MakeFolder(*folder_);
  const TemporaryFolder writable(*folder_);
  for (const fs::path& file : fs::directory_iterator(*folder_)) {
    if (names.FoundIn(file.filename())) RequireReplaceable(file);
  }
}

void OutFolder::Deliver(const std::string& printed,
                        const std::map<std::string, std::string>& files) const {
  std::string failure;
  for (const auto& [name, text] : files) {
    try {
      if (folder_) Replace(*folder_, name, text);
    } catch (const Error& error) {
      failure = error.what();
    }
  }
  Print(printed);
  if (!failure.empty()) throw Error(failure);
}

void RemoveOwnFiles(const fs::path& folder, const Pattern& names) {
  std::error_code absent;
  for (const fs::path& file : fs::directory_iterator(folder, absent)) {
    if (names.FoundIn(file.filename()) && IsOurs(file)) remove(file);
  }
}

}  // namespace algorace::cli
