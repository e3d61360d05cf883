#include "shared/level/settings.hpp"

#include "shared/level/field_builder.hpp"

namespace kasuri {

namespace {

bool is_vertical(Heading heading) {
  return heading == Heading::up || heading == Heading::down;
}

/// How far the view has travelled when it first touches a rectangle on the field.
double scroll_to_reach(const PlayField& field, Rect bounds) {
  const Rect first = view_at(field, 0);
  switch (field.scroll->direction) {
    case Heading::up:
      return first.min.y - bounds.max.y;
    case Heading::down:
      return bounds.min.y - first.max.y;
    case Heading::left:
      return first.min.x - bounds.max.x;
    case Heading::right:
      break;
  }
  return bounds.min.x - first.max.x;
}

}  // namespace

Settings settings_of(const Level& level) {
  Settings settings;
  table::read_record(level.root, in_format(level_record(), format_of(level)), &settings);
  return settings;
}

Vec2 view_size(const PlayField& field) {
  const Vec2 view = field.view.value_or(field.size);
  return {std::min(view.x, field.size.x), std::min(view.y, field.size.y)};
}

double scroll_length(const PlayField& field) {
  if (!field.scroll) return 0;

  const Vec2 spare = field.size - view_size(field);
  return is_vertical(field.scroll->direction) ? spare.y : spare.x;
}

double scroll_at(const PlayField& field, int tick) {
  return field.scroll ? std::min(field.scroll->speed * tick, scroll_length(field)) : 0;
}

int tick_of_scroll(const PlayField& field, double scroll) {
  if (!field.scroll || scroll <= 0) return 0;

  // The allowance keeps a tick that was turned into a distance the same tick.
  const double ticks = std::min(scroll, scroll_length(field)) / field.scroll->speed - 1e-6;
  return static_cast<int>(std::min<double>(std::ceil(ticks), limits::ticks));
}

Rect view_at(const PlayField& field, int tick) {
  return view_after(field, scroll_at(field, tick));
}

Rect view_after(const PlayField& field, double scroll) {
  const Vec2 view = view_size(field);
  const Vec2 spare = field.size - view;
  Vec2 corner = spare * 0.5;

  if (field.scroll) {
    const Heading heading = field.scroll->direction;
    const bool backwards = heading == Heading::up || heading == Heading::left;
    (is_vertical(heading) ? corner.y : corner.x) =
        backwards ? scroll_length(field) - scroll : scroll;
  }
  return {corner, corner + view};
}

std::optional<double> entry_scroll(const PlayField& field, const Parts& parts, Vec2 at) {
  if (parts.enter.tick || !field.scroll) return std::nullopt;
  if (parts.enter.scroll) return parts.enter.scroll;
  if (parts.control) return std::nullopt;
  return scroll_to_reach(field, Rect::around(at, picture_size(parts) * 0.5));
}

int entry_tick(const PlayField& field, const Parts& parts, Vec2 at) {
  const std::optional<double> scroll = entry_scroll(field, parts, at);
  return scroll ? tick_of_scroll(field, *scroll) : parts.enter.tick.value_or(0);
}

}  // namespace kasuri
