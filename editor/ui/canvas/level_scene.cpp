#include "editor/ui/canvas/level_scene.hpp"

#include <fmt/core.h>

#include "editor/document/arrange.hpp"
#include "editor/document/number_text.hpp"
#include "editor/document/rehearsal.hpp"
#include "runtime/scene/background.hpp"
#include "runtime/scene/family.hpp"
#include "runtime/scene/lettering.hpp"
#include "runtime/scene/object_picture.hpp"
#include "runtime/scene/overlay.hpp"
#include "shared/level/path_route.hpp"

namespace kasuri {
namespace {

constexpr Color selection_blue = Sketch::accent;
constexpr Color camera_amber{245, 190, 80, 255};

/// Below this many pixels on the screen, an object is only a dot.
constexpr double least_detail = 3;

bool is_speck(const DrawList& list, Rect bounds) {
  return std::max(bounds.size().x, bounds.size().y) * list.lens.zoom < least_detail;
}

void draw_placed(DrawList& list, Pictures& pictures, const Document& document, Families& families,
                 std::size_t index, const Parts& parts) {
  const Rect bounds = document.layout().bounds(index);
  if (is_speck(list, bounds)) {
    fill_box(list, bounds.grown(0.5 / list.lens.zoom), color_of(parts));
  } else {
    draw_object(list, pictures, document.assets(), parts, {bounds.center()});
  }
  if (has_family(parts)) {
    draw_family(list, pictures, document.assets(), families.of(parts, {bounds.center()}));
  }
}

void draw_grid_lines(DrawList& list, Vec2 field, double cell) {
  while (cell * list.lens.zoom < 7 * list.ui_scale) {
    cell *= 2;
  }

  // Each line covers one whole pixel of the screen, and so stays sharp.
  const Rect shown = list.visible();
  const Lens lens = std::exchange(list.lens, {});
  const Rect area{lens.to_target({}), lens.to_target(field)};
  const auto each_line = [&](double from, double to, double size, auto draw) {
    const auto last = static_cast<int>(std::ceil(std::clamp(to, 0.0, size) / cell));
    for (int line = static_cast<int>(std::clamp(from, 0.0, size) / cell) + 1; line < last; ++line) {
      draw(line * cell, Color{170, 190, 230, static_cast<std::uint8_t>(line % 4 == 0 ? 42 : 20)});
    }
  };

  each_line(shown.min.x, shown.max.x, field.x, [&](double at, Color color) {
    const double x = std::round(lens.to_target({at, 0}).x);
    fill_box(list, {{x, std::max(area.min.y, 0.0)}, {x + 1, std::min(area.max.y, list.size.y)}},
             color);
  });
  each_line(shown.min.y, shown.max.y, field.y, [&](double at, Color color) {
    const double y = std::round(lens.to_target({0, at}).y);
    fill_box(list, {{std::max(area.min.x, 0.0), y}, {std::min(area.max.x, list.size.x), y + 1}},
             color);
  });
  list.lens = lens;
}

void draw_camera_frame(DrawList& list, Pictures& pictures, Rect frame, const std::string& caption,
                       double opacity) {
  const double pixel = list.ui_scale / list.lens.zoom;
  const Color color = faded(camera_amber, opacity);
  stroke_box(list, frame, {color, 1.5, LineStyle::long_dash});
  if (frame.size().x < 110 * pixel) return;

  draw_text(list, pictures, caption, frame.min + Vec2{9, 14} * pixel,
            {.size = 12 * pixel, .color = color, .shadow = true});
}

void draw_camera(DrawList& list, Pictures& pictures, const Document& document,
                 const PlayField& field) {
  if (view_size(field) == field.size) return;
  draw_camera_frame(list, pictures, view_at(field, 0), "View at the start", 0.85);
  if (scroll_length(field) <= 0) return;

  const int end = tick_of_scroll(field, scroll_length(field));
  draw_camera_frame(list, pictures, view_at(field, end), "View from " + seconds_text(end), 0.5);
  if (document.selection().size() != 1) return;

  const std::size_t index = document.selection().front();
  const int tick =
      entry_tick(field, document.layout().parts(index), document.level().objects[index].at);
  if (tick > 0 && tick < end) {
    draw_camera_frame(list, pictures, view_at(field, tick),
                      "View as it enters, at " + seconds_text(tick), 0.7);
  }
}

/// Where an object goes: its path, or else half a second of its velocity.
void draw_motion(DrawList& list, const Parts& parts, Vec2 at, bool selected) {
  const Color color = faded(color_of(parts), selected ? 0.9 : 0.35);
  if (parts.path && !selected) {
    std::vector<Vec2> points;
    for (const Route::Stop& stop : route_of(*parts.path).stops) {
      points.push_back(at + stop.at);
    }
    stroke_path(list, points, {color, 1, LineStyle::dashed});
  } else if (!parts.path && !parts.serve && parts.velocity != Vec2{}) {
    const Vec2 from = at + with_length(parts.velocity, picture_size(parts).y / 2 + 3);
    const double reach = std::clamp(length(parts.velocity) * 8, 10.0, 64.0);
    stroke_arrow(list, from, from + with_length(parts.velocity, reach), {color, 1.25});
  }
}

/// A hitbox that is just the picture's box says little, and a wall of them would hide the bricks.
double overlay_strength(const Parts& parts) {
  const bool plain = parts.clips.empty() && parts.hitboxes.size() == 1 &&
                     parts.hitboxes[0].box == parts.size && parts.hitboxes[0].offset == Vec2{};
  return plain ? 0.4 : 0.85;
}

void draw_outline(DrawList& list, const Layout& layout, std::size_t index, double opacity) {
  const Rect bounds = layout.bounds(index);
  const double pixel = list.ui_scale / list.lens.zoom;
  if (is_speck(list, bounds)) {
    fill_box(list, bounds.grown(pixel / 2), selection_blue);
  } else {
    const Parts& parts = layout.parts(index);
    const Vec2 half = picture_size(parts) / 2 + Vec2{pixel, pixel} / 2;
    stroke_shape(list, {bounds.center(), half, 2 * pixel, picture_up(parts, {})},
                 {faded(selection_blue, opacity), 1.25, LineStyle::solid, 0.1});
  }
}

}  // namespace

void draw_level_picture(DrawList& list, Pictures& pictures, const Document& document,
                        const Settings& settings) {
  draw_background(list, pictures, document.assets(), settings.background, list.visible());
  Families families(document.level());
  for (const std::size_t index : document.layout().within(list.visible())) {
    draw_placed(list, pictures, document, families, index, document.layout().parts(index));
  }
}

std::size_t draw_level_scene(DrawList& list, Pictures& pictures, const Document& document,
                             const Settings& settings, const Toolbox& toolbox,
                             const LevelLook& look) {
  const Layout& layout = document.layout();
  const Level& level = document.level();
  const Rect field{{}, settings.field.size};
  const double pixel = list.ui_scale / list.lens.zoom;

  draw_background(list, pictures, document.assets(), settings.background, field);
  if (look.grid || toolbox.settings.snap_to_grid)
    draw_grid_lines(list, field.max, toolbox.settings.grid);
  stroke_box(list, field.grown(pixel), {{74, 82, 104, 255}, 1});
  if (toolbox.settings.mirror) {
    const auto [axis, line] = mirror_of(level);
    const bool upright = axis == Along::x;
    stroke_line(list, upright ? Vec2{line, 0} : Vec2{0, line},
                upright ? Vec2{line, field.max.y} : Vec2{field.max.x, line},
                {{244, 114, 182, 190}, 1, LineStyle::dashed});
  }

  std::optional<Parts> phased;
  if (look.phase > 0 && !document.selection().empty()) {
    const Object& boss = level.objects[document.selection().front()];
    const Value record = overridden(level.root["types"][boss.type], boss.overrides);
    phased =
        parts_of(in_phase(record, look.phase).with("phases", record["phases"]), versions_of(level));
  }
  const auto parts_shown = [&](std::size_t index) -> const Parts& {
    return phased && index == document.selection().front() ? *phased : layout.parts(index);
  };

  Families families(level);
  std::vector<std::size_t> shown = layout.in_view(list.visible());
  if (!document.hidden().empty()) {
    std::erase_if(shown,
                  [&](auto index) { return document.hidden().contains(level.objects[index].id); });
  }
  for (const std::size_t index : shown) {
    draw_placed(list, pictures, document, families, index, parts_shown(index));
  }

  const bool few_selected = document.selection().size() <= 8;
  for (const std::size_t index : shown) {
    const Rect bounds = layout.bounds(index);
    const bool selected = document.selection().contains(index);
    if (!is_speck(list, bounds)) {
      const Parts& parts = parts_shown(index);
      const Vec2 at = bounds.center();
      draw_motion(list, layout.parts(index), at, selected && few_selected);
      if (look.hitboxes || selected) draw_zones(list, parts, {at});
      if (look.hitboxes || selected) {
        draw_hitboxes(list, settings, parts, {at},
                      selected && few_selected ? 1 : overlay_strength(parts));
        if (has_family(parts)) draw_family_hitboxes(list, settings, families.of(parts, {at}), 0.7);
      }
      if (parts.wave) {
        draw_text(list, pictures, fmt::format("×{}", parts.wave->count),
                  bounds.max + Vec2{4, -4} * pixel, {.size = 11 * pixel, .shadow = true});
      }
    }
    if (selected || toolbox.hovered() == index)
      draw_outline(list, layout, index, selected ? 1 : 0.5);
  }

  for (const Object& ghost : toolbox.ghosts()) {
    const Parts parts = parts_of(level, ghost);
    draw_object(list, pictures, document.assets(), parts, {ghost.at}, {.opacity = 0.55});
    const std::vector<Relative> family = families.of(parts, {ghost.at});
    draw_family(list, pictures, document.assets(), family, {.opacity = 0.55});
    if (!look.hitboxes) continue;

    draw_hitboxes(list, settings, parts, {ghost.at}, 0.5);
    draw_family_hitboxes(list, settings, family, 0.5);
  }

  draw_camera(list, pictures, document, settings.field);
  return shown.size();
}

}  // namespace kasuri
