#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "editor/fit/mask.hpp"
#include "runtime/media/image.hpp"
#include "runtime/scene/object_picture.hpp"

namespace kasuri {

/// The pixels of a picture that are at least half opaque, in the type's own coordinates: from its
/// centre and before flip, scale and turning, as hitboxes are given.
struct Silhouette {
  /// A larger picture has several pixels to a cell, which is set if any of them is opaque.
  static constexpr int most_cells_across = 256;

  /// A node of a tree of bounding boxes. The leaves cover the set cells exactly.
  struct Block {
    Rect bounds;
    std::size_t halves = 0;  ///< The index of the first of its two children; 0 for a leaf.
  };

  Mask mask;                  ///< Cut down to what is opaque.
  std::vector<Block> blocks;  ///< The root is first.
  double area = 0;

  bool empty() const { return blocks.empty(); }
};

/// For some `texels` of an image, stretched to `size` about the type's centre.
Silhouette silhouette_of(const Image& image, Rect texels, Vec2 size);

/// For what an object shows in a pose, of which only the frame and the age matter. Built-in art is
/// without its glow. It is empty where the image is missing or clear, and for no art.
Silhouette silhouette_of(const Parts& parts, const Pose& pose, const Assets& assets,
                         Pictures& pictures, const ObjectLook& look = {});

/// Remembers silhouettes, so that asking again on every frame costs nothing. The same picture gives
/// the same pointer, whatever else was edited, and an image that has changed gives another.
class Silhouettes {
 public:
  /// Never null.
  std::shared_ptr<const Silhouette> of(const Parts& parts, const Pose& pose, const Assets& assets,
                                       Pictures& pictures, const ObjectLook& look = {});

 private:
  /// The image's file, and then all the numbers that the silhouette is made from.
  using Key = std::pair<std::shared_ptr<const std::string>, std::vector<double>>;

  std::map<Key, std::shared_ptr<const Silhouette>> known_;
};

}  // namespace kasuri
