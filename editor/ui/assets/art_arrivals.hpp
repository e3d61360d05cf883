#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "editor/exchange/art/art_type.hpp"
#include "editor/system/job.hpp"
#include "editor/ui/editor.hpp"

namespace kasuri {

/// Where sheets for a level go. One that has never been saved has no folder for them yet, so the
/// editor keeps them, as it does for a null `document`.
sprites::ArtFolders art_folders(const Editor& editor, const Document* document);

/// As sprites::with_updated_art(), and triggers follow too.
Level with_art_followed(const Level& level, const std::string& name, const sprites::ArtType& art);

/// Makes types of art, one file after another, and places an object of each.
class ArtArrivals {
 public:
  explicit ArtArrivals(Editor& editor) : editor_(editor) {}

  /// For the current level, or a new one if none is open. `pointer` is where in the window it was
  /// dropped. If the level has a type of that source, it is updated and no other is made.
  void add(sprites::ArtSource source, std::string category, std::optional<Vec2> pointer);

  bool busy() const { return !waiting_.empty(); }

  /// Call it on every frame. Returns the files that went into a type on this one.
  std::vector<std::string> update();

 private:
  struct Arrival {
    sprites::ArtSource source;
    std::string category;
    std::optional<Vec2> at;  ///< On the field.
    std::uint64_t document = 0;
  };

  Document* document_for(const Arrival& arrival) const;
  void start(const Arrival& arrival);
  void place(const Arrival& arrival, const sprites::ArtType& art);

  Editor& editor_;
  std::deque<Arrival> waiting_;
  Job<Result<sprites::ArtType>> job_;

  // What the job was started from.
  sprites::ArtFolders folders_;
  std::optional<Member> earlier_;
};

}  // namespace kasuri
