#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/document/asset_import.hpp"
#include "editor/document/number_text.hpp"
#include "editor/document/part_edits.hpp"
#include "editor/ui/forms/field_rows.hpp"
#include "editor/ui/forms/part_editors.hpp"
#include "editor/ui/forms/pickers.hpp"
#include "editor/ui/forms/rows.hpp"
#include "runtime/scene/object_picture.hpp"

namespace kasuri::forms {
namespace {

/// The whole sheet, with the frames that play outlined, beside the animation itself.
void sheet_preview(Form& form, const Bound& bound, const Patch& image) {
  const Vec2 size{room(form), ui::px(84)};
  const Vec2 image_size{image.width, image.height};
  const double margin = ui::px(6);

  const Value& value = bound.reading.first();
  const Parts parts =
      parts_of(Value::record({{"size", frame_size(value, image_size)}, {"sprite", value}}));
  const Sprite sprite = parts.sprite.value_or(Sprite());
  const int cells = sprite.columns * sprite.rows;
  const int last = std::min(cells, sprite.frame + sprite.frames.value_or(cells));

  DrawList list;
  list.begin(size, {}, ui::scale());
  const ObjectLook look{.health = 1 - std::fmod(form.memory.clock, 180) / 180};
  draw_object_in(list, form.editor.pictures, form.document.assets(), parts,
                 Rect{{}, {size.y, size.y}}.grown(-margin), form.memory.clock, look);

  list.lens = lens_to_fit({{}, image_size}, Rect{{size.y, 0}, size}.grown(-margin));
  draw_patch(list, image, image_size / 2, image_size);
  for (int frame = 0; frame < std::min(cells, 1024); ++frame) {
    const bool plays = frame >= sprite.frame && frame < last;
    const Rect cell = sprite_frame(sprite, image_size, frame);
    if (!plays) fill_box(list, cell, {16, 18, 23, 170});
    stroke_box(list, cell, {plays ? type_reach_color : Color{104, 112, 130, 120}, 1});
  }

  const ImVec2 min = ImGui::GetCursorScreenPos();
  ImGui::Dummy(ui::to_im(size));
  ui::record("sheet");
  if (!ImGui::IsItemVisible()) return;

  ImTextureID picture = form.editor.thumbnails.render("sheet " + bound.place.pointer(), list);
  ImDrawList& panel = *ImGui::GetWindowDrawList();
  panel.AddRectFilled(min, ImGui::GetItemRectMax(), ui::color::field, ui::px(5));
  panel.AddImage(picture, min, ImGui::GetItemRectMax());
  if (last - sprite.frame > 1) form.animate();
}

}  // namespace

void choose_sprite(Form& form, const Place& sprite) {
  if (!form.tune && !form.subject().is_level()) {
    return choose_file(form, FileKind::image,
                       [&editor = form.editor, &document = form.document, subject = form.subject(),
                        owner = sprite.parent()](const std::string& path) {
                         give_sprite(editor, document, subject, owner, path);
                       });
  }

  const auto with_image = [](const Value& old, const Value& path) {
    return old.with("image", path);
  };
  choose_file(form, FileKind::image,
              [set = form.later(sprite, with_image)](const std::string& path) { set(path); });
}

void sprite_editor(Form& form, const Bound& sprite) {
  const Value& value = sprite.reading.first();
  const std::optional<Patch> image =
      sprite.reading.mixed()
          ? std::nullopt
          : form.editor.pictures.image(form.document.assets(), value["image"].text());

  if (image) sheet_preview(form, sprite, *image);
  record_rows(form, sprite);
  if (!image) return;

  const Vec2 frame = frame_size(value, {image->width, image->height});
  if (frame == parts_of(form.record()).size || frame.x <= 0 || frame.y <= 0) return;

  const std::string label = fmt::format("Use the frame's size, {} \u00d7 {}", short_number(frame.x),
                                        short_number(frame.y));
  if (ui::button(label, {.icon = Icon::fit, .look = ui::Look::quiet})) {
    form.document.apply(
        "Use the frame's size",
        with_frame_size(form.document.level(), form.subject(), sprite.place.parent(), frame,
                        form.document.assets(), form.editor.pictures));
  }
}

}  // namespace kasuri::forms
