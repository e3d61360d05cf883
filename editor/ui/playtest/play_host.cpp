#include "editor/ui/playtest/play_host.hpp"

#include "editor/lab/roles.hpp"
#include "editor/ui/kit/theme.hpp"
#include "editor/ui/lab/requests.hpp"
#include "editor/ui/playtest/starting_counters.hpp"
#include "editor/ui/shell/panel_layout.hpp"
#include "runtime/game/hud_layout.hpp"
#include "runtime/replay/replay_file.hpp"
#include "runtime/resources/resources.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

/// The field that shows around two objects that are examined.
constexpr double examined_margin = 24;

/// Where the timeline would show the game smaller than this, it waits for a pause.
constexpr double least_play_zoom = 0.95;

/// The timeline opens this panel, which takes room from the view that stopping brings back.
constexpr const char* bottom_panel_setting = "bottom_open";

/// The game's view, with the room on the field that its pack's panels take.
Rect with_hud_panels(const Editor& editor, const Game& game) {
  const std::shared_ptr<const Face> face = face_of_level(editor);
  const Rect view = game.view();
  const Vec2 room = editor.workspace.view().screen.grown(-8 * ui::scale()).size();
  const Rect pixels = view_beside_panels(face->hud, view.size(), room, ui::scale());
  const std::optional<HudPlace> place = place_hud(face->hud, pixels, room, ui::scale());
  if (!place) return view;

  const HudLayout& hud = face->hud;
  const double unit = view.size().x / place->view.x;
  return {view.min - Vec2{hud.left, hud.top} * unit, view.max + Vec2{hud.right, hud.bottom} * unit};
}

}  // namespace

PlayHost::PlayHost(Editor& editor)
    : editor_(editor), gamepads_({folder_of(program_path()), config_folder()}) {}

void PlayHost::start(PlayOptions options) {
  Document* document = editor_.document();
  if (document == nullptr) return;

  const std::optional<TrialValue>& trial = options.trial;
  const Level level =
      trial
          ? with_measure(document->level(), trial->place, trial->value).value_or(document->level())
          : document->level();
  Result<SharedStage> stage = stage_as_saved(level, document->assets());
  constexpr const char* refusal = "play.refused";
  editor_.messages.withdraw(refusal);
  if (!stage) {
    editor_.messages.add(Tone::warning, "The level cannot be played: " + stage.error().message,
                         refusal);
    editor_.panels.show("problems");
    return;
  }

  stop();
  document_ = document->id();
  revision_ = document->revision();
  assets_revision_ = document->assets_revision();
  before_[document_] = {
      editor_.workspace.view(), document->selection(), document->level().objects,
      is_on(bottom_panel_setting) ? editor_.panels.front(Panel::Side::bottom)->id : ""};
  picked_selection_ = document->selection();
  trial_ = trial;

  editor_.panels.show("playtest");
  editor_.frames.redraw();

  options_ = std::move(options);
  Start& how = options_.log.start;
  if (options_.log.inputs.ticks() == 0 && how.counters.empty()) {
    how = with_starting_counters(editor_, how);
  }
  level_at_start_ = *stage;
  Task<Recording> run = rerun(options_.log.on(options_.as_played ? options_.as_played : *stage));
  if (options_.log.last_tick() == 0 && !options_.log.from_phase) return begin(run.finish());

  // Most runs are ready within a moment, and then no progress need be shown.
  constexpr double moment = 0.05;
  opening_.start(std::move(run));
  if (std::optional<Recording> recording = opening_.take(moment)) begin(std::move(*recording));
}

void PlayHost::begin(Recording recording) {
  if (const std::optional<PhaseStart>& from = options_.log.from_phase;
      from && recording.first_tick() == 0) {
    editor_.messages.add(Tone::warning, "Playing from the start, since no " + from->type +
                                            " enters and stays while the stage runs by itself");
  }
  playtest_ = std::make_unique<Playtest>(std::move(recording),
                                         editor_.host.has_window() ? &mixer_ : nullptr);
  playtest_->set_level(level_at_start_);
  if (options_.log.inputs.ticks() == 0) playtest_->take_over(options_.bot);
  if (options_.skip_to) {
    playtest_->seek(*options_.skip_to);
    playtest_->resume();
  }
  if (options_.paused) playtest_->pause();
  camera_.frame_game();
  if (options_.examined) examine(*options_.examined);
  make_room_to_play();
}

void PlayHost::make_room_to_play() {
  const bool by_hand = playtest_->live() && !playtest_->paused() && playtest_->bot_name().empty();
  const double needed = playtest_->stage()->view.y * ui::scale() * least_play_zoom;
  timeline_waits_ = by_hand && canvas_height_over_panel(editor_) < needed;
  if (timeline_waits_) editor_.preferences.set(bottom_panel_setting, false);
}

void PlayHost::restart(std::optional<std::uint64_t> seed) {
  playtest_->restart(seed);
  mouse_steers = false;
  camera_.draw_back();
  last_frame_.reset();
  make_room_to_play();
}

