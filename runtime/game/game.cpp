#include "runtime/game/game.hpp"

#include <algorithm>
#include <chrono>

#include "runtime/game/dressing.hpp"
#include "runtime/game/effects.hpp"
#include "runtime/game/hints.hpp"
#include "runtime/game/hud.hpp"
#include "runtime/game/hud_items.hpp"
#include "runtime/game/soundtrack.hpp"
#include "runtime/scene/background.hpp"
#include "runtime/scene/world_picture.hpp"

namespace kasuri {
namespace {

using GameClock = std::chrono::steady_clock;

/// Of a longer frame, the rest is not played.
constexpr double longest_frame = 0.25;

double seconds_since(GameClock::time_point then) {
  return std::chrono::duration<double>(GameClock::now() - then).count();
}

void smooth_towards(double& average, double sample) {
  average += (sample - average) * (average == 0 ? 1 : 0.1);
}

void black_out_around(DrawList& list, Rect view) {
  const Color bars = list.colors.surround;
  const Rect all = list.visible().grown(1 / list.lens.zoom);
  fill_box(list, {all.min, {view.min.x, all.max.y}}, bars);
  fill_box(list, {{view.max.x, all.min.y}, all.max}, bars);
  fill_box(list, {all.min, {all.max.x, view.min.y}}, bars);
  fill_box(list, {{all.min.x, view.max.y}, all.max}, bars);

  // The edges are walls in many games, so they must show against the bars.
  const double line = list.ui_scale / list.lens.zoom;
  const Rect outer = view.grown(line);
  constexpr Color edge{44, 52, 78};
  fill_box(list, {outer.min, {view.min.x, outer.max.y}}, edge);
  fill_box(list, {{view.max.x, outer.min.y}, outer.max}, edge);
  fill_box(list, {outer.min, {outer.max.x, view.min.y}}, edge);
  fill_box(list, {{outer.min.x, view.max.y}, outer.max}, edge);
}

/// How much is left of something that dies away, from 1 to 0.
template <class What>
double left_of(const OnShow<What>& shown, double tick) {
  if (tick >= shown.until) return 0;
  return std::min((shown.until - tick) / (shown.until - shown.since), 1.0);
}

Vec2 shake_of(const World& world, double tick) {
  const double reach = world.shake.what * left_of(world.shake, tick);
  return Vec2{sine(tick * 131), sine(tick * 97 + 40)} * reach;
}

}  // namespace

struct Game::Feel {
  Mixer* mixer = nullptr;
  Effects effects;
  Soundtrack soundtrack;
  EarlierPlaces before;
  bool glides = false;  ///< The last tick was played in real time, so what led to it can be shown.
};

Game::Game(std::shared_ptr<const Stage> stage, const Start& how, Mixer* mixer)
    : face(plain_face()),
      stage_(std::move(stage)),
      how_(how),
      world_(start(*stage_, how)),
      feel_(std::make_unique<Feel>()) {
  feel_->mixer = mixer;
  if (mixer != nullptr) mixer->play_music(music_of(*stage_, world_));
}

Game::~Game() = default;

int Game::advance(double seconds) {
  smooth_towards(cost_.frame_seconds, seconds);
  seconds = std::clamp(seconds, 0.0, longest_frame);
  if (world_.over()) seconds_over_ += seconds;
  if (paused || world_.over()) return 0;

  const auto began = GameClock::now();
  int played = 0;
  owed_ += seconds * ticks_per_second * speed;

  // The margin keeps sixty sixtieths from falling just short of a tick.
  while (owed_ >= 1 - 1e-9 && !paused && !world_.over()) {
    owed_ = std::max(owed_ - 1, 0.0);
    step();
    feel_->glides = true;
    ++played;

    // Ticks that cost more than their time would otherwise make each frame longer than the last.
    if (played > 1 && seconds_since(began) > longest_frame) break;
  }
  if (owed_ >= 1) owed_ = 0;
  return played;
}

void Game::step() {
  if (world_.over()) return;

  Input input = controls.take(controls.is_relative() ? steered_in(*stage_, world_) : Steered{});
  if (input_source) input = input_source(*stage_, world_).value_or(input);
  feel_->before.remember(world_);
  feel_->glides = false;

  const int taken_back = world_.taken_back;
  const auto began = GameClock::now();
  const Events& events = stepper_.step(*stage_, world_, input);
  smooth_towards(cost_.tick_seconds, seconds_since(began));
  cost_.pairs = stepper_.pairs_tested();
  inputs_.append(input);

  if (world_.taken_back != taken_back) {
    feel_->effects.clear();
    feel_->before.forget();
  }
  feel_->effects.watch(*stage_, world_, events);
  if (feel_->mixer != nullptr) feel_->soundtrack.hear(*stage_, world_, events, *feel_->mixer);
  if (on_tick) on_tick(world_, input, events);
}

void Game::restart() {
  set_world(start(*stage_, how_), {});
}

void Game::restart(const Start& how) {
  how_ = how;
  restart();
}

void Game::set_world(World world) {
  world_ = std::move(world);
  if (inputs_.ticks() > world_.tick) inputs_.truncate(world_.tick);
  if (inputs_.ticks() < world_.tick) inputs_.append({}, world_.tick - inputs_.ticks());
  forget_the_past();
}

void Game::set_world(World world, InputLog inputs) {
  inputs_ = std::move(inputs);
  set_world(std::move(world));
}

void Game::set_stage(std::shared_ptr<const Stage> stage) {
  world_ = carry_over(*stage_, *stage, world_);
  stage_ = std::move(stage);
  feel_->before.forget();
  if (feel_->mixer != nullptr) feel_->mixer->play_music(music_of(*stage_, world_));
}

void Game::set_run(std::shared_ptr<const Stage> stage, World world, InputLog inputs) {
  stage_ = std::move(stage);
  set_world(std::move(world), std::move(inputs));
}

void Game::forget_the_past() {
  feel_->effects.clear();
  feel_->soundtrack.forget();
  if (feel_->mixer != nullptr && !stage_->triggers.empty()) {
    feel_->mixer->play_music(music_of(*stage_, world_));
  }
  feel_->before.forget();
  feel_->glides = false;
  owed_ = 0;
  seconds_over_ = 0;
}

double Game::between() const {
  return paused || world_.over() || !feel_->glides ? 1 : owed_;
}

Rect Game::view() const {
  return view_shown(*stage_, world_, between());
}

Lens Game::lens(Vec2 target_size) const {
  return lens_to_fit(view(), view_beside_panels(face->hud, stage_->view, target_size, ui_scale));
}

Vec2 Game::view_point(const Lens& lens, Vec2 pixel) const {
  return lens.to_field(pixel) - view_shown(*stage_, world_, between()).min;
}

void Game::handle(const InputEvent& event, Vec2 target_size) {
  switch (event.kind) {
    case InputEvent::Kind::key:
      if (!event.repeat) controls.key(event.code, event.down);
      break;
    case InputEvent::Kind::pointer:
    case InputEvent::Kind::button:
      controls.point(view_point(lens(target_size), event.at));
      if (event.kind == InputEvent::Kind::button) controls.button(event.code, event.down);
      break;
    case InputEvent::Kind::focus:
      if (!event.down) controls.release_all();
      break;
    default:
      break;
  }
}

void Game::draw(DrawList& list, Pictures& pictures, const GameLook& look) {
  const auto began = GameClock::now();
  const Dressing dressing(list, pictures, *face);
  const Stage& stage = *stage_;
  const Rect view = view_shown(stage, world_, between());
  const double tick = world_.tick - 1 + between();

  // When the world has stopped, the last explosion still plays out.
  const double effects_tick = tick + seconds_over_ * ticks_per_second;
  const Vec2 drift = stage.settings.field.scroll ? Vec2{} : Vec2{0, 0.6 * effects_tick};
  const WorldLook world_look{.between = between(),
                             .before = &feel_->before,
                             .flashes = feel_->effects.flashes(effects_tick)};

  draw_background(list, pictures, stage.assets, stage.settings.background, view, view.min, tick,
                  drift);

  // Only what is in play shakes. With the overlays on, it keeps still to be looked at.
  const Lens still = list.lens;
  if (!look.overlays && !paused) list.lens.origin += shake_of(world_, effects_tick);
  feel_->effects.draw_behind(list, pictures, stage, effects_tick);
  draw_world(list, pictures, stage, world_, world_look);
  feel_->effects.draw(list, pictures, view, effects_tick);
  list.lens = still;

  // A flash never hides the play wholly.
  if (const double flash = left_of(world_.flash, effects_tick); flash > 0) {
    fill_box(list, view, faded(world_.flash.what, 0.6 * flash * flash));
  }
  if (look.overlays) draw_world_overlays(list, stage, world_, world_look);
  black_out_around(list, view);

  // Under a lens that looks closely, the HUD keeps to the part of the view that can be seen.
  const Vec2 low = list.lens.to_target(view.min);
  const Vec2 high = list.lens.to_target(view.max);
  const Rect frame{{std::max(low.x, 0.0), std::max(low.y, 0.0)},
                   {std::min(high.x, list.size.x), std::min(high.y, list.size.y)}};
  if (frame.size().x <= 0 || frame.size().y <= 0) return;

  const std::optional<HudPlace> place = place_hud(face->hud, {low, high}, list.size, list.ui_scale);
  if (place) draw_hud_panels(list, pictures, *face, *place);
  if (look.hud && place && !face->hud.is_built_in()) {
    draw_hud_items(list, pictures, stage, world_, *face, *place, look.high_score);
  } else if (look.hud) {
    draw_hud(list, pictures, stage, world_, frame, face->hud, look.high_score);
  }
  if (look.hud && look.hints) {
    draw_launch_hint(list, pictures, stage, world_, frame, launch_hint(controls));
  }
  if (look.banner && world_.over()) {
    draw_ending(list, pictures, world_, frame, paused ? 1 : std::min(seconds_over_ * 3, 1.0));
  }
  if (look.performance) draw_cost(list, pictures, world_, cost_, frame);
  smooth_towards(cost_.draw_seconds, seconds_since(began));
}

}  // namespace kasuri
