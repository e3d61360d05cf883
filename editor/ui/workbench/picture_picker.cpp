#include "editor/ui/workbench/picture_picker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/ui/forms/rows.hpp"

namespace kasuri::workbench {
namespace {

using ui::px;

constexpr int most_columns = 12;
constexpr int most_rows = 6;

/// The pictures in rows, as they lie on the sheet if that is narrow enough.
struct Tiles {
  int count = 0;
  int columns = 1;
  float pitch = px(52);

  int rows() const { return (count + columns - 1) / columns; }
  Vec2 size(int shown_rows) const { return Vec2{1.0 * columns, 1.0 * shown_rows} * pitch; }

  Rect tile(int index) const {
    const int row = index / columns;
    const Vec2 min = Vec2{1.0 * (index % columns), 1.0 * row} * pitch;
    return Rect{min, min + Vec2{pitch, pitch}}.grown(-px(1));
  }

  int index_at(Vec2 point) const {
    const auto along = [this](double length, int most) {
      return static_cast<int>(std::clamp(length / pitch, 0.0, most - 1.0));
    };
    return std::min(along(point.y, rows()) * columns + along(point.x, columns), count - 1);
  }
};

void draw_tile_pictures(Bench& bench, const Tiles& tiles, const std::vector<Value>& pictures,
                        Vec2 origin) {
  const int top = static_cast<int>(ImGui::GetScrollY() / tiles.pitch);
  const int first = std::min(top * tiles.columns, tiles.count - 1);
  const int end = std::min((top + most_rows + 1) * tiles.columns, tiles.count);

  // The pictures in view are the frames of a clip, so that they are cut out as any frame is.
  const Value frames = Value::list({pictures.begin() + first, pictures.begin() + end});
  Parts parts = parts_of(
      bench.record().with("clips", Value::record({{"all", Value::record({{"frames", frames}})}})));
  parts.flip = Flip::none;

  const Vec2 scrolled{0, tiles.pitch * static_cast<float>(top)};
  DrawList list;
  list.begin(tiles.size(std::min(tiles.rows(), most_rows + 1)), {}, ui::scale());
  for (int i = first; i < end; ++i) {
    const Rect tile = tiles.tile(i).moved(-scrolled);
    list.lens = {};
    fill_box(list, tile, {16, 18, 23, 255}, px(4));
    list.lens = lens_to_fit(picture_bounds(parts), tile.grown(-px(2)));
    draw_object(list, bench.editor.pictures, bench.document().assets(), parts,
                {.frame = FrameId{0, i - first}}, {.angle = 0});
    ui::record(fmt::format("Picture {}", i + 1), ui::to_im(tiles.tile(i).min + origin),
               ui::to_im(tiles.tile(i).max + origin));
  }
  ImGui::GetWindowDrawList()->AddImage(bench.editor.thumbnails.render("picture picker", list),
                                       ui::to_im(origin + scrolled),
                                       ui::to_im(origin + scrolled + list.size));
}

/// The indices that were picked, in the order of the drag.
std::vector<int> draw_picture_tiles(Bench& bench, const Tiles& tiles,
                                    const std::vector<Value>& pictures, bool several) {
  const Vec2 origin = ui::from_im(ImGui::GetCursorScreenPos());
  draw_tile_pictures(bench, tiles, pictures, origin);
  ImGui::InvisibleButton("tiles", ui::to_im(tiles.size(tiles.rows())));

  const int to = tiles.index_at(ui::from_im(ImGui::GetIO().MousePos) - origin);
  int& pressed = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("pressed"));
  const bool held = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
  if (!held && !ImGui::IsItemHovered()) return {};
  if (ImGui::IsItemActivated() || !held || !several) pressed = to;

  std::vector<int> run;
  for (int i = 0; i <= std::abs(to - pressed); ++i) {
    run.push_back(to < pressed ? pressed - i : pressed + i);
    const Rect tile = tiles.tile(run.back()).moved(origin);
    ImGui::GetWindowDrawList()->AddRect(ui::to_im(tile.min), ui::to_im(tile.max), ui::color::accent,
                                        px(4), 0, px(2));
  }
  return ImGui::IsItemDeactivated() ? run : std::vector<int>();
}

}  // namespace

std::optional<std::vector<Value>> pick_pictures(Bench& bench, const char* id, bool several) {
  if (!forms::begin_dropdown(id)) return std::nullopt;

  const std::vector<Value> pictures = pictures_of(bench.record());
  const int count = static_cast<int>(pictures.size());
  const int across = bench.parts().sprite ? bench.parts().sprite->columns : 1;
  const Tiles tiles{count, across > 1 && across <= most_columns ? across : std::min(count, 8)};

  std::vector<Value> picked;
  ui::label(several && count > 1 ? "Click one, or drag across several" : "Click a picture",
            ui::color::dim, ui::Font::small);
  ImVec2 size = ui::to_im(tiles.size(std::min(tiles.rows(), most_rows)));
  if (tiles.rows() > most_rows) size.x += ImGui::GetStyle().ScrollbarSize;
  if (ui::begin_child("pictures", size)) {
    for (const int index : draw_picture_tiles(bench, tiles, pictures, several)) {
      picked.push_back(pictures[static_cast<std::size_t>(index)]);
    }
  }
  ImGui::EndChild();

  if (several && count > 1 && ui::button(fmt::format("All {}", count), {.icon = Icon::grid})) {
    picked = pictures;
  }
  if (!picked.empty()) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return picked.empty() ? std::nullopt : std::optional(std::move(picked));
}

}  // namespace kasuri::workbench