void PlayHost::stop() {
  if (!playtest_ && !opening_.active()) return;

  const Recording* run = playtest_ && !trial_ ? &playtest_->recording() : nullptr;
  if (run != nullptr && run->last_tick() > run->first_tick()) {
    last_run_ = *run;
    last_run_->set_budget(0);
    last_run_document_ = document_;
  }

  opening_.cancel();
  playtest_.reset();
  mixer_.stop();
  last_frame_.reset();
  picked_.reset();
  trial_.reset();
  edit_trouble_.clear();
  dragging_ = false;
  mouse_steers = false;
  editor_.lab_requests.spawned.reset();
  put_back();
}

void PlayHost::put_back() {
  Document* document = editor_.document();
  const auto before = document == nullptr ? before_.end() : before_.find(document->id());
  if (before == before_.end()) return;

  editor_.workspace.view().center = before->second.view.center;
  editor_.workspace.view().zoom = before->second.view.zoom;

  // Play may have begun before the level was ever shown.
  if (before->second.view.screen == View().screen) editor_.commands.run("view.fit");
  document->select(
      before->second.selection.followed(before->second.objects, document->level().objects));
  if (before->second.panel.empty()) {
    editor_.preferences.set(bottom_panel_setting, false);
  } else {
    editor_.panels.show(before->second.panel);
  }
  before_.erase(before);
}

void PlayHost::update() {
  if (!ImGui::IsMouseDown(0) && std::exchange(slider_is_held, false)) {
    if (Document* document = editor_.workspace.find_document(document_)) document->end_gesture();
  }

  Document* document = editor_.document();
  if (document == nullptr || document->id() != document_) stop();
  if (std::optional<Recording> recording = opening_.take()) begin(std::move(*recording));
  if (opening_.active()) return editor_.frames.redraw();
  if (!playtest_) return put_back();

  follow_edits(*document);
  feed_controls();

  // The first frame already shows a played tick. One after a rest shows no more than one.
  const double now = editor_.host.now();
  const double seconds = last_frame_ ? now - *last_frame_ : 1.0 / ticks_per_second;
  playtest_->pauses_on_death = is_on(lab_setting::pause_on_death);
  playtest_->advance(seconds);
  live_objects_.reset();
  follow_selection(*document);

  const Game& game = playtest_->shown();
  if ((playtest_->paused() || game.world().over()) && std::exchange(timeline_waits_, false))
    editor_.panels.show("playtest");
  if (!playtest_->explanation() && !playtest_->ghosts()) camera_.draw_back();
  const bool gliding =
      camera_.move(editor_.workspace.view(), with_hud_panels(editor_, game), seconds, ui::scale());
  editor_.cost.tick_seconds = game.cost().tick_seconds;
  editor_.cost.live_objects = game.world().object_count();
  editor_.cost.pairs = game.cost().pairs;

  const bool fading = game.world().over() && game.seconds_over() < 1.5;
  const bool busy = !playtest_->paused() || playtest_->rerunning() || playtest_->scrubbing() ||
                    playtest_->seeks_phantoms() || gliding || fading;
  last_frame_ = busy ? std::optional(now) : std::nullopt;
  if (busy) editor_.frames.redraw();

  // Opening the sound device takes a while, so it waits until play is on the screen.
  if (!speaker_ && editor_.host.has_window() && playtest_->tick() > 1)
    speaker_ = std::make_unique<Speaker>();
  mixer_.muted = is_on(lab_setting::muted);
  if (speaker_ && (!playtest_->paused() || fading)) speaker_->feed(mixer_);
}

void PlayHost::follow_edits(const Document& document) {
  const bool changed =
      document.revision() != revision_ || document.assets_revision() != assets_revision_;
  const bool released = dragging_ && !document.in_gesture();
  if (!changed && !released) return;

  revision_ = document.revision();
  assets_revision_ = document.assets_revision();
  dragging_ = document.in_gesture();
  trial_.reset();

  const Result<SharedStage> stage = stage_as_saved(document.level(), document.assets());
  edit_trouble_ = stage ? "" : stage.error().message;
  playtest_->edit(stage ? *stage : playtest_->stage(), dragging_);
}

void PlayHost::follow_selection(Document& document) {
  if (document.selection() != picked_selection_) picked_.reset();

  std::optional<Spawned>& spawned = editor_.lab_requests.spawned;
  const Game& game = playtest_->shown();
  const bool made_in_play = picked_ && game.stage().find_placement(*picked_) == nullptr;
  const std::optional<Body> body =
      made_in_play ? find_body(game.stage(), game.world(), *picked_) : std::nullopt;

  // A bullet that goes in mid-drag keeps its handles until they are let go.
  if (body) {
    spawned = Spawned{game.stage().kinds[body->kind].type, live_of(game.stage(), *body)};
  } else if (!made_in_play || !document.in_gesture()) {
    spawned.reset();
  }
}

