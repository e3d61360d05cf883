#include "editor/tools/picking.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "editor/document/arrange.hpp"
#include "runtime/scene/family.hpp"
#include "shared/level/pose.hpp"

namespace kasuri {
namespace {

/// Around an object's picture, turned as that is.
Shape picture_shape(const Layout& layout, std::size_t index) {
  const Parts& parts = layout.parts(index);
  return {layout.bounds(index).center(), picture_size(parts) * 0.5, 0, picture_up(parts, {})};
}

/// Whether the picture of anything that an object carries meets a shape.
bool family_meets(Families& families, const Layout& layout, std::size_t index, const Shape& shape) {
  const Parts& parts = layout.parts(index);
  return has_family(parts) &&
         std::ranges::any_of(families.of(parts, {layout.bounds(index).center()}),
                             [&](const Relative& one) { return overlaps(one.picture(), shape); });
}

}  // namespace

std::vector<std::size_t> objects_at(const ToolContext& context, Vec2 at) {
  const Document& document = context.document;
  const double least = 5 * context.ui_scale / context.view.zoom;
  const Rect spot = Rect::around(at, {least, least});

  const Rect visible = context.view.visible();
  const Layout& layout = document.layout();
  const std::vector<std::size_t> near =
      visible.contains(at) ? layout.in_view(visible) : layout.within(spot);

  // What is really under the pointer comes before what is only near it.
  std::vector<std::size_t> under;
  std::vector<std::size_t> beside;
  Families families(document.level());
  for (auto index = near.rbegin(); index != near.rend(); ++index) {
    const bool is_near = layout.bounds(*index).overlaps(spot);
    const bool by_child = family_meets(families, layout, *index, Shape::circle(at, least / 5));
    if ((!is_near && !by_child) || !document.within_reach(document.level().objects[*index]))
      continue;

    const Shape picture = picture_shape(layout, *index);
    const Vec2 own = rotated_to(at - picture.center, turned_back(picture.up));
    if (by_child || Rect::around({}, picture.half).contains(own)) {
      under.push_back(*index);
    } else if (Rect::around({}, picture.half)
                   .united(Rect::around({}, {least, least}))
                   .contains(own)) {
      beside.push_back(*index);
    }
  }

  under.insert(under.end(), beside.begin(), beside.end());
  return under;
}

Selection objects_in(const Document& document, Rect area) {
  std::vector<std::size_t> found = document.layout().within(area);
  Families families(document.level());
  const Shape box = Shape::box(area.center(), area.size());
  std::erase_if(found, [&](std::size_t index) {
    const Layout& layout = document.layout();
    if (!document.within_reach(document.level().objects[index])) return true;

    return !area.contains(layout.bounds(index).center()) &&
           !overlaps(picture_shape(layout, index), box) &&
           !family_meets(families, layout, index, box);
  });
  return Selection(std::move(found));
}

Selection twins_of(const Document& document, const Selection& objects) {
  if (objects.empty()) return {};

  const Level& level = document.level();
  const Mirror mirror = mirror_of(level);

  std::set<std::tuple<double, double, std::string_view>> wanted;
  for (const std::size_t index : objects) {
    const Vec2 at = mirror.image_of(level.objects[index].at);
    wanted.emplace(at.x, at.y, level.objects[index].type);
  }

  const Rect bounds = bounds_of(document.layout(), objects);
  std::vector<std::size_t> twins;
  for (const std::size_t index : objects_in(
           document, rect_between(mirror.image_of(bounds.min), mirror.image_of(bounds.max)))) {
    const Object& object = level.objects[index];
    if (!objects.contains(index) && wanted.erase({object.at.x, object.at.y, object.type}) != 0) {
      twins.push_back(index);
    }
  }
  return Selection(std::move(twins));
}

Rect rect_between(Vec2 a, Vec2 b) {
  return Rect{a, a}.united({b, b});
}

}  // namespace kasuri
