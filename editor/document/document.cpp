#include "editor/document/document.hpp"

#include <algorithm>
#include <utility>

#include "editor/document/libraries/following.hpp"
#include "editor/document/libraries/sharing.hpp"

namespace kasuri {
namespace {

void mark(Document::Ids& ids, const Level& level, const Selection& objects, bool marked) {
  for (const std::size_t index : objects) {
    const std::string& id = level.objects[index].id;
    if (marked) {
      ids.insert(id);
    } else {
      ids.erase(id);
    }
  }
}

}  // namespace

const Layout& Document::layout() const {
  if (layout_revision_ != revision()) {
    layout_.follow(level());
    layout_revision_ = revision();
  }
  return layout_;
}

std::string Document::untitled_name() const {
  const std::string& name = level().root["name"].text();
  return name.empty() ? "Untitled" : name;
}

Level Document::after_edit(Level level) const {
  return with_edit_shared(settled_level(), std::move(level), folder());
}

Level Document::after_reading(Level level) const {
  const Level read = with_libraries({std::move(level)}, folder()).level;
  return after_step(settled_level(), read, read);
}

Level Document::across_step(const Level& now, const Level& from, const Level& to) const {
  return after_step(now, from, to);
}

bool Document::saves_alike(const Level& a, const Level& b) const {
  return own_level(a) == own_level(b);
}

std::string Document::proposed_path() const {
  if (!path().empty()) return path();

  // Windows allows none of these in a name, and a project may be taken there.
  constexpr std::string_view unfit = R"(/\<>:"|?*)";
  std::string name = title();
  std::ranges::replace_if(
      name, [&](char c) { return unfit.find(c) != std::string::npos || (c >= 0 && c < ' '); }, '-');
  return folder() + (folder().ends_with('/') ? "" : "/") + name + extension();
}

void Document::set_assets(Assets assets) {
  assets_ = std::move(assets);
  ++assets_revision_;
}

void Document::set_hidden(const Selection& objects, bool hidden) {
  mark(hidden_, level(), objects, hidden);
}

void Document::set_locked(const Selection& objects, bool locked) {
  mark(locked_, level(), objects, locked);
}

bool Document::within_reach(const Object& object) const {
  return !hidden_.contains(object.id) && !locked_.contains(object.id);
}

}  // namespace kasuri
