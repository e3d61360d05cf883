#pragma once

#include <array>
#include <optional>

#include "editor/document/tracing.hpp"
#include "editor/system/job.hpp"
#include "editor/ui/workbench/bench.hpp"

namespace kasuri::workbench {

/// Offers the best of each shape for the frame that shows, and traces frames in the background.
class TraceTool {
 public:
  explicit TraceTool(Bench& bench) : bench_(bench) {}

  /// Call it once a frame, before the panels.
  void update();

  /// Its cards and sliders.
  void draw(forms::Form& form);

  /// Traces this frame, or as many more as the designer has chosen.
  void trace(ShapeKind kind);

  /// For another type on the bench, or none. The sliders stay as they are.
  void start_over();

  /// Drops a trace that has not ended, or the drag of a slider. Returns whether there was one.
  bool cancel();

  /// The frame's hitboxes as they would be after the trace that is being pointed at or tuned.
  std::optional<Value> preview() const;

  /// Call it after the panels: a card that was not drawn is not pointed at.
  void end_frame() { pointed_.reset(); }

 private:
  /// What some offers were made for.
  struct Basis {
    TraceOrder order;
    double forgiving = 0;
    int most_points = 0;

    friend bool operator==(const Basis&, const Basis&) = default;
  };

  struct Request {
    ShapeKind kind = ShapeKind::polygon;
    TraceArea area = TraceArea::whole;
    FrameId frame;
    std::size_t index = 0;
    TraceScope scope = TraceScope::frame;

    /// The type before the first of a run of traces, so that each starts from the same hitboxes.
    Value source;

    Value record;  ///< The type as it must be for this to hold: as it is, and then as traced.
  };

  /// The widest that makes a difference to what is on the bench.
  TraceScope widest_scope() const;

  Request request_for(ShapeKind kind) const;
  TraceOrder order_for(const Request& request, FrameId frame) const;
  void start(Request request);
  void finish(const std::vector<TracedHitbox>& traced);
  void make_offers();
  void draw_choices(forms::Form& form);
  void draw_note(forms::Form& form);
  void draw_card(ShapeKind kind, ImVec2 size);
  void draw_sliders(forms::Form& form);

  /// Returns whether it was let go.
  bool draw_slider(forms::Form& form, const char* name, const char* help, double& value,
                   Vec2 range);

  Bench& bench_;
  TraceSettings settings_{.most_points = 16};
  TraceArea area_ = TraceArea::whole;
  std::optional<TraceSettings> before_drag_;
  TraceScope scope_ = TraceScope::frame;

  std::array<TracedHitbox, 4> offers_;
  Basis offered_;
  Basis asked_;
  std::optional<ShapeKind> pointed_;

  std::optional<Request> running_;
  std::optional<Request> last_;  ///< The sliders trace it again, until something else is edited.
  std::shared_ptr<Tracers> tracers_ = std::make_shared<Tracers>();
  Job<std::vector<TracedHitbox>> job_;
};

}  // namespace kasuri::workbench
