#include "editor/document/selection.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_set>

namespace kasuri {

Selection::Selection(std::vector<std::size_t> indices) {
  if (indices.empty()) return;

  if (!std::ranges::is_sorted(indices)) std::ranges::sort(indices);
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  indices_ = std::make_shared<const std::vector<std::size_t>>(std::move(indices));
}

Selection Selection::range(std::size_t first, std::size_t count) {
  std::vector<std::size_t> indices(count);
  std::iota(indices.begin(), indices.end(), first);
  return Selection(std::move(indices));
}

std::span<const std::size_t> Selection::indices() const {
  if (!indices_) return {};
  return *indices_;
}

bool Selection::contains(std::size_t index) const {
  return std::binary_search(begin(), end(), index);
}

Selection Selection::united(const Selection& other) const {
  std::vector<std::size_t> all;
  std::set_union(begin(), end(), other.begin(), other.end(), std::back_inserter(all));
  return Selection(std::move(all));
}

Selection Selection::toggled(const Selection& other) const {
  std::vector<std::size_t> all;
  std::set_symmetric_difference(begin(), end(), other.begin(), other.end(),
                                std::back_inserter(all));
  return Selection(std::move(all));
}

Selection Selection::followed(const ObjectList& before, const ObjectList& after) const {
  if (before.identity() == after.identity()) return *this;

  // An object whose id was edited is still the same object.
  const bool same_count = before.size() == after.size();
  const auto stayed = [&](std::size_t index) {
    if (index >= after.size()) return false;
    const Object& was = before[index];
    const Object& is = after[index];
    return was.id == is.id || (same_count && was.at == is.at && was.type == is.type);
  };
  if (std::all_of(begin(), end(), stayed)) return *this;

  std::unordered_set<std::string_view> ids;
  for (const std::size_t index : indices()) {
    ids.insert(before[index].id);
  }

  std::vector<std::size_t> found;
  std::size_t index = 0;
  for (const Object& object : after) {
    if (ids.contains(object.id)) found.push_back(index);
    ++index;
  }
  return Selection(std::move(found));
}

bool operator==(const Selection& a, const Selection& b) {
  return a.indices_ == b.indices_ || std::ranges::equal(a.indices(), b.indices());
}

}  // namespace kasuri