void PlayHost::feed_controls() {
  Controls& controls = playtest_->game().controls;
  for (const InputEvent& event : editor_.input.events()) {
    const bool unheard = playtest_->paused() && event.down;
    if (event.kind == InputEvent::Kind::key && !unheard) controls.key(event.code, event.down);
    if (event.kind == InputEvent::Kind::focus && !event.down) controls.release_all();
  }
  if (editor_.host.has_window()) controls.gamepad(gamepads_.read());
}

const Recording* PlayHost::run() const {
  return playtest_ ? &playtest_->recording() : own_run();
}

const Recording* PlayHost::own_run() const {
  if (playtest_ && !trial_) return &playtest_->recording();

  const Document* document = editor_.document();
  return last_run_ && document != nullptr && document->id() == last_run_document_ ? &*last_run_
                                                                                  : nullptr;
}

void PlayHost::reopen_run() {
  if (run() != nullptr) start({.log = run()->log(), .paused = true});
}

void PlayHost::save_replay() {
  if (playtest_) playtest_->pause();
  Result<Replay> replay = run()->to_replay();
  if (!replay) {
    editor_.messages.add(Tone::warning, replay.error().message);
    return;
  }

  const Document& document = *editor_.document();
  const auto save = [this, replay = std::move(*replay),
                     folder = document.folder()](const std::string& path) {
    if (const Result<void> saved = kasuri::save_replay(replay, path, folder); !saved) {
      editor_.messages.add(saved.error());
    } else {
      editor_.messages.add(Tone::success, "Saved the run as " + name_of(path));
    }
  };
  editor_.dialogs.browse(
      {.title = "Save run as replay",
       .mode = FileRequest::Mode::save,
       .extensions = {replay_extension},
       .name = (document.path().empty() ? "run" : stem_of(document.path())) + replay_extension,
       .chosen = save});
}

void PlayHost::examine(const Mark& mark) {
  playtest_->examine(mark);
  show_examined();
}

void PlayHost::examine(const Pairing& pair, int tick) {
  playtest_->examine(pair, tick);
  show_examined();
}

void PlayHost::jump_to_mark(int direction) {
  playtest_->jump_to_mark(direction, marks_shown);
  show_examined();
}

void PlayHost::show_examined() {
  editor_.frames.redraw();
  if (!playtest_->explanation()) return;

  const Finding& finding = playtest_->explanation()->chief();
  const Stage& stage = playtest_->shown().stage();
  const bool other_first = is_controlled(stage, finding.other.kind);
  put_handles_on(other_first ? finding.other.key : finding.who.key);
  camera_.frame(finding.focus().grown(examined_margin));
  wants_why = true;
}

void PlayHost::pick(std::optional<Key> key) {
  const std::optional<Explanation>& explanation = playtest_->explanation();
  const bool examined =
      key && explanation &&
      (explanation->chief().who.key == key || explanation->chief().other.key == key);
  if (key && picked_ && key != picked_ && !examined && playtest_->paused()) {
    playtest_->examine({*picked_, *key, std::nullopt}, playtest_->tick() + 1);
    wants_why = playtest_->explanation().has_value();
    if (wants_why) return;
  }

  if (!key) playtest_->stop_examining();
  put_handles_on(key);
}

void PlayHost::put_handles_on(std::optional<Key> key) {
  Document& document = *editor_.document();
  const Placement* placement = key ? playtest_->stage()->find_placement(*key) : nullptr;
  const bool known = placement != nullptr && placement->object < document.level().objects.size();
  document.select(known ? Selection::range(placement->object, 1) : Selection());
  picked_ = key;
  picked_selection_ = document.selection();
  live_objects_.reset();
  editor_.frames.redraw();
}

std::optional<Live> PlayHost::live_object(std::size_t object) const {
  if (!playtest_) return std::nullopt;

  if (!live_objects_) {
    live_objects_.emplace();
    const Game& game = playtest_->shown();
    const Stage& edited = *playtest_->stage();
    for_each_body(game.stage(), game.world(), {}, [&](const Body& body) {
      const bool is_placed = body.order < game.stage().placements.size();
      const Placement* placement = is_placed ? edited.find_placement(body.key) : nullptr;
      if (placement == nullptr) return;

      // Of a wave, the member that was picked stands for it; else the first.
      const Live live = live_of(game.stage(), body);
      const auto [place, added] = live_objects_->try_emplace(placement->object, live);
      if (body.key == picked_) place->second = live;
    });
  }
  const auto found = live_objects_->find(object);
  return found == live_objects_->end() ? std::nullopt : std::optional(found->second);
}

bool PlayHost::is_on(const char* name, bool otherwise) const {
  return editor_.preferences[name].flag(otherwise);
}

void PlayHost::toggle(const char* name, bool otherwise) const {
  editor_.preferences.set(name, !is_on(name, otherwise));
}

}  // namespace kasuri
