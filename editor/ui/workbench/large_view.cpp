#include "editor/ui/workbench/large_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/ui/canvas/canvas_panel.hpp"
#include "editor/ui/kit/kit.hpp"

namespace kasuri::workbench {
namespace {

using ui::px;

constexpr int most_frames_fitted = 64;

constexpr Color bench_ground{20, 22, 28, 255};
constexpr Color sticks_out_color{255, 72, 128, 255};
constexpr Color uncovered_color{40, 200, 255, 255};
constexpr Color earlier_color{255, 120, 110, 90};
constexpr Color later_color{120, 255, 170, 90};

/// On whole pixels of the screen, so that boxes which meet leave no seam.
void fill_sharply(DrawList& list, Rect box, Color color) {
  const Lens lens = std::exchange(list.lens, {});
  const auto on_pixel = [&](Vec2 at) {
    const Vec2 pixel = lens.to_target(at);
    return Vec2{std::round(std::clamp(pixel.x, -1.0, list.size.x + 1)),
                std::round(std::clamp(pixel.y, -1.0, list.size.y + 1))};
  };
  const Rect sharp{on_pixel(box.min), on_pixel(box.max)};
  if (sharp.size().x > 0 && sharp.size().y > 0) fill_box(list, sharp, color);
  list.lens = lens;
}

/// Calls `visit(cell, column, row)` for the cells of a picture that are in view.
template <class Visit>
void for_each_cell(const DrawList& list, Rect picture, Vec2 step, const Visit& visit) {
  const Rect shown = list.visible();
  const auto span = [](double from, double to, double length, double each) {
    return std::pair(static_cast<int>(std::clamp(from, 0.0, length) / each),
                     static_cast<int>(std::ceil(std::clamp(to, 0.0, length) / each - 1e-6)));
  };
  const Rect from_corner = shown.moved(-picture.min);
  const auto [left, right] = span(from_corner.min.x, from_corner.max.x, picture.size().x, step.x);
  const auto [top, bottom] = span(from_corner.min.y, from_corner.max.y, picture.size().y, step.y);
  for (int row = top; row < bottom; ++row) {
    for (int column = left; column < right; ++column) {
      const Vec2 min = picture.min + Vec2{step.x * column, step.y * row};
      const Vec2 max{std::min(min.x + step.x, picture.max.x),
                     std::min(min.y + step.y, picture.max.y)};
      visit(Rect{min, max}, column, row);
    }
  }
}

void draw_checks(DrawList& list, Rect picture, Vec2 step) {
  while (std::min(step.x, step.y) * list.lens.zoom < 24 * list.ui_scale) {
    step = step * 2;
  }
  fill_sharply(list, picture, {38, 42, 52, 255});
  for_each_cell(list, picture, step, [&](Rect cell, int column, int row) {
    if ((column + row) % 2 == 0) fill_sharply(list, cell, {45, 50, 61, 255});
  });
}

void draw_pixel_grid(DrawList& list, Rect picture, Vec2 step) {
  const double pixel = 1 / list.lens.zoom;
  const double spacing = std::min(step.x, step.y) * list.lens.zoom / list.ui_scale;
  if (spacing >= 5) {
    const Color color = faded({128, 138, 160, 255}, std::min(spacing / 60, 0.2));
    for_each_cell(list, picture, {step.x, picture.size().y}, [&](Rect cell, int, int) {
      fill_sharply(list, {cell.min, {cell.min.x + pixel, cell.max.y}}, color);
    });
    for_each_cell(list, picture, {picture.size().x, step.y}, [&](Rect cell, int, int) {
      fill_sharply(list, {cell.min, {cell.max.x, cell.min.y + pixel}}, color);
    });
  }

  // The axes reach beyond the picture, where they cover nothing.
  const Rect shown = list.visible();
  const Color axis{170, 190, 230, 46};
  fill_sharply(list, {{0, shown.min.y}, {pixel, shown.max.y}}, axis);
  fill_sharply(list, {{shown.min.x, 0}, {shown.max.x, pixel}}, axis);
  stroke_box(list, picture.grown(pixel), {{74, 82, 104, 255}, 1});
}

void draw_onion_skin(DrawList& list, Bench& bench, int frame, Color color) {
  const Pose pose = bench.pose_at(frame);
  const std::size_t first = list.quads.size();
  draw_object(list, bench.editor.pictures, bench.document().assets(), bench.parts(), pose);
  for (std::size_t i = first; i < list.quads.size(); ++i) {
    list.quads[i].color = color;
  }
  for (const Hitbox& hitbox : hitboxes_of(bench.parts(), pose).hitboxes) {
    stroke_shape(list, posed(bench.parts(), hitbox, pose), {faded(color, 1.6), 1});
  }
}

std::string percent_text(double share) {
  // Only a perfect fit may say 0.
  if (share > 0.0005 && share < 0.01) return "<1%";
  return fmt::format("{:.0f}%", share * 100);
}

}  // namespace

void LargeView::fit() {
  const Parts& parts = bench_.parts();
  Rect content = bench_.content_bounds(0, std::min(bench_.frame_count(), most_frames_fitted));
  View& view = bench_.view;
  const auto show_all = [&] {
    view = fitted(view, picture_bounds(parts).united(content), px(16), 32 * ui::scale());
  };

  // The grip that turns a hitbox needs room above it, by the screen's measure.
  show_all();
  content.min.y -= px(24) / view.zoom;
  show_all();

  // At a whole number of the screen's pixels to a texel, all texels are the same size.
  const double texel = bench_.spot().grid.step.x;
  if (view.zoom * texel >= 3) view.zoom = std::floor(view.zoom * texel) / texel;

  const Vec2 corner = view.to_screen(picture_bounds(parts).min);
  view.center += (corner - Vec2{std::round(corner.x), std::round(corner.y)}) / view.zoom;
  fitted_ = view;
  fitted_clip_ = bench_.frame().clip;
}

void LargeView::use_tools(bool hovered) {
  ShapeTools& tools = bench_.tools;
  const bool space =
      bench_.editor.input.key_down(keycode::space) && !ui::is_typing() && !ui::is_popup_open();
  panning_.update(bench_.view, hovered, space);
  if (hovered || tools.dragging()) follow_wheel(bench_.view);

  const Spot spot = bench_.spot();
  const Pointer pointer = pointer_in(bench_.editor, bench_.view);
  const bool pointing = hovered && !panning_.active();
  pointer_at_ = hovered ? std::optional(pointer.at) : std::nullopt;

  if ((hovered || tools.dragging()) && ImGui::IsMouseClicked(ImGuiMouseButton_Right) &&
      !tools.cancel(spot)) {
    bench_.play(false);
    tools.point_at(spot, pointer);
    ImGui::OpenPopup("hitbox menu");
  }

  if (pointing && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    bench_.play(false);
    tools.press(spot, pointer);
  } else if (tools.dragging()) {
    tools.drag(spot, pointer);
  }
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) tools.release(spot);

