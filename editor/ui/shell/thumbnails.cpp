#include "editor/ui/shell/thumbnails.hpp"

#include <fmt/core.h>
#include <utility>
#include "editor/ui/editor.hpp"
#include "editor/ui/kit/theme.hpp"
#include "runtime/scene/family.hpp"

namespace kasuri {

ImTextureID Thumbnails::of(const Value& record) {
  const Document* shown = editor_.document();
  const bool has_children = shown != nullptr && record.has("children");
  const bool has_sprite =
      has_children || (shown != nullptr && (record.has("sprite") || record.has("clips")));
  const std::string name =
      fmt::format("thumbnail {} {} {} {} {}", record.hash(),
                  has_children ? shown->level().root["types"].hash() : 0, ui::scale(),
                  has_sprite ? shown->id() : 0, has_sprite ? shown->assets_revision() : 0);
  if (const auto known = known_.find(name); known != known_.end()) return known->second;

  // Textures that this frame has drawn must outlast it.
  constexpr std::size_t most_thumbnails = 512;
  if (known_.size() == most_thumbnails) {
    editor_.frames.defer([this] {
      for (const auto& [old, texture] : std::exchange(known_, {})) {
        editor_.host.drop_texture(old);
      }
    });
  }

  // At twice a list's icon and the size of a palette's tile, it is sharp in both.
  const double side = ui::px(40);
  DrawList list;
  list.begin({side, side});
  const Rect box = Rect{{}, {side, side}}.grown(-side / 20);
  const Parts parts = parts_of(record);
  if (has_children) {
    const std::vector<Relative> family = Families(shown->level()).of(parts);
    list.lens = lens_to_fit(with_family(picture_bounds(parts), family), box);
    draw_object(list, editor_.pictures, shown->assets(), parts, {});
    draw_family(list, editor_.pictures, shown->assets(), family);
  } else {
    draw_object_in(list, editor_.pictures, has_sprite ? shown->assets() : Assets{}, parts, box);
  }
  return known_[name] = render(name, list);
}

ImTextureID Thumbnails::render(std::string_view name, const DrawList& list, Color ground) {
  return editor_.host.render(name, list, editor_.pictures, ground);
}

}  // namespace kasuri
