#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/scene/object_picture.hpp"
#include "shared/level/settings.hpp"

// All that an object carries, as it enters: for the canvas, thumbnails, pictures and exports.

namespace kasuri {

/// A child, an option or a link of a chain, at any depth.
struct Relative {
  Child child;
  std::shared_ptr<const Parts> parts;
  Pose pose;
  Vec2 joint;  ///< On the field.

  /// What it hangs from, within the family. Empty: the object itself.
  std::optional<std::size_t> holder;

  /// The type that lists it. Empty: the object itself does.
  std::string owner;
  bool is_option = false;
  std::size_t number = 0;  ///< Within `children`, or within `options`.
  int link = 0;            ///< Within its chain.

  /// Within its owner.
  Place place() const { return Place() / (is_option ? "options" : "children") / number; }

  Shape picture() const {
    return {pose.at, picture_size(*parts) * 0.5, 0, picture_up(*parts, pose)};
  }
};

inline bool has_family(const Parts& parts) {
  return !parts.children.empty() || !parts.options.empty();
}

/// Finds families among a level's types, and reads each type only once.
class Families {
 public:
  /// A larger family is cut short here, as is one whose types carry each other without end.
  static constexpr std::size_t most_relatives = 512;

  explicit Families(const Level& level)
      : types_(level.root["types"]), versions_(versions_of(level)) {}

  /// In the order in which play draws them. Those of a type that does not exist are left out.
  std::vector<Relative> of(const Parts& parts, const Pose& pose = {});

 private:
  std::shared_ptr<const Parts> parts_named(const std::string& type);

  Value types_;
  Versions versions_;
  std::map<std::string, std::shared_ptr<const Parts>> known_;
};

/// `own`, grown to take in every picture of a family.
Rect with_family(Rect own, std::span<const Relative> family);

void draw_family(DrawList& list, Pictures& pictures, const Assets& assets,
                 std::span<const Relative> family, const ObjectLook& look = {});

void draw_family_hitboxes(DrawList& list, const Settings& settings,
                          std::span<const Relative> family, double opacity = 1);

}  // namespace kasuri
