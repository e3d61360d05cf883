#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "editor/exchange/tiled/element.hpp"

namespace kasuri {

namespace limits {
constexpr std::size_t tiled_cells = std::size_t{1} << 24U;  ///< Of all layers, empty ones too.
constexpr std::size_t tiled_points = 500'000;               ///< Of all polygons.
}  // namespace limits

namespace tiled {

/// Reads a map and the files that it refers to, within one budget for all of them. Its elements
/// last as long as it does.
class MapFiles {
 public:
  /// A file that is only there gzipped serves too.
  Result<std::string> read(const std::string& path);
  static bool is_missing(const std::string& path);

  /// In XML or JSON. `kind` is "map", "tileset", "template" or, for any file of custom types,
  /// "project".
  Result<Element> parse(std::string bytes, const std::string& path, std::string_view kind);
  Result<Element> open(const std::string& path, std::string_view kind);

  /// Of all that has been parsed.
  void note_unused(ImportNotes& notes) const;

 private:
  std::size_t bytes_ = 0;
  std::vector<std::unique_ptr<Document>> documents_;
};

}  // namespace tiled
}  // namespace kasuri
