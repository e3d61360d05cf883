#include "editor/ui/workbench/bench.hpp"

#include <algorithm>
#include <utility>

#include "runtime/scene/overlay.hpp"
#include "runtime/sim/step.hpp"

namespace kasuri::workbench {

void Bench::put(std::string type) {
  type_ = std::move(type);
  root_ = {};
  record_ = {};
  frame_ = {};
  clip_name_.clear();
  started_.reset();
  absent_.reset();
  tools = {};
  view.screen = {};

  const ObjectList& objects = document().level().objects;
  overriding_ = static_cast<std::size_t>(
      std::count_if(objects.begin(), objects.end(), [this](const Object& object) {
        const Value& own = object.overrides;
        return object.type == type_ && (own.has("hitboxes") || own.has("clips"));
      }));

  follow();
  go_to({parts_.clip_for[Occasion::idle], 0});
  tools.selected = spot().hitboxes().items().empty() ? std::nullopt : std::optional<std::size_t>(0);
}

void Bench::follow() {
  tools.snaps = is_on(pixel_snap);
  const Level& level = document().level();
  if (level.root.identity() == root_.identity()) return;

  root_ = level.root;
  settings_ = settings_of(level);
  if (level.root["types"][type_].identity() == record_.identity()) return;

  // Keys that are too new for the level show at once, before the offer to upgrade it.
  const bool had_clips = !parts_.clips.empty();
  record_ = level.root["types"][type_];
  clipped_ = with_sheet_as_clip(record_);
  parts_ = parts_of(clipped_);
  parts_.flip = Flip::none;
  parts_.scale = 1;
  parts_.rotation = parts_.spin = 0;
  parts_.front.reset();

  // A clip that was renamed is still in its place, and one that was deleted gives way to the next.
  const int named = find_clip(parts_, clip_name_);
  if (named >= 0) frame_.clip = named;
  if (!had_clips) frame_.clip = 0;
  frame_.clip = std::min(frame_.clip, static_cast<int>(parts_.clips.size()) - 1);
  frame_.frame = std::min(frame_.frame, frame_count() - 1);
  clip_name_ = frame_.clip < 0 ? "" : parts_.clips[static_cast<std::size_t>(frame_.clip)].first;
  if (tools.selected >= spot().hitboxes().items().size()) tools.selected.reset();
}

const Clip* Bench::clip() const {
  return frame_.clip < 0 ? nullptr : &parts_.clips[static_cast<std::size_t>(frame_.clip)].second;
}

Pose Bench::pose_at(int frame) const {
  // The type's own hitboxes are shown over the picture that it starts with.
  return frame_.clip < 0 ? Pose() : Pose{.frame = FrameId{frame_.clip, frame}};
}

std::shared_ptr<const Silhouette> Bench::silhouette_at(FrameId frame) {
  return silhouettes_.of(parts_, frame.clip < 0 ? Pose() : Pose{.frame = frame},
                         document().assets(), editor.pictures);
}

Rect Bench::content_bounds(int first, int end) {
  std::optional<Rect> all;
  const auto take = [&](Rect bounds) { all = bounds.united(all.value_or(bounds)); };
  for (int frame = first; frame < end; ++frame) {
    const FrameId id{frame_.clip, frame};
    const std::shared_ptr<const Silhouette> picture = silhouette_at(id);
    if (!picture->empty()) take(picture->mask.bounds());
    for (const Hitbox& hitbox : hitboxes_on(parts_, id).hitboxes) {
      take(posed(parts_, hitbox, {}).bounds());
    }
  }
  return all.value_or(picture_bounds(parts_));
}

Rect Bench::texels() const {
  const Cutout cutout = cutout_of(parts_, pose_at(frame_.frame));
  const std::optional<Patch> image = editor.pictures.image(document().assets(), cutout.image);
  return image ? cutout.texels({image->width, image->height}) : Rect();
}

Spot Bench::spot() const {
  return {document(), type_, frame_, view, PixelGrid::of(parts_.size, texels().size()),
          ui::scale()};
}

Value Bench::selected() const {
  return tools.selected ? spot().hitboxes().item(*tools.selected) : Value();
}

void Bench::go_to(FrameId frame) {
  tools.release(spot());
  follow();
  if (find_frame(parts_, frame) == nullptr) frame = {};
  if (tools.selected) absent_ = {spot().hitboxes(), *tools.selected};
  if (frame.clip != frame_.clip) started_.reset();

  frame_ = frame;
  clip_name_ = frame.clip < 0 ? "" : parts_.clips[static_cast<std::size_t>(frame.clip)].first;
  if (absent_) tools.selected = counterpart(absent_->list, absent_->index, spot().hitboxes());
  if (tools.selected) absent_.reset();
  editor.frames.redraw();
}

void Bench::step(int frames) {
  play(false);
  const int count = frame_count();
  go_to({frame_.clip, ((frame_.frame + frames) % count + count) % count});
}

void Bench::apply(std::string step, const Value& changed) {
  play(false);
  spot().apply(std::move(step), changed);
  editor.frames.redraw();
}

void Bench::play(bool on) {
  started_.reset();
  if (!on || clip() == nullptr) return;

  const auto ticks = static_cast<double>(find_frame(parts_, frame_)->starts);
  started_ = editor.host.now() - ticks / ticks_per_second;
}

void Bench::advance() {
  // An edit is of one frame, so that frame must stay while it goes on.
  if (clip() == nullptr || document().in_gesture() || memory.typing != 0) started_.reset();
  if (!started_) return;

  // The clip goes round here whatever it does in play, to be watched.
  const auto ticks = static_cast<std::int64_t>((editor.host.now() - *started_) * ticks_per_second);
  go_to(frame_at(parts_, frame_.clip, ticks % clip()->ticks));
}

forms::Form Bench::form() {
  findings_.follow(document(), {{}, type_});
  return {editor, document(), *findings_.survey, findings_.problems, memory};
}

Stroke Bench::stroke_of(const Hitbox& hitbox) const {
  return category_stroke(settings_, hitbox.category.empty() ? parts_.category : hitbox.category);
}

}  // namespace kasuri::workbench
