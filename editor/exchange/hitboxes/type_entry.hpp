#pragma once

#include <map>
#include <optional>
#include <string>

#include "editor/exchange/hitboxes/document.hpp"
#include "runtime/scene/family.hpp"

namespace kasuri {

/// Makes the document's entry for a type, a phase or a variant: an object at the origin that has
/// just entered, and has not been turned by `face`.
class TypeEntries {
 public:
  TypeEntries(const Stage& stage, const PicturePaths& paths)
      : assets_(stage.assets), paths_(paths), families_(stage.level) {}

  /// All but its `picture`, `phases` and `variants`.
  Value hitboxes_and_clips(Parts parts);

  Value picture(const Parts& parts);

 private:
  struct KnownImage {
    Value path;
    std::optional<Vec2> size;
  };

  const KnownImage& image_named(std::string_view name);
  std::vector<Member> image_and_region(const Parts& parts, const Pose& pose);
  Value sheet(const Parts& parts);
  Value clip_entry(const Parts& parts, int index, const Value& own_hitboxes);

  const Assets& assets_;
  const PicturePaths& paths_;
  Families families_;
  std::map<std::string, KnownImage, std::less<>> images_;
};

}  // namespace kasuri
