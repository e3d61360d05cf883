#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "shared/level/parts.hpp"

namespace kasuri {

/// Where a level's objects lie, and their parts. Following an edit costs only what the edit
/// changed, and asking for the same region again costs only what lies in it.
class Layout {
 public:
  Layout();
  ~Layout();
  Layout(Layout&&) noexcept;
  Layout& operator=(Layout&&) noexcept;

  void follow(const Level& level);

  /// An object's parts, with its overrides. The reference lasts until the next edit.
  const Parts& parts(std::size_t index) const;

  /// Around an object's picture, on the field.
  Rect bounds(std::size_t index) const;

  /// The objects whose picture or hitboxes reach into a region, in file order.
  std::vector<std::size_t> within(Rect region) const;

  /// As within(), for a region that changes little from one call to the next.
  std::vector<std::size_t> in_view(Rect view) const;

  /// How many objects are of a type.
  std::size_t count_of(std::string_view type) const;

  /// Goes up with every edit but those that only move objects: a key for caches.
  std::uint64_t roster_revision() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kasuri
