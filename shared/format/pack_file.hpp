#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/format/json.hpp"

namespace kasuri {

constexpr const char* pack_extension = ".kpack";
constexpr std::size_t most_pack_levels = 10'000;

/// Levels that are played in order.
struct Pack {
  std::string title;
  std::string author;
  std::optional<int> lives;         ///< Empty: as the first level says.
  std::vector<std::string> levels;  ///< Paths from the pack's folder.
  Value rest;                       ///< `meta` and unknown keys, kept for saving.

  friend bool operator==(const Pack&, const Pack&) = default;
};

struct PackFile {
  Pack pack;
  Source source;
  std::vector<Problem> problems;  ///< All of the pack's own, with lines. Its levels are not read.

  /// The levels to read: none for a pack of too many, which is thus refused at once.
  const std::vector<std::string>& levels_to_read() const;
};

Result<PackFile> parse_pack(std::string bytes, const std::string& file);
Result<PackFile> load_pack(const std::string& path);
std::string write_pack(const Pack& pack);

/// What a file holds, by its contents.
Result<DocumentKind> kind_of_file(const std::string& path);

}  // namespace kasuri
