#include "editor/ui/canvas/minimap.hpp"

#include "editor/ui/editor.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "runtime/scene/object_picture.hpp"

namespace kasuri {
namespace {

using ui::px;

DrawList map_of(const Document& document, Vec2 size, double zoom) {
  DrawList list;
  list.begin(size, {{}, zoom});

  // A map this small cannot show more, so a huge level is sampled.
  constexpr std::size_t most_dots = 3000;
  const std::size_t count = document.level().objects.size();
  for (std::size_t index = 0; index < count; index += count / most_dots + 1) {
    const Rect bounds = document.layout().bounds(index);
    fill_box(list, bounds.grown(0.4 / zoom), color_of(document.layout().parts(index)), 1 / zoom);
  }
  return list;
}

}  // namespace

void Minimap::draw(Editor& editor, const Settings& settings, Rect canvas) {
  View& view = editor.workspace.view();
  const Document& document = *editor.document();
  const Vec2 field = settings.field.size;
  const Vec2 seen = view.visible().size();
  const double needed_from = scroll_length(settings.field) > 0 ? 1.1 : 2.5;
  if (field.x < seen.x * needed_from && field.y < seen.y * needed_from) return;

  const Vec2 room = scaled(canvas.size(), {0.3, 0.45});
  const double zoom =
      std::min({room.x / field.x, room.y / field.y, px(80) / std::min(field.x, field.y)});
  const Vec2 size{std::max(std::round(field.x * zoom), 8.0),
                  std::max(std::round(field.y * zoom), 8.0)};

  const bool waits = document.in_gesture() && document.level().objects.size() > 2000;
  if (document_ != document.id() || size_ != size || (revision_ != document.revision() && !waits)) {
    texture_ = editor.thumbnails.render("minimap", map_of(document, size, zoom),
                                        settings.background.color);
    document_ = document.id();
    revision_ = document.revision();
    size_ = size;
  }

  const Vec2 min{canvas.max.x - size.x - px(12),
                 canvas.min.y + px(canvas.size().x < px(760) ? 54 : 12)};
  const Vec2 max = min + size;
  ImGui::SetCursorScreenPos(ui::to_im(min));
  if (ui::begin_child("minimap", ui::to_im(size), {0, 0}, ImGuiWindowFlags_NoScrollbar)) {
    ImGui::InvisibleButton("map", ui::to_im(size));
    ui::record("Minimap");
    if (ImGui::IsItemActive()) {
      const Vec2 at = (ui::from_im(ImGui::GetMousePos()) - min) / zoom;
      view.center = {std::clamp(at.x, 0.0, field.x), std::clamp(at.y, 0.0, field.y)};
    }

    const auto on_map = [&](Vec2 at) {
      const Vec2 point = min + at * zoom;
      return ui::to_im({std::round(std::clamp(point.x, min.x, max.x)),
                        std::round(std::clamp(point.y, min.y, max.y))});
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Rect visible = view.visible();
    list.AddImage(texture_, ui::to_im(min), ui::to_im(max));
    list.AddRect(ui::to_im(min), ui::to_im(max), ui::color::control_hot);
    list.AddRectFilled(on_map(visible.min), on_map(visible.max),
                       ui::faded(ui::color::accent, 0.14F));
    list.AddRect(on_map(visible.min), on_map(visible.max), ui::color::accent);
  }
  ImGui::EndChild();
}

}  // namespace kasuri
