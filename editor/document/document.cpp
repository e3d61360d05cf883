#include "editor/document/document.hpp"

#include <algorithm>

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

std::string Document::proposed_path() const {
  if (!path().empty()) return path();

  std::string name = title();
  std::ranges::replace_if(
      name, [](char c) { return c == '/' || c == '\\' || (c >= 0 && c < ' '); }, '-');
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
