#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include <vector>
#include "editor/exchange/import/names.hpp"
#include "editor/exchange/tiled/file.hpp"

namespace kasuri::tiled {

/// The files that go with an imported map. Only what is a picture, a sound or a pattern is taken,
/// so that a map cannot have any other file copied.
class MapAssets {
 public:
  MapAssets(MapFiles& files, ImportNotes& notes) : files_(files), notes_(notes) {}

  struct Picture {
    std::string path;          ///< From the level.
    std::optional<Vec2> size;  ///< Empty when it could not be read.
  };

  /// The image of a tileset, a tile or a layer, as a PNG with its transparent colour cleared.
  const Picture& picture(const Element& owner);

  /// The path of a white picture of some hitboxes, which fills `size`. After a great many different
  /// ones, it gives none.
  std::optional<std::string> silhouette(const std::vector<Hitbox>& hitboxes, Vec2 size);

  /// Takes the files that a level names besides those pictures, from `folder`. Fails only for a
  /// pattern, without which it cannot be played.
  Result<Level> with_files_taken(const Level& level, const std::string& folder);

  std::map<std::string, std::shared_ptr<const std::string>> taken;

 private:
  Picture take_picture(Result<std::string> file, const std::string& source, std::string path,
                       std::optional<Color> clear);
  std::string take_sound(const std::string& source, const std::string& name);

  MapFiles& files_;
  ImportNotes& notes_;
  UniqueNames names_;
  std::map<std::string, Picture> pictures_;
  std::size_t silhouettes_ = 0;
};

}  // namespace kasuri::tiled
