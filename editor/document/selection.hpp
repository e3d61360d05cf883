#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "shared/level/object_list.hpp"

namespace kasuri {

/// Some objects of a level, by index, in file order. Copies are cheap.
class Selection {
 public:
  Selection() = default;
  explicit Selection(std::vector<std::size_t> indices);

  /// `count` objects in a row, from `first`.
  static Selection range(std::size_t first, std::size_t count);

  std::span<const std::size_t> indices() const;
  std::size_t size() const { return indices().size(); }
  bool empty() const { return size() == 0; }
  std::size_t front() const { return indices().front(); }
  auto begin() const { return indices().begin(); }
  auto end() const { return indices().end(); }

  bool contains(std::size_t index) const;
  Selection united(const Selection& other) const;

  /// With each of `other` added if it was missing, and removed if it was there.
  Selection toggled(const Selection& other) const;

  /// The same objects, by id, in a changed list. Those that are gone drop out.
  Selection followed(const ObjectList& before, const ObjectList& after) const;

  /// Equal for a selection and its copies: a key for caches.
  const void* identity() const { return indices_.get(); }

  friend bool operator==(const Selection& a, const Selection& b);

 private:
  std::shared_ptr<const std::vector<std::size_t>> indices_;
};

}  // namespace kasuri