  // The menu is about what was under the pointer when it opened.
  if (tools.dragging() || ImGui::IsPopupOpen("hitbox menu")) return;
  show_cursor(tools.hover(spot, pointing ? std::optional(pointer) : std::nullopt));
}

const HitboxFit& LargeView::fit_for(const Value& hitboxes) {
  std::shared_ptr<const Silhouette> picture = bench_.silhouette();
  if (picture == fitted_picture_ && hitboxes == fitted_hitboxes_) return fit_;

  std::vector<Shape> shapes;
  for (const Value& hitbox : hitboxes.items()) {
    shapes.push_back(shape_of(hitbox));
  }
  fit_ = fit_of(*picture, std::span<const Shape>(shapes));
  fitted_picture_ = std::move(picture);
  fitted_hitboxes_ = hitboxes;
  return fit_;
}

void LargeView::draw_scene(const Value& hitboxes) {
  const Parts& parts = bench_.parts();
  const Rect picture = picture_bounds(parts);
  const Vec2 step = bench_.spot().grid.step;
  const int frame = bench_.frame().frame;
  const int count = bench_.frame_count();

  draw_checks(scene_, picture, step);
  if (bench_.is_on(onion_skin) && !bench_.playing()) {
    if (frame > 0) draw_onion_skin(scene_, bench_, frame - 1, earlier_color);
    if (frame + 1 < count) draw_onion_skin(scene_, bench_, frame + 1, later_color);
  }
  draw_object(scene_, bench_.editor.pictures, bench_.document().assets(), parts,
              bench_.pose_at(frame));

  const bool shows_fit = bench_.is_on(fit_colors) && !bench_.silhouette()->empty();
  if (shows_fit) {
    const HitboxFit& fit = fit_for(hitboxes);
    for (const Rect box : fit.sticking_out) {
      fill_sharply(scene_, box, faded(sticks_out_color, 0.42));
    }
    for (const Rect box : fit.left_uncovered) {
      fill_sharply(scene_, box, faded(uncovered_color, 0.6));
    }
  }
  draw_pixel_grid(scene_, picture, step);

  for (std::size_t i = 0; i < hitboxes.items().size(); ++i) {
    const Hitbox hitbox = to_hitbox(hitboxes.item(i));
    const Shape shape = posed(parts, hitbox, {});
    const bool selected = bench_.tools.selected == i;
    Stroke stroke = bench_.stroke_of(hitbox);
    stroke.fill = shows_fit ? 0 : selected ? 0.2 : 0.1;
    stroke.width = selected ? 2.2 : 1.6;
    if (selected) stroke.style = LineStyle::solid;
    stroke_shape(scene_, shape, {{4, 6, 14, 200}, stroke.width + 1});
    stroke_shape(scene_, shape, stroke);

    if (hitbox.name.empty() || (selected && !bench_.tools.pen())) continue;
    const Vec2 top = bench_.view.to_screen(Vec2{shape.bounds().center().x, shape.bounds().min.y});
    sketch_.add(Sketch::Label{
        top - Vec2{0, px(3)}, ui::elided(hitbox.name, px(140)), {0.5, 1}, stroke.color});
  }
}

