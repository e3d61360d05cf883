#pragma once

#include "shared/level/pose.hpp"

// Where a parent has its children. The simulation and the canvas both ask here.

namespace kasuri {

/// A parent at one moment, and what it says of one child.
struct Joint {
  const Parts& parent;
  const Pose& pose;
  const Child& child;
  bool focused = false;

  /// From the parent's centre to the joint, before it is turned.
  Vec2 arm() const;

  /// On the field.
  Vec2 at() const;

  /// What the child has from its parent.
  Flip flip() const { return child.upright ? Flip::none : parent.flip ^ pose.flip; }

  /// How the child is turned from its parent at an age, by its `angle` and its `swing`.
  double bend(double age) const;

  /// The child's turn at an age, unless it aims or trails.
  double turn(double age) const;

  /// Where the child's centre is when its pivot is at the joint. The place of `own` is not used.
  Vec2 centre(const Parts& parts, const Pose& own) const;

  /// The child as it enters.
  Pose first_pose(const Parts& parts) const;
};

/// An option, as the child that it stands for.
Child child_of(const Option& option);

/// One of the objects that enter with another.
struct Held {
  enum class As { option, child, link };

  As as = As::child;
  std::uint32_t number = 0;  ///< Within `options` or `children`. A link comes after the children.
  int links_after = 0;       ///< How many of its chain hang from it.
};

/// Visits an object's options, its children, and then the next link of its own chain.
template <class Visit>
void for_each_held(const Parts& parts, int links_after, const Visit& visit) {
  for (std::uint32_t i = 0; i < parts.options.size(); ++i) {
    visit(Held{Held::As::option, i, 0});
  }

  const auto count = static_cast<std::uint32_t>(parts.children.size());
  for (std::uint32_t i = 0; i < count; ++i) {
    visit(Held{Held::As::child, i, parts.children[i].links - 1});
  }
  if (links_after > 0) visit(Held{Held::As::link, count, links_after - 1});
}

}  // namespace kasuri
