#include "editor/exchange/export/level_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runtime/resources/resources.hpp"
#include "runtime/scene/background.hpp"
#include "runtime/scene/family.hpp"
#include "runtime/scene/overlay.hpp"
#include "runtime/scene/rasterise.hpp"
#include "runtime/stage/stage.hpp"

namespace kasuri {
namespace {

constexpr double longest_picture_side = 16384;
constexpr double most_picture_pixels = 32e6;
constexpr double gap_between_levels = 16;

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
  Families families(stage.level);
  for (const Placement& placement : stage.placements) {
    const Parts& parts = stage.kinds[placement.kind].parts;
    const Pose pose{placement.at, placement.velocity};
    draw_object(list, pictures, stage.assets, parts, pose);
    draw_family(list, pictures, stage.assets, families.of(parts, pose));
  }
  if (overlays) {
    for (const Placement& placement : stage.placements) {
      const Parts& parts = stage.kinds[placement.kind].parts;
      draw_zones(list, parts, {placement.at});
      draw_hitboxes(list, stage.settings, parts, {placement.at});
      draw_family_hitboxes(list, stage.settings,
                           families.of(parts, {placement.at, placement.velocity}));
    }
  }
  return rasterise(list, pictures, {0, 0, 0, 255});
}

/// Where each level's top left goes, in rows like lines of text, and the size of them all.
struct LevelSheet {
  std::vector<Vec2> corners;
  Vec2 size;
};

LevelSheet lay_out_levels(const std::vector<Stage>& stages) {
  double area = 0;
  for (const Stage& stage : stages) {
    area += stage.settings.field.size.x * stage.settings.field.size.y;
  }
  const double row_width = 1.5 * std::sqrt(area);

  LevelSheet sheet;
  Vec2 next;
  for (const Stage& stage : stages) {
    if (next.x >= row_width) next = {0, sheet.size.y + gap_between_levels};
    const Vec2 end = next + stage.settings.field.size;
    sheet.corners.push_back(next);
    sheet.size = {std::max(sheet.size.x, end.x), std::max(sheet.size.y, end.y)};
    next.x = end.x + gap_between_levels;
  }
  return sheet;
}

/// What lies beyond the edge, by rounding, is left out.
void paste_image(const Image& part, Vec2 corner, Image& whole) {
  const int left = std::min(static_cast<int>(corner.x), whole.width - 1);
  const int top = static_cast<int>(corner.y);
  for (int y = 0; y < std::min(part.height, whole.height - top); ++y) {
    std::copy_n(&part.at(0, y), std::min(part.width, whole.width - left), &whole.at(left, top + y));
  }
}

}  // namespace

Task<Result<Image>> picture_of_game(const GameSource& game, double scale, bool overlays,
                                    std::vector<Problem>& problems) {
  std::vector<Stage> stages;
  for (const GameSource::Part& part : game.levels) {
    auto stage = compile(part.level, part.assets);
    if (!stage) co_return tl::unexpected(stage.error());
    stages.push_back(std::move(*stage));
    co_yield {0, game.levels.size()};
  }

  const LevelSheet sheet = lay_out_levels(stages);
  const double largest = std::min(longest_picture_side / std::max(sheet.size.x, sheet.size.y),
                                  std::sqrt(most_picture_pixels / (sheet.size.x * sheet.size.y)));
  if (scale > largest) {
    scale = largest;
    problems.push_back(
        {.message = fmt::format("the picture would be too large, so its scale is {:.3g}", scale),
         .code = "picture-reduced",
         .severity = Severity::warning});
  }

  Pictures pictures(game_fonts());
  Image image = Image::filled(whole_pixels(sheet.size.x * scale),
                              whole_pixels(sheet.size.y * scale), {0, 0, 0, 0});
  for (std::size_t i = 0; i < stages.size(); ++i) {
    paste_image(picture_of_stage(stages[i], pictures, scale, overlays), sheet.corners[i] * scale,
                image);
    pictures.trim();
    co_yield {i + 1, stages.size()};
  }
  co_return image;
}

}  // namespace kasuri
