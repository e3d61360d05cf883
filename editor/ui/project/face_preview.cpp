#include "editor/ui/project/face_preview.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "editor/document/face_edits.hpp"
#include "editor/document/templates.hpp"
#include "editor/ui/project/face_rows.hpp"

namespace kasuri::forms {
namespace {

/// In pixels at 100%. The first stands for the window that the player opens by itself.
constexpr std::array<Vec2, 4> preview_shapes{{{1280, 800}, {1280, 720}, {375, 667}, {667, 375}}};

constexpr std::int64_t sample_score = 12'300;
constexpr std::int64_t sample_best = 45'600;

}  // namespace

void FacePreview::follow() {
  const bool has_level = project_.level_count() > 0;
  const std::string edition = has_level ? project_.level_edition(project_.level) : "none";
  if (std::exchange(level_edition_, edition) != edition) {
    // A template stands in for a level that cannot be played.
    AssetLoader loader;
    const auto own = has_level ? project_.playable(project_.level, loader) : failure("", "", "");
    level_ = own ? *own
                 : Playlist::Entry{
                       "", "",
                       std::make_shared<const Stage>(*compile(level_templates().at(1).level, {}))};
    game_ = std::make_unique<Game>(level_.stage, Start{.score = sample_score});
    player_.reset();
  }

  const Spot spot = project_.spot;
  game_->face = project_.pack().face();
  if (player_ && player_->playlist().face == game_->face && shown_ == spot &&
      player_->playlist().levels.size() == std::max<std::size_t>(project_.level_count(), 1)) {
    return;
  }

  // The player only counts the other levels.
  shown_ = spot;
  const std::vector levels(std::max<std::size_t>(project_.level_count(), 1), level_);
  player_ = std::make_unique<Player>(
      GameFiles{}, project_.playlist(levels),
      PlayerOptions{.seed = 0,
                    .first_level = spot.when == CardWhen::victory ? levels.size() - 1 : 0,
                    .hosted = true});
  const bool is_card = spot.kind == Spot::Kind::card;
  player_->preview(is_card ? project_.face().cards[spot.index].when : spot.when, spot.index);
}

Vec2 FacePreview::window_shape() const {
  const Vec2 most = preview_shapes.at(static_cast<std::size_t>(shape_));
  if (shape_ != 0) return most;

  const Vec2 frame = hud_frame(project_.face().hud, hud_view_size(level_.stage->view)).size();
  return frame * lens_to_fit({{}, frame}, {{}, most}).zoom;
}

void FacePreview::draw_choices() {
  ui::segmented("Shape", shape_, {"Window", "Full screen", "Phone", "Sideways"});
  if (project_.spot.kind != Spot::Kind::hud || project_.level_count() < 2) return;

  ImGui::SameLine();
  if (!ui::begin_combo("Level", project_.level_name(project_.level),
                       std::min(ui::px(200), ImGui::GetContentRegionAvail().x))) {
    return;
  }
  for (std::size_t index = 0; index < project_.level_count(); ++index) {
    const ui::Scope scope(index);
    if (ui::selectable(project_.level_name(index), index == project_.level)) project_.level = index;
  }
  ImGui::EndCombo();
}

void FacePreview::draw_hud_grips(const HudPlace& place) {
  PackDocument& pack = project_.pack();
  const std::vector<HudItem> items = project_.face().hud.items;
  ImDrawList& list = *ImGui::GetWindowDrawList();

  // Of two buttons in one place, the first gets the pointer.
  const auto grip = [&](std::size_t index, Rect pixels, bool resizes) {
    const ui::Scope scope(index);
    ImGui::SetCursorScreenPos(ui::to_im(pixels.min));
    ImGui::InvisibleButton(resizes ? "corner" : "item", ui::to_im(pixels.grown(0.5).size()));
    ui::record(resizes ? "corner" : hud_item_title(items[index]));
    if (ImGui::IsItemHovered()) {
      ImGui::SetMouseCursor(resizes ? ImGuiMouseCursor_ResizeNWSE : ImGuiMouseCursor_Hand);
    }
    if (ImGui::IsItemActivated()) {
      project_.hud_item = index;
      box_before_drag_ = item_box(items[index], place.view);
      pack.begin_gesture(resizes ? "Resize an item" : "Move an item");
    }
    if (ImGui::IsItemDeactivated()) pack.end_gesture();

    const Vec2 moved = ui::from_im(ImGui::GetMouseDragDelta(0, ui::px(3))) / place.lens.zoom;
    if (!ImGui::IsItemActive() || moved == Vec2{}) return;

    // It stays where it can be seen, and taken again.
    const Rect frame = hud_frame(project_.face().hud, place.view);
    const Rect from = box_before_drag_;
    const Vec2 least = resizes ? Vec2{16, 16} - from.size() : frame.min - from.min;
    const Vec2 most = frame.max - from.max;
    const Vec2 by{std::max(std::min(moved.x, most.x), least.x),
                  std::max(std::min(moved.y, most.y), least.y)};
    const Rect box = resizes ? Rect{from.min, from.max + by} : from.moved(by);
    const Value& item = pack.settled_value().rest["hud"]["items"].item(index);
    pack.update_gesture(with_face_key(pack.settled_value(), Place() / "hud" / "items" / index,
                                      with_hud_box(item, box, place.view)));
    project_.editor.frames.redraw();
  };
  const auto pixels_of = [&](std::size_t index) {
    return place.pixels_of(item_box(items[index], place.view)).moved(area_.min);
  };

  if (const std::optional<std::size_t> chosen = project_.hud_item) {
    const Rect corner = Rect::around(pixels_of(*chosen).max, {ui::px(5), ui::px(5)});
    grip(*chosen, corner.grown(ui::px(2)), true);
    list.AddRectFilled(ui::to_im(corner.min), ui::to_im(corner.max), ui::color::accent, ui::px(2));
  }
  for (std::size_t index = items.size(); index-- > 0;) {
    const Rect box = pixels_of(index);
    grip(index, box, false);
    const bool is_lit = project_.hud_item == index || ImGui::IsItemHovered();
    list.AddRect(ui::to_im(box.min), ui::to_im(box.max),
                 ui::faded(ui::color::accent, is_lit ? 1 : 0.35F));

    // These may have nothing to show at the start of a level.
    const HudShow show = items[index].show;
    const bool is_lacking =
        show == HudShow::counter && !level_.stage->level.root["counters"].has(items[index].counter);
    if (is_lacking || show == HudShow::boss || show == HudShow::counters ||
        (show == HudShow::image && items[index].image.empty())) {
      ui::draw_text(list, ui::to_im(box.min + Vec2{ui::px(4), ui::px(2)}),
                    hud_item_title(items[index]), ui::color::dim, ui::Font::small);
    }
  }
}

void FacePreview::draw() {
  follow();
  draw_choices();

  const Vec2 corner = ui::from_im(ImGui::GetCursorScreenPos());
  const Vec2 room = ui::from_im(ImGui::GetContentRegionAvail());
  if (room.x < 16 || room.y < 16) return;

  const Vec2 shape = window_shape();
  const double scale = std::min<double>(lens_to_fit({{}, shape}, {{}, room}).zoom, ui::scale());
  const Vec2 size{std::floor(shape.x * scale), std::floor(shape.y * scale)};
  const Vec2 min =
      corner + Vec2{std::floor((room.x - size.x) / 2), std::floor((room.y - size.y) / 2)};
  area_ = {min, min + size};

  Editor& editor = project_.editor;
  const Spot::Kind kind = project_.spot.kind;
  if (kind == Spot::Kind::hud || kind == Spot::Kind::level) {
    game_->ui_scale = scale;
    list_.begin(size, game_->lens(size), scale);
    game_->draw(list_, editor.pictures, {.high_score = sample_best, .hints = false});
  } else {
    // Words that roll do so while the pointer is on them.
    if (kind == Spot::Kind::card && ImGui::IsWindowHovered() &&
        area_.contains(ui::from_im(ImGui::GetMousePos()))) {
      player_->advance(std::min(ImGui::GetIO().DeltaTime, 0.1F));
      editor.frames.redraw();
    }
    player_->window_size = size;
    player_->draw(list_, editor.pictures, scale);
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddImage(editor.thumbnails.render("project preview", list_, {0, 0, 0, 255}),
                ui::to_im(area_.min), ui::to_im(area_.max));
  list.AddRect(ui::to_im(area_.grown(1).min), ui::to_im(area_.grown(1).max), ui::color::border);
  ui::record("Preview", ui::to_im(area_.min), ui::to_im(area_.max));

  const HudLayout& hud = project_.face().hud;
  if (kind != Spot::Kind::hud || hud.items.empty()) return;

  const Rect view = view_beside_panels(hud, level_.stage->view, size, scale);
  if (const std::optional<HudPlace> place = place_hud(hud, view, size, scale)) {
    return draw_hud_grips(*place);
  }
  project_.pack().end_gesture();
  ImGui::SetCursorScreenPos(ui::to_im(corner));
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + std::max(ui::px(120), ui::to_im(min - corner).x));
  ui::label("Too small for this layout, so the built-in HUD stands in.", ui::color::dim,
            ui::Font::small);
  ImGui::PopTextWrapPos();
}

}  // namespace kasuri::forms
