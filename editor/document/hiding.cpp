#include "editor/document/hiding.hpp"

#include <vector>

namespace kasuri {

namespace {

void deselect(Document& document, const Selection& objects) {
  document.select(document.selection().united(objects).toggled(objects));
}

}  // namespace

Selection reachable(const Document& document, const Selection& objects) {
  if (document.hidden().empty() && document.locked().empty()) return objects;

  std::vector<std::size_t> indices(objects.begin(), objects.end());
  std::erase_if(
      indices, [&](auto index) { return !document.within_reach(document.level().objects[index]); });
  return Selection(std::move(indices));
}

void hide(Document& document, const Selection& objects, bool hidden) {
  document.set_hidden(objects, hidden);
  if (hidden) deselect(document, objects);
}

void lock(Document& document, const Selection& objects, bool locked) {
  document.set_locked(objects, locked);
  if (locked) deselect(document, objects);
}

}  // namespace kasuri
