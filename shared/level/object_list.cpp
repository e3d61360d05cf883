#include "shared/level/object_list.hpp"

#include <algorithm>
#include <cassert>

namespace kasuri {

struct ObjectList::Root {
  std::vector<std::shared_ptr<const Chunk>> chunks;
  std::vector<std::uint32_t> ends;  ///< The index past each chunk's last object.
};

namespace {

using Chunk = ObjectList::Chunk;
using Chunks = std::vector<std::shared_ptr<const Chunk>>;

constexpr std::size_t chunk_size = 128;

/// Appends objects as equal chunks, so that a split leaves room in both halves.
void append_chunks(Chunks& chunks, const Chunk& objects) {
  const std::size_t count = (objects.size() + chunk_size - 1) / chunk_size;
  const auto boundary = [&](std::size_t chunk) {
    const std::uint64_t index = std::uint64_t{objects.size()} * chunk / count;
    return objects.begin() + static_cast<std::ptrdiff_t>(index);
  };
  for (std::size_t i = 0; i < count; ++i) {
    chunks.push_back(std::make_shared<const Chunk>(boundary(i), boundary(i + 1)));
  }
}

Chunk shared_objects(std::vector<Object> objects) {
  Chunk shared;
  shared.reserve(objects.size());
  for (Object& object : objects) {
    shared.push_back(std::make_shared<const Object>(std::move(object)));
  }
  return shared;
}

}  // namespace

ObjectList::ObjectList(std::vector<Object> objects)
    : ObjectList(shared_objects(std::move(objects))) {}

ObjectList::ObjectList(const Chunk& objects) {
  Chunks chunks;
  append_chunks(chunks, objects);
  *this = of_chunks(std::move(chunks));
}

ObjectList ObjectList::of_chunks(Chunks chunks) {
  Root root{std::move(chunks), {}};
  root.ends.reserve(root.chunks.size());
  std::size_t end = 0;
  for (const auto& chunk : root.chunks) {
    end += chunk->size();
    root.ends.push_back(static_cast<std::uint32_t>(end));
  }

  ObjectList list;
  if (end > 0) list.root_ = std::make_shared<const Root>(std::move(root));
  return list;
}

std::size_t ObjectList::size() const {
  return root_ ? root_->ends.back() : 0;
}

std::span<const std::shared_ptr<const Chunk>> ObjectList::chunks() const {
  if (!root_) return {};
  return {root_->chunks.data(), root_->chunks.size()};
}

std::pair<std::size_t, std::size_t> ObjectList::locate(std::size_t index) const {
  assert(index < size());
  const auto end = std::upper_bound(root_->ends.begin(), root_->ends.end(), index);
  const auto chunk = static_cast<std::size_t>(end - root_->ends.begin());
  return {chunk, index - (chunk == 0 ? 0 : root_->ends[chunk - 1])};
}

const Object& ObjectList::operator[](std::size_t index) const {
  const auto [chunk, within] = locate(index);
  return *(*root_->chunks[chunk])[within];
}

std::optional<std::size_t> ObjectList::index_of(std::string_view id) const {
  std::size_t index = 0;
  for (const Object& object : *this) {
    if (object.id == id) return index;
    ++index;
  }
  return std::nullopt;
}

ObjectList ObjectList::with(std::size_t index, Object object) const {
  std::vector<std::pair<std::size_t, Object>> changes;
  changes.emplace_back(index, std::move(object));
  return with(std::move(changes));
}

ObjectList ObjectList::with(std::vector<std::pair<std::size_t, Object>> changes) const {
  Chunks changed(chunks().begin(), chunks().end());
  std::vector<Chunk*> copies(changed.size());
  bool differs = false;

  for (auto& change : changes) {
    const auto [chunk, within] = locate(change.first);
    if (*(*changed[chunk])[within] == change.second) continue;

    if (copies[chunk] == nullptr) {
      auto copy = std::make_shared<Chunk>(*changed[chunk]);
      copies[chunk] = copy.get();
      changed[chunk] = std::move(copy);
    }
    (*copies[chunk])[within] = std::make_shared<const Object>(std::move(change.second));
    differs = true;
  }
  return differs ? of_chunks(std::move(changed)) : *this;
}

ObjectList ObjectList::inserted(std::size_t index, std::vector<Object> objects) const {
  if (objects.empty()) return *this;
  if (empty()) return ObjectList(std::move(objects));

  auto [chunk, within] = locate(std::min(index, size() - 1));
  if (index >= size()) ++within;

  Chunk grown = *root_->chunks[chunk];
  const Chunk added = shared_objects(std::move(objects));
  grown.insert(grown.begin() + static_cast<std::ptrdiff_t>(within), added.begin(), added.end());

  const auto split = root_->chunks.begin() + static_cast<std::ptrdiff_t>(chunk);
  Chunks changed(root_->chunks.begin(), split);
  append_chunks(changed, grown);
  changed.insert(changed.end(), split + 1, root_->chunks.end());
  return of_chunks(std::move(changed));
}

ObjectList ObjectList::appended(std::vector<Object> objects) const {
  return inserted(size(), std::move(objects));
}

ObjectList ObjectList::without(std::vector<std::size_t> indices) const {
  if (indices.empty()) return *this;
  std::sort(indices.begin(), indices.end());
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());

  Chunks changed;
  auto next = indices.begin();
  std::size_t index = 0;
  for (const auto& chunk : chunks()) {
    if (next == indices.end() || *next >= index + chunk->size()) {
      changed.push_back(chunk);
      index += chunk->size();
      continue;
    }

    Chunk kept;
    for (const auto& object : *chunk) {
      if (next != indices.end() && *next == index) {
        ++next;
      } else {
        kept.push_back(object);
      }
      ++index;
    }
    append_chunks(changed, kept);
  }
  return of_chunks(std::move(changed));
}

ObjectList ObjectList::picked(const std::vector<std::size_t>& indices) const {
  Chunk objects;
  objects.reserve(indices.size());
  for (const std::size_t index : indices) {
    const auto [chunk, within] = locate(index);
    objects.push_back((*root_->chunks[chunk])[within]);
  }
  return ObjectList(objects);
}

bool operator==(const ObjectList& a, const ObjectList& b) {
  if (a.root_ == b.root_) return true;
  if (a.size() != b.size()) return false;

  const auto same = [](const Object& x, const Object& y) { return &x == &y || x == y; };
  if (a.root_->ends != b.root_->ends) return std::equal(a.begin(), a.end(), b.begin(), same);

  const auto same_chunk = [&](const auto& x, const auto& y) {
    return x == y || std::equal(x->begin(), x->end(), y->begin(),
                                [&](const auto& p, const auto& q) { return same(*p, *q); });
  };
  return std::equal(a.chunks().begin(), a.chunks().end(), b.chunks().begin(), same_chunk);
}

}  // namespace kasuri
