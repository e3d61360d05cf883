#include "editor/document/tracing.hpp"

#include <algorithm>
#include <optional>

#include "editor/document/hitbox_edits.hpp"
#include "editor/fit/fit.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {
namespace {

Silhouette silhouette_of_mask(const Mask& mask) {
  Image image = Image::filled(mask.width, mask.height, {0, 0, 0, 0});
  for (std::size_t i = 0; i < mask.cells.size(); ++i) {
    if (mask.cells[i] != 0) image.pixels[i] = Color();
  }

  // An image's silhouette is centred, and the mask was not.
  const Rect bounds = mask.bounds();
  Silhouette silhouette =
      silhouette_of(image, {{}, {1.0 * mask.width, 1.0 * mask.height}}, bounds.size());
  silhouette.mask.origin += bounds.center();
  for (Silhouette::Block& block : silhouette.blocks) {
    block.bounds = block.bounds.moved(bounds.center());
  }
  return silhouette;
}

Silhouette area_of(const TraceOrder& order) {
  std::vector<Shape> shapes;
  for (const Value& hitbox : order.hitboxes.items()) {
    shapes.push_back(shape_of(hitbox));
  }

  // The slivers that a good hitbox leaves along its edge are no part of what is uncovered.
  Mask mask = order.silhouette->mask;
  const bool inside = order.area == TraceArea::inside;
  const double margin = std::max(mask.cell.x, mask.cell.y) * (inside ? 0.01 : 1);
  bool any = false;
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; ++x) {
      if (!mask.at(x, y)) continue;

      const Shape pixel = Shape::circle(mask.corner(x + 0.5, y + 0.5), margin);
      const auto covers_pixel = [&](const Shape& shape) { return overlaps(pixel, shape); };
      const bool stays = std::ranges::any_of(shapes, covers_pixel) == inside;
      mask.cells[mask.index(x, y)] = stays ? 1 : 0;
      any = any || stays;
    }
  }
  if (!any) return {};
  return silhouette_of_mask(inside ? mask : joined(mask, mask, 1));
}

TracedHitbox traced_by(Tracer& tracer, const Silhouette& silhouette, ShapeKind kind,
                       const TraceSettings& settings) {
  const std::optional<Traced> traced = tracer.trace(kind, settings);
  if (!traced) return {};
  return {traced->hitbox, fit_of(silhouette, std::span(&traced->shape, 1)).match,
          silhouette.mask.bounds().united(traced->shape.bounds())};
}

TracedHitbox carry_out_order(Tracers& tracers, const TraceOrder& order,
                             const TraceSettings& settings) {
  if (order.area != TraceArea::whole) {
    const Silhouette area = area_of(order);
    Tracer tracer(area);
    return traced_by(tracer, area, order.kind, settings);
  }

  constexpr std::size_t most_remembered = 256;
  if (tracers.size() > most_remembered) tracers.clear();
  Tracer& tracer = tracers.try_emplace(order.silhouette, *order.silhouette).first->second;
  return traced_by(tracer, *order.silhouette, order.kind, settings);
}

}  // namespace

TraceOrder trace_order(std::shared_ptr<const Silhouette> silhouette, TraceArea area,
                       const Value& type, FrameId id, std::size_t index, FrameId frame) {
  if (area == TraceArea::whole) return {std::move(silhouette)};

  const Value there = hitboxes_shown(type, frame);
  if (area == TraceArea::uncovered) return {std::move(silhouette), area, there};

  const std::optional<std::size_t> same = counterpart(hitboxes_shown(type, id), index, there);
  return {std::move(silhouette), area, same ? Value::list({there.item(*same)}) : Value::list()};
}

Task<std::vector<TracedHitbox>> trace_all(std::shared_ptr<Tracers> tracers,
                                          std::vector<TraceOrder> orders, TraceSettings settings) {
  std::vector<TracedHitbox> traced;
  for (const TraceOrder& order : orders) {
    traced.push_back(carry_out_order(*tracers, order, settings));
    co_yield Progress{traced.size(), orders.size()};
  }
  co_return traced;
}

std::vector<FrameId> frames_to_trace(const Value& type, FrameId id, TraceScope scope) {
  if (scope == TraceScope::frame) return {id};

  const Value clipped = with_sheet_as_clip(type);
  std::vector<FrameId> frames;
  for (int clip = 0; clip < std::ssize(clipped["clips"].members()); ++clip) {
    if (scope == TraceScope::clip && clip != id.clip) continue;

    for (int frame = 0; frame < std::ssize(frames_of(clipped, clip).items()); ++frame) {
      frames.push_back({clip, frame});
    }
  }
  return frames;
}

Value with_traced(const Value& type, FrameId id, std::size_t index, TraceScope scope,
                  const std::vector<TracedHitbox>& traced) {
  // A frame that lacks the hitbox gets it with the name and the category that it has here.
  const Value list = hitboxes_shown(type, id);
  auto next = traced.begin();
  const auto next_hitbox = [&](int /*frame*/, const Value& old) {
    if (next == traced.end()) return old;

    const Value& shape = next++->shape;
    return shape.is_null() ? shape : with_shape_of(old.is_null() ? list.item(index) : old, shape);
  };
  if (scope == TraceScope::frame)
    return with_hitbox_keyed(type, id, index, next_hitbox(id.frame, {}));

  Value result = type;
  for (const FrameId frame : frames_to_trace(type, id, scope)) {
    if (frame.frame > 0) continue;
    result = with_hitbox_on_frames(result, list, index, frame, limits::frames, next_hitbox);
  }
  return result;
}

}  // namespace kasuri
