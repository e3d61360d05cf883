#include "editor/ui/playtest/play_canvas.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "editor/lab/picking.hpp"
#include "editor/ui/lab/lab_overlays.hpp"
#include "editor/ui/lab/lab_widgets.hpp"
#include "editor/ui/playtest/play_card.hpp"
#include "editor/ui/playtest/starting_counters.hpp"
#include "runtime/game/hints.hpp"

namespace kasuri {
namespace {

/// At a paused moment, the contacts of so many ticks before it show where they were.
constexpr int recent_mark_ticks = 45;

/// How much of the trail shows behind the player in play.
constexpr int live_trail_ticks = 4 * ticks_per_second;

/// Draws the contacts of the last moments, and returns the one under the pointer.
const Mark* draw_recent_marks(const PlayHost& host, Canvas& canvas) {
  const Playtest& playtest = *host.playtest();
  const std::vector<Mark>& marks = playtest.recording().marks();
  const Mark* hot = nullptr;

  const std::span<const Mark> recent{
      std::ranges::lower_bound(marks, playtest.tick() - recent_mark_ticks, {}, &Mark::tick),
      std::ranges::upper_bound(marks, playtest.tick(), {}, &Mark::tick)};
  for (const Mark* mark : spaced_marks(recent, host.marks_shown, ui::px(20) / canvas.view.zoom)) {
    const Vec2 at = canvas.view.to_screen(mark->at);
    const bool near = canvas.hovered && length(at - canvas.pointer.screen) < ui::px(7);
    if (near && (hot == nullptr || mark->kind < hot->kind)) hot = mark;
    canvas.overlay.AddCircleFilled(ui::to_im(at), ui::px(7), ui::faded(ui::color::field, 0.75F));
    ui::draw_mark_sign(canvas.overlay, ui::to_im(at), mark->kind, ui::px(4),
                       ui::color_of(mark->kind));
  }

  if (hot != nullptr) {
    const Stage& stage = *playtest.recording().log().stage_at(hot->tick - 1);
    canvas.sketch.add(Sketch::Label{canvas.view.to_screen(hot->at) - Vec2{0, ui::px(12)},
                                    describe(stage, *hot),
                                    {0.5, 1},
                                    ui::unpacked(ui::color_of(hot->kind))});
  }
  return hot;
}

void outline_body(Canvas& canvas, const Stage& stage, const Body& body, ImU32 color) {
  Shape box = picture_box(stage.kinds[body.kind].parts, body);
  box.half += Vec2{1, 1} * (ui::px(3) / canvas.view.zoom);
  Sketch::Line outline{points_of(box), ui::unpacked(color)};
  outline.points.push_back(outline.points.front());
  for (Vec2& point : outline.points) {
    point = canvas.view.to_screen(point);
  }
  canvas.sketch.add(std::move(outline));
}

/// The mouse lets go of the ship when it goes to a button, so that pressing one moves nothing.
void steer_with_mouse(PlayHost& host, const Canvas& canvas, bool is_on_card) {
  Game& game = host.playtest()->game();
  if ((!canvas.hovered && !canvas.held) || host.playtest()->paused() || is_on_card) {
    host.mouse_steers = false;
    game.controls.release_all();
    return;
  }

  game.controls.point(canvas.pointer.at - game.view().min);
  game.controls.button(0, canvas.pressed || canvas.held);
}

void follow_canvas_pointer(PlayHost& host, Canvas& canvas, const Mark* mark) {
  const Playtest& playtest = *host.playtest();
  if (mark != nullptr) {
    if (canvas.pressed) host.examine(*mark);
    return;
  }

  const Game& game = playtest.shown();
  const bool looks = canvas.pressed || (canvas.hovered && playtest.paused());
  const std::optional<Body> body = looks ? body_under(game.stage(), game.world(), canvas.pointer.at,
                                                      ui::px(5) / canvas.view.zoom)
                                         : std::nullopt;
  if (body && body->key != host.picked() && !playtest.ghosts() && !canvas.document.in_gesture()) {
    outline_body(canvas, game.stage(), *body, ui::faded(ui::color::text, 0.45F));
  }
  if (!canvas.pressed) return;

  host.mouse_steers = !body && !playtest.paused() && playtest.live() && playtest.bot_name().empty();
  host.pick(body ? std::optional(body->key) : std::nullopt);
}

void draw_play_hint(const PlayHost& host, Canvas& canvas) {
  const Playtest& playtest = *host.playtest();
  const bool fresh = playtest.tick() < playtest.recording().first_tick() + 4 * ticks_per_second;
  if (!fresh || playtest.paused() || !playtest.live() || !playtest.bot_name().empty()) return;

  const Controls& controls = host.playtest()->game().controls;
  const bool serves = std::ranges::any_of(playtest.stage()->placements, [&](const Placement& it) {
    return playtest.stage()->kinds[it.kind].parts.serve.has_value();
  });
  std::vector<Hint> keys{
      {name_of_steering(controls), "move"},
      {name_of_control(controls, PlayAction::fire), serves ? "launch, fire" : "fire"}};
  add_extra_hints(keys, controls, host.playtest()->game().stage());
  if (controls.device != Device::mouse) {
    keys.push_back({name_of_control(controls, PlayAction::focus), "focus"});
    keys.push_back({"Click", "steer by mouse"});
  }
  keys.push_back({"F9", "pause"});
  keys.push_back({"Esc", "stop"});

  ImVec2 at = ui::to_im(canvas.view.screen.min + Vec2{ui::px(8), ui::px(12)});
  if (at.x + ui::px(132) > canvas.view.to_screen(playtest.shown().view()).min.x) return;
  for (const auto& [key, does] : keys) {
    ui::draw_caption(canvas.overlay, at, {}, key, ui::color::dim);
    ui::draw_caption(canvas.overlay, {at.x + ui::px(47), at.y}, {}, does, ui::color::faint);
    at.y += ui::px(18);
  }
}

}  // namespace

void draw_play_canvas(PlayHost& host, Canvas& canvas) {
  Playtest& playtest = *host.playtest();
  Game& game = playtest.shown();
  const bool studied = playtest.explanation() || playtest.ghosts();
  game.face = face_of_level(host.editor());
  game.draw(canvas.scene, host.editor().pictures,
            {.overlays = shows_hitboxes(host.editor()) || studied, .hud = !studied});

  if (playtest.explanation())
    draw_spotlight(canvas, game.stage(), game.world(), playtest.explanation()->chief());
  if (host.is_on(lab_setting::trail)) {
    draw_run_trail(canvas, playtest.recording(), playtest.tick() - live_trail_ticks,
                   playtest.tick());
  }
  if (playtest.ghosts()) {
    draw_ghosts(canvas, *playtest.ghosts());
  } else if (playtest.explanation()) {
    draw_finding(canvas, playtest.explanation()->chief());
  }

  const std::optional<Body> picked = host.picked() && !studied
                                         ? find_body(game.stage(), game.world(), *host.picked())
                                         : std::nullopt;
  if (picked) outline_body(canvas, game.stage(), *picked, ui::color::accent);

  const Mark* mark = playtest.paused() && !studied ? draw_recent_marks(host, canvas) : nullptr;
  draw_play_hint(host, canvas);
  const Rect card = draw_play_card(host, canvas);

  // The card's buttons may have changed the recording that the mark is in.
  const bool is_on_card = card.contains(canvas.pointer.screen);
  if (!host.mouse_steers && !is_on_card) follow_canvas_pointer(host, canvas, mark);
  if (host.mouse_steers) steer_with_mouse(host, canvas, is_on_card);
}

}  // namespace kasuri