void LargeView::draw_fit_legend(Rect area, const HitboxFit& fit) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImVec2 at = ui::to_im(area.min + Vec2{px(10), px(10)});
  const auto entry = [&](const char* words, double share, Color color) {
    const std::string text = fmt::format("{} {}", words, percent_text(share));
    const ImVec2 max{at.x + ui::text_size("Uncovered 100%").x + px(34), at.y + px(26)};
    list.AddRectFilled(at, max, ui::faded(ui::color::raised, 0.92F), px(6));
    list.AddRectFilled({at.x + px(9), at.y + px(8)}, {at.x + px(19), at.y + px(18)},
                       ui::packed(color), px(2));
    ui::draw_text_in(list, {at.x + px(26), at.y}, max, text);
    at.y = max.y + px(4);
  };
  entry("Sticks out", fit.sticks_out, sticks_out_color);
  entry("Uncovered", fit.uncovered, uncovered_color);
}

void LargeView::draw_context_menu() {
  if (!ui::begin_popup("hitbox menu")) return;

  const CommandSet& commands = bench_.editor.commands;
  if (bench_.tools.can_remove_point(bench_.spot())) {
    if (ui::menu_item("Remove this point", {.icon = Icon::remove})) {
      bench_.tools.remove_point(bench_.spot());
    }
    ImGui::Separator();
  }
  if (bench_.tools.selected) {
    commands.draw_items({"workbench.copy", "workbench.paste", "workbench.duplicate", "",
                         "workbench.turn", "workbench.turn_back", "workbench.mirror_x",
                         "workbench.mirror_y", "", "workbench.copy_to_all", "workbench.interpolate",
                         "", "workbench.delete", "workbench.delete_throughout"});
  } else {
    commands.draw_items({"workbench.circle", "workbench.box", "workbench.capsule",
                         "workbench.polygon", "", "workbench.paste"});
  }
  ImGui::EndPopup();
}

void LargeView::draw(Rect area, const std::optional<Value>& preview) {
  // A fitted picture stays fitted as its clip and the panels around it change, until the view is
  // moved.
  View& view = bench_.view;
  const bool changed =
      view.screen != area || (fitted_clip_ != bench_.frame().clip && !bench_.tools.dragging());
  const bool refit = view.screen == Rect() || (changed && fitted_ == view);
  view.screen = area;
  if (refit) fit();

  use_tools(is_ground_hovered());
  bench_.follow();

  const Value hitboxes = preview.value_or(bench_.spot().hitboxes());
  sketch_.marks.clear();
  scene_.begin(area.size(), {view.visible().min, view.zoom}, ui::scale());
  draw_scene(hitboxes);
  if (!preview && !bench_.playing()) bench_.tools.draw(bench_.spot(), sketch_);
  if (hitboxes.items().empty() && !bench_.tools.pen()) {
    sketch_.add(Sketch::Label{{area.center().x, area.max.y - px(10)},
                              "Nothing collides here. Trace a hitbox, or draw one.",
                              {0.5, 1},
                              {152, 160, 177, 255}});
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddImage(bench_.editor.thumbnails.render("workbench", scene_, bench_ground),
                ui::to_im(area.min), ui::to_im(area.max));
  paint_sketch(sketch_, area, list);
  if (bench_.is_on(fit_colors) && !bench_.silhouette()->empty()) {
    draw_fit_legend(area, fit_for(hitboxes));
  }

  ui::record("picture", ui::to_im(area.min), ui::to_im(area.max));
  draw_context_menu();
}

}  // namespace kasuri::workbench
