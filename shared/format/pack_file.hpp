#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "shared/format/assets.hpp"
#include "shared/format/json.hpp"
#include "shared/level/walk.hpp"

namespace kasuri {

struct Face;

constexpr const char* pack_extension = ".kpack";
constexpr std::size_t most_pack_levels = 10'000;

/// Levels that are played in order.
struct Pack {
  std::string title;
  std::string author;
  std::optional<int> lives;         ///< Empty: as the first level says.
  std::vector<std::string> levels;  ///< Paths from the pack's folder.
  Value rest;                       ///< Its face, `meta` and unknown keys, as the file has them.
  int format = 1;                   ///< In format 1, the keys of a face are unknown ones.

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

/// A pack's keys, as a file of some format knows them.
const Record& pack_record(int format);

/// A pack as its file has it, and back.
Value to_value(const Pack& pack);
Pack to_pack(const Value& document);

/// What is wrong with a pack itself. Its levels and files are not read.
std::vector<Problem> pack_problems(const Value& document);

/// Never fails, like settings_of(). Its files are listed, and not read.
Face face_of(const Pack& pack);

/// Visits every mention of a file or of a counter, the levels included.
void for_each_reference(const Pack& pack, FieldKind kind,
                        const std::function<void(const Reference&)>& visit);

/// The pack with each path passed through `rename`.
Pack with_paths(const Pack& pack, const std::function<std::string(const std::string&)>& rename);

/// What a file holds, by its contents.
Result<DocumentKind> kind_of_file(const std::string& path);

}  // namespace kasuri
