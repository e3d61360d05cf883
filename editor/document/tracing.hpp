#pragma once

#include <map>
#include <memory>
#include <vector>

#include "editor/document/hitbox_keys.hpp"
#include "editor/fit/trace.hpp"
#include "editor/system/task.hpp"

// Tracing the frames of a type.

namespace kasuri {

/// Which of a picture's opaque pixels are traced. `uncovered` is the largest piece that lies clear
/// of some hitboxes, such as a sword beside a body.
enum class TraceArea { whole, inside, uncovered };

struct TraceOrder {
  std::shared_ptr<const Silhouette> silhouette;
  TraceArea area = TraceArea::whole;
  Value hitboxes;  ///< Those that the area lies inside, or that leave it uncovered.
  ShapeKind kind = ShapeKind::polygon;

  friend bool operator==(const TraceOrder&, const TraceOrder&) = default;
};

/// The order for one frame. `id` and `index` name the hitbox that `inside` means.
TraceOrder trace_order(std::shared_ptr<const Silhouette> silhouette, TraceArea area,
                       const Value& type, FrameId id, std::size_t index, FrameId frame);

struct TracedHitbox {
  Value shape;       ///< Null where there is nothing to trace.
  double match = 0;  ///< With the pixels that were traced,
  Rect bounds;       ///< and around both.
};

/// What has been learnt of each whole picture, so that tracing it again is quick. One task at a
/// time may use it.
using Tracers = std::map<std::shared_ptr<const Silhouette>, Tracer>;

Task<std::vector<TracedHitbox>> trace_all(std::shared_ptr<Tracers> tracers,
                                          std::vector<TraceOrder> orders, TraceSettings settings);

enum class TraceScope { frame, clip, all_clips };

/// The frames that a trace from this one takes in, in order.
std::vector<FrameId> frames_to_trace(const Value& type, FrameId id, TraceScope scope);

/// Gives a hitbox a traced shape on each of those frames. An index past the end adds a hitbox. The
/// shape of a single frame holds until the hitbox's next key, as any edit does.
Value with_traced(const Value& type, FrameId id, std::size_t index, TraceScope scope,
                  const std::vector<TracedHitbox>& traced);

}  // namespace kasuri
