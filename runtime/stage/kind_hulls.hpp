#pragma once

#include "shared/geometry/hulls.hpp"

namespace kasuri {

struct Kind;
struct Stage;

/// What settles most of a kind's contacts without posing its hitboxes. `outer` holds on any frame,
/// and at any stretch up to 1. The rest holds only for an object that is not stretched, nor flipped
/// by a parent. The mask of a part is its category.
struct KindHulls : Hulls {
  /// Hitboxes of its own category cover all that is this near to its centre. Below 0, one of them
  /// is no further off than that.
  float inner = 0;

  bool is_circle = false;  ///< It is one centred circle of its own category.
  bool is_whole = false;   ///< `parts` are all that it ever collides with.
  bool turns = false;      ///< They turn with its picture.
  bool is_mixed = false;   ///< They are of several categories, or some turn and some do not.
};

KindHulls hulls_of(const Stage& stage, const Kind& kind);

}  // namespace kasuri
