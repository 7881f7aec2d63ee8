// What --out does, if it is given.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace algorace::cli {

// Throws Error if the folder cannot be written, which is better found out before measuring.
void PrepareFolder(const std::optional<std::string>& folder);

// Writes the files and prints. Whichever of the two fails, the other still has the results.
void Deliver(const std::string& printed, const std::optional<std::string>& folder,
             const std::map<std::string, std::string>& files);

}  // namespace algorace::cli
