#include "editor/ui/import/import_preview.hpp"

#include <algorithm>
#include <utility>

#include "editor/ui/kit/widgets.hpp"
#include "runtime/scene/background.hpp"
#include "runtime/scene/world_picture.hpp"

namespace kasuri {

ImportPreview::ImportPreview(const Import& import, std::size_t level)
    : plays_(import.format == ImportFormat::bulletml) {
  // Nothing collides, so that the pattern is not cut short by its hitting the ship.
  const Level shown = without_value(import.levels[level].level, Place() / "collisions");

  Assets assets = list_assets(shown);
  for (auto& entry : assets) {
    const auto file = import.files.find(entry.first);
    if (file != import.files.end()) entry.second.bytes = file->second;
  }

  auto stage = compile(shown, assets);
  if (!stage) {
    fault_ = stage.error().message;
    return;
  }
  rehearsal_ = rehearsal_of(std::move(*stage));
}

void ImportPreview::advance(double now) {
  constexpr int longest = 20 * ticks_per_second;
  constexpr std::uint64_t frame_work = 4'000'000;  // Past it, the preview slows and not the editor.

  tick_ += std::min((now - std::exchange(last_time_, now)) * ticks_per_second, 4.0);
  if (rehearsal_->world().over() || tick_ > longest) tick_ = 0;
  if (!rehearsal_->seek(static_cast<int>(tick_), frame_work)) tick_ = rehearsal_->world().tick;

  fault_ = rehearsal_->world().fault;
  plays_ = fault_.empty();
}

void ImportPreview::draw(Editor& editor, ImVec2 size) {
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 max{min.x + size.x, min.y + size.y};
  ImDrawList& window = *ImGui::GetWindowDrawList();
  window.AddRectFilled(min, max, ui::color::field, ui::px(4));

  if (rehearsal_) {
    if (plays_) {
      advance(editor.host.now());
      editor.frames.redraw();
    }

    const Stage& stage = rehearsal_->stage();
    const Vec2 field = stage.settings.field.size;
    const double zoom = std::min(size.x / field.x, size.y / field.y);
    const Vec2 pixels{std::max(std::floor(field.x * zoom), 1.0),
                      std::max(std::floor(field.y * zoom), 1.0)};
    list_.begin(pixels, {{}, zoom});
    draw_background(list_, editor.pictures, stage.assets, stage.settings.background, {{}, field});
    draw_world(list_, editor.pictures, stage, rehearsal_->world());

    ImTextureID picture = editor.thumbnails.render("import", list_);
    const Vec2 margin = (ui::from_im(size) - pixels) / 2;
    const Vec2 corner = ui::from_im(min) + Vec2{std::floor(margin.x), std::floor(margin.y)};
    window.AddImage(picture, ui::to_im(corner), ui::to_im(corner + pixels));
  }

  ImGui::Dummy(size);
  ui::record("Preview");
  if (!fault_.empty()) ui::paragraph(fault_, ui::color::error);
}

}  // namespace kasuri
