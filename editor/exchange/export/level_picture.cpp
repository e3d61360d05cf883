#include "editor/exchange/export/level_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runtime/resources/resources.hpp"
#include "runtime/scene/background.hpp"
#include "runtime/scene/object_picture.hpp"
#include "runtime/scene/overlay.hpp"
#include "runtime/scene/rasterise.hpp"
#include "runtime/stage/stage.hpp"

namespace kasuri {
namespace {

constexpr double longest_picture_side = 16384;
constexpr double most_picture_pixels = 32e6;
constexpr int gap_between_levels = 8;

int whole_pixels(double length) {
  return std::max(1, static_cast<int>(std::lround(length)));
}

Image picture_of_stage(const Stage& stage, Pictures& pictures, double scale, bool overlays) {
  const Vec2 field = stage.settings.field.size;
  DrawList list;
  list.begin({static_cast<double>(whole_pixels(field.x * scale)),
              static_cast<double>(whole_pixels(field.y * scale))},
             {.zoom = scale}, std::max(1.0, scale));

  draw_background(list, pictures, stage.assets, stage.settings.background, {{}, field});
  for (const Placement& placement : stage.placements) {
    draw_object(list, pictures, stage.assets, stage.kinds[placement.kind].parts, placement.at,
                {.velocity = placement.velocity});
  }
  if (overlays) {
    for (const Placement& placement : stage.placements) {
      const Parts& parts = stage.kinds[placement.kind].parts;
      draw_zones(list, parts, placement.at);
      draw_hitboxes(list, stage.settings, parts, placement.at);
    }
  }
  return rasterise(list, pictures, {0, 0, 0, 255});
}

}  // namespace

Result<Image> picture_of_game(const GameSource& game, double scale, bool overlays,
                              std::vector<Problem>& problems) {
  std::vector<Stage> stages;
  Vec2 cell;
  for (const GameSource::Part& part : game.levels) {
    auto stage = compile(part.level, part.assets);
    if (!stage) return tl::unexpected(stage.error());
    const Vec2 field = stage->settings.field.size;
    cell = {std::max(cell.x, field.x), std::max(cell.y, field.y)};
    stages.push_back(std::move(*stage));
  }

  // As near to a square as the levels' shape allows.
  const int count = static_cast<int>(stages.size());
  const int columns = std::min(count, whole_pixels(std::ceil(std::sqrt(count * cell.y / cell.x))));
  const int rows = (count + columns - 1) / columns;
  const Vec2 all{cell.x * columns, cell.y * rows};

  const double largest = std::min(longest_picture_side / std::max(all.x, all.y),
                                  std::sqrt(most_picture_pixels / (all.x * all.y)));
  if (scale > largest) {
    scale = largest;
    problems.push_back(
        {.message = fmt::format("the picture would be too large, so its scale is {:.3g}", scale),
         .code = "picture-reduced",
         .severity = Severity::warning});
  }

  Pictures pictures(game_fonts());
  if (count == 1) return picture_of_stage(stages.front(), pictures, scale, overlays);

  const int step_x = whole_pixels(cell.x * scale) + gap_between_levels;
  const int step_y = whole_pixels(cell.y * scale) + gap_between_levels;
  Image sheet = Image::filled(columns * step_x - gap_between_levels,
                              rows * step_y - gap_between_levels, {0, 0, 0, 0});
  int index = 0;
  for (const Stage& stage : stages) {
    const Image one = picture_of_stage(stage, pictures, scale, overlays);
    for (int y = 0; y < one.height; ++y) {
      std::copy_n(&one.at(0, y), one.width,
                  &sheet.at(index % columns * step_x, index / columns * step_y + y));
    }
    pictures.trim();
    ++index;
  }
  return sheet;
}

}  // namespace kasuri
