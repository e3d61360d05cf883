#include "editor/exchange/art/gallery.hpp"

#include "editor/exchange/art/clips.hpp"

namespace kasuri::sprites {

RegionKey key_of_region(const Value& frame) {
  const Area area = region_of(frame);
  return {area.x, area.y, area.width, area.height};
}

Gallery::Gallery(const Value& art, const Image& sheet) {
  std::int64_t pixels = 0;
  for (const Member& clip : art["clips"].members()) {
    for (const Value& frame : clip.value["frames"].items()) {
      const auto [entry, is_new] = looks_.try_emplace(key_of_region(frame));
      const Area area = region_of(frame);
      const bool on_sheet =
          area.x + area.width <= sheet.width && area.y + area.height <= sheet.height;
      if (!is_new || !on_sheet) continue;

      pixels += std::int64_t{area.width} * area.height;
      if (pixels <= limits::art_pixels) entry->second = look_of(cut(sheet, area));
    }
  }
}

Looks Gallery::of_clip(const Value& clip) const {
  Looks looks;
  for (const Value& frame : clip["frames"].items()) {
    looks.push_back(&of(frame));
  }
  return looks;
}

Looks Gallery::all() const {
  Looks looks;
  for (const auto& [region, look] : looks_) {
    looks.push_back(&look);
  }
  return looks;
}

void Gallery::move_by(Vec2 shift) {
  for (auto& [region, look] : looks_) {
    look.corner += shift;
  }
}

}  // namespace kasuri::sprites
