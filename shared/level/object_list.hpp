#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/level/value.hpp"

namespace kasuri {

/// One placed object.
struct Object {
  std::string id;
  std::string type;
  Vec2 at;

  /// Every other key, as a record; null when there is none. An `id`, `type` or `at` of the wrong
  /// form stays here, so that it is reported and saved; a missing one is here as null. Setting the
  /// member above puts it right.
  Value overrides;

  friend bool operator==(const Object&, const Object&) = default;
};

/// An immutable list of objects, in file order. A changed list shares every object, and every
/// chunk of up to 128, that did not change; their addresses can serve as keys for caches.
class ObjectList {
 public:
  using Chunk = std::vector<std::shared_ptr<const Object>>;

  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Object;
    using difference_type = std::ptrdiff_t;
    using pointer = const Object*;
    using reference = const Object&;

    Iterator() = default;
    explicit Iterator(const std::shared_ptr<const Chunk>* chunk) : chunk_(chunk) {}

    const Object& operator*() const { return *(**chunk_)[index_]; }
    const Object* operator->() const { return &**this; }
    Iterator& operator++() {
      if (++index_ == (*chunk_)->size()) *this = Iterator(chunk_ + 1);
      return *this;
    }
    friend bool operator==(const Iterator&, const Iterator&) = default;

   private:
    const std::shared_ptr<const Chunk>* chunk_ = nullptr;
    std::size_t index_ = 0;
  };

  ObjectList() = default;
  explicit ObjectList(std::vector<Object> objects);
  explicit ObjectList(const Chunk& objects);

  std::size_t size() const;
  bool empty() const { return size() == 0; }
  const Object& operator[](std::size_t index) const;
  Iterator begin() const { return Iterator(chunks().data()); }
  Iterator end() const { return Iterator(chunks().data() + chunks().size()); }

  /// No chunk is empty.
  std::span<const std::shared_ptr<const Chunk>> chunks() const;

  /// Searches the whole list.
  std::optional<std::size_t> index_of(std::string_view id) const;

  ObjectList with(std::size_t index, Object object) const;

  /// With many objects replaced, each by its index, in any order.
  ObjectList with(std::vector<std::pair<std::size_t, Object>> changes) const;
  ObjectList inserted(std::size_t index, std::vector<Object> objects) const;
  ObjectList appended(std::vector<Object> objects) const;
  ObjectList without(std::vector<std::size_t> indices) const;

  /// The objects at these indices, in this order.
  ObjectList picked(const std::vector<std::size_t>& indices) const;

  /// Equal for a list and its copies: a key for caches.
  const void* identity() const { return root_.get(); }

  /// Quick where the two share chunks.
  friend bool operator==(const ObjectList& a, const ObjectList& b);

 private:
  struct Root;
  static ObjectList of_chunks(std::vector<std::shared_ptr<const Chunk>> chunks);
  std::pair<std::size_t, std::size_t> locate(std::size_t index) const;

  std::shared_ptr<const Root> root_;
};

}  // namespace kasuri
