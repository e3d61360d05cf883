#include "editor/ui/stage/stage_preview.hpp"

#include <algorithm>
#include <utility>

#include "editor/document/number_text.hpp"
#include "editor/ui/kit/theme.hpp"
#include "runtime/scene/background.hpp"
#include "runtime/scene/world_picture.hpp"
#include "runtime/sim/body.hpp"
#include "shared/level/limits.hpp"

namespace kasuri::forms {

void StagePreview::show(double tick) {
  if (!showing()) {
    view_before_ = editor_.workspace.view();
    last_time_ = editor_.host.now();
  }
  drawn_ = true;
  tick_ = std::clamp<double>(tick, 0, limits::ticks);
  editor_.frames.redraw();
}

void StagePreview::run(bool running) {
  show(tick_);
  running_ = running;
  last_time_ = editor_.host.now();
}

bool StagePreview::end() {
  if (Tab* tab = editor_.workspace.find(document_); view_before_ && tab != nullptr) {
    tab->view.center = view_before_->center;
    tab->view.zoom = view_before_->zoom;
  }

  camera_.reset();
  rehearsal_.reset();
  revision_ = 0;
  running_ = false;
  return std::exchange(view_before_, std::nullopt).has_value();
}

void StagePreview::update(int last_tick, const ScrollPlan& plan) {
  const Document* document = editor_.document();
  if (const std::uint64_t id = document == nullptr ? 0 : document->id(); id != document_) {
    end();
    other_ticks_[std::exchange(document_, id)] = tick_;
    tick_ = other_ticks_[id];
  }
  if (!showing() || document == nullptr) return;

  // Not having been drawn means that a playtest has taken the canvas, and the view with it.
  if (!std::exchange(drawn_, false)) {
    view_before_.reset();
    end();
    return;
  }

  if (document->revision() != revision_ || document->assets_revision() != assets_revision_) {
    revision_ = document->revision();
    assets_revision_ = document->assets_revision();
    Result<Stage> stage =
        compile(unopposed(plan.imposed_on(document->level())), document->assets());
    trouble_ = stage ? "" : "No preview until this is mended: " + stage.error().message;
    rehearsal_ = stage ? std::optional(rehearsal_of(std::move(*stage))) : std::nullopt;
  }

  const double elapsed = editor_.host.now() - std::exchange(last_time_, editor_.host.now());
  if (running_) {
    tick_ = std::min<double>(tick_ + std::min(elapsed, 0.1) * ticks_per_second, last_tick);
    running_ = tick_ < last_tick;
    editor_.frames.redraw();
  }
  if (rehearsal_ && !rehearsal_->seek(tick(), 48'000'000)) editor_.frames.redraw();
}

std::optional<Live> StagePreview::state_of(std::size_t index) const {
  if (!rehearsal_) return std::nullopt;

  const Key key = key_of(editor_.document()->level().objects[index].id);
  const std::optional<Body> body = find_body(rehearsal_->stage(), rehearsal_->world(), key);
  return body ? std::optional(live_of(rehearsal_->stage(), *body)) : std::nullopt;
}

void StagePreview::pick(Canvas& canvas) const {
  const Stage& stage = rehearsal_->stage();
  Selection picked;
  for (const Body& body : bodies(stage, rehearsal_->world())) {
    const Placement* placement = stage.find_placement(body.key);
    const Rect picture = Rect::around(body.at, stage.kinds[body.kind].half).grown(2);
    if (placement != nullptr && picture.contains(canvas.pointer.at)) {
      picked = Selection::range(placement->object, 1);
    }
  }
  if (canvas.document.revision() == revision_) canvas.document.select(picked);
}

void StagePreview::draw(Canvas& canvas) {
  if (!showing()) return;
  drawn_ = true;

  const Vec2 top{canvas.view.screen.center().x, canvas.view.screen.min.y + ui::px(10)};
  if (!rehearsal_) {
    if (!trouble_.empty())
      canvas.sketch.add(Sketch::Label{top, trouble_, {0.5, 0}, {250, 116, 116, 255}});
    return;
  }

  const Stage& stage = rehearsal_->stage();
  const World& world = rehearsal_->world();
  const Rect view = view_of(stage, world);

  // The canvas travels with the camera, from wherever the designer has panned it.
  if (stage.settings.field.scroll) {
    if (!camera_) canvas.view = fitted(canvas.view, view, ui::px(24));
    canvas.view.center += view.min - camera_.value_or(view.min);
    camera_ = view.min;
    canvas.scene.lens = {canvas.view.visible().min,
                         canvas.scene.size.x / canvas.view.visible().size().x};
  }

  draw_background(canvas.scene, editor_.pictures, stage.assets, stage.settings.background, view,
                  view.min, world.tick);
  draw_world(canvas.scene, editor_.pictures, stage, world);
  if (shows_hitboxes(editor_)) draw_world_overlays(canvas.scene, stage, world);
  canvas.sketch.add(Sketch::Box{canvas.view.to_screen(view), Sketch::accent});

  const std::string status = world.fault.empty() ? "Preview at " + seconds_text(world.tick) +
                                                       " \u00b7 nothing collides \u00b7 Esc to edit"
                                                 : world.fault;
  canvas.sketch.add(Sketch::Label{top, status, {0.5, 0}, Sketch::accent});
  if (canvas.pressed) pick(canvas);
}

}  // namespace kasuri::forms
