#include "editor/ui/project/project_feature.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "editor/document/asset_import.hpp"
#include "editor/document/face_edits.hpp"
#include "editor/ui/libraries/pack_sharing.hpp"
#include "editor/ui/project/face_preview.hpp"
#include "editor/ui/project/new_game.hpp"
#include "editor/ui/project/outline.hpp"
#include "editor/ui/project/pack_form.hpp"
#include "editor/ui/project/shelf.hpp"
#include "editor/ui/project/whole_game.hpp"
#include "runtime/media/sound_file.hpp"
#include "runtime/platform/speaker.hpp"
#include "shared/format/files.hpp"

namespace kasuri::forms {
namespace {

/// A part of the page, with a line's gap to the next.
void page_part(const char* name, Rect area, ImU32 ground, const std::function<void()>& draw) {
  if (area.size().x < 4 || area.size().y < 4) return;

  const ui::Scope scope(name);
  ImGui::SetCursorScreenPos(ui::to_im(area.min));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ground);
  const bool shows = ui::begin_child("part", ui::to_im(area.size()), {ui::px(10), ui::px(8)});
  ImGui::PopStyleColor();
  if (shows) draw();
  ImGui::EndChild();
}

class ProjectFeature final : public Feature {
 public:
  explicit ProjectFeature(Editor& editor) : editor_(editor), project_(editor), new_game_(editor) {}

  std::vector<Command> commands() override;
  std::vector<Panel> panels() override;
  void update() override;
  void poll() override;
  void draw_dialogs() override { new_game_.draw(); }
  bool open_file(const std::string& path) override;
  bool takes_keyboard() const override { return game_.player() != nullptr; }
  void draw_canvas(Canvas& canvas) override { canvas_ = canvas.view.screen; }

  void draw_page();
  void take_escape();

 private:
  bool is_editing() const { return editor_.workspace.shows_pack() && game_.player() == nullptr; }
  bool can_remove() const;
  void remove_chosen();
  void offer_sharing();
  void draw_bar();
  void draw_panel();
  void listen();
  void play_sound();

  Editor& editor_;
  Project project_;
  PackForm form_{project_};
  FacePreview preview_{project_};
  Shelf shelf_{project_};
  WholeGame game_{project_};
  NewGameDialog new_game_;

  int seen_on_frame_ = -1;  ///< The last on which the page or the panel was drawn.
  Rect canvas_;
  Vec2 dropped_at_;
  std::shared_ptr<const std::string> heard_;
  std::optional<double> heard_until_;
  Mixer mixer_;
  std::unique_ptr<Speaker> speaker_;
};

std::vector<Command> ProjectFeature::commands() {
  Workspace& workspace = editor_.workspace;
  const auto has_pack = [&workspace] { return workspace.pack() != nullptr; };
  const auto open_pack = [this] {
    editor_.dialogs.browse(
        {.title = "Open a game",
         .extensions = {pack_extension},
         .chosen = [this](const std::string& path) { open_any_file(editor_, path); }},
        Tie());
  };
  const auto can_play = [this, has_pack] { return has_pack() && project_.level_count() > 0; };
  const auto play = [this] { game_.player() != nullptr ? game_.stop() : game_.start(); };

  return {{.id = "pack.new",
           .label = "New game\u2026",
           .order = 101,
           .icon = Icon::package,
           .help = "Levels in order that share their types, with a title screen and an ending.",
           .needs_level = false,
           .run = [this] { new_game_.open(); }},
          {.id = "pack.open",
           .label = "Open a game\u2026",
           .order = 111,
           .icon = Icon::package,
           .help = "Opens a pack: a .kpack file.",
           .needs_level = false,
           .run = open_pack},
          {.id = "pack.show",
           .label = "Project",
           .menu = Menu::view,
           .order = 820,
           .icon = Icon::package,
           .help = "The game's levels, screens, HUD, art and sounds.",
           .needs_level = false,
           .enabled = has_pack,
           .run = [&workspace] { workspace.show_pack(); }},
          {.id = "pack.share",
           .label = "Share types between the game's levels\u2026",
           .icon = Icon::link,
           .help = "Moves what they have alike into a library, so that one edit reaches them all.",
           .needs_level = false,
           .enabled = can_play,
           .run = [this] { offer_sharing(); }},
          // In a level, F5 is taken by an earlier command.
          {.id = "pack.play",
           .label = "Play the whole game",
           .menu = Menu::play,
           .order = 105,
           .shortcuts = {"Ctrl+F5", "F5"},
           .icon = Icon::gamepad,
           .help = "From its title screen, with edits that are not saved. No score is kept.",
           .needs_level = false,
           .enabled = can_play,
           .run = play},
          {.id = "pack.remove",
           .label = "Remove from the game",
           .shortcuts = {"Delete"},
           .help = "The chosen level, card or item of the HUD.",
           .needs_level = false,
           .enabled = [this] { return can_remove(); },
           .run = [this] { remove_chosen(); }}};
}

std::vector<Panel> ProjectFeature::panels() {
  return {
      {.id = "project", .title = "Project", .icon = Icon::package, .order = 700, .draw = [this] {
         draw_panel();
       }}};
}

bool ProjectFeature::can_remove() const {
  const Spot::Kind kind = project_.spot.kind;
  return is_editing() && (kind == Spot::Kind::level || kind == Spot::Kind::card ||
                          (kind == Spot::Kind::hud && project_.hud_item));
}

void ProjectFeature::remove_chosen() {
  project_.follow();
  if (!can_remove()) return;

  PackDocument& pack = project_.pack();
  const Spot spot = project_.spot;
  if (spot.kind == Spot::Kind::hud) {
    const Place item = Place() / "hud" / "items" / std::exchange(project_.hud_item, {}).value_or(0);
    pack.apply("Remove an item", with_face_key(pack.pack(), item, {}));
    return;
  }

  project_.spot = {};
  if (spot.kind == Spot::Kind::level) return pack.remove_level(spot.index);
  pack.apply("Remove a card", with_face_key(pack.pack(), Place() / "cards" / spot.index, {}));
}

void ProjectFeature::offer_sharing() {
  const std::vector<std::string> levels = project_.pack().level_paths();
  if (levels_share(editor_, levels)) {
    return editor_.messages.add(Tone::info, "The game has a library already");
  }

  const std::string folder = folder_of(project_.pack().proposed_path());
  editor_.dialogs.ask(
      {"Share types between the levels?",
       "The types, table and counters that they have alike move into a library, so that one edit "
       "reaches them all. Their files are rewritten, and they play as before.",
       {{"Share", [this, levels, folder] { share_between_levels(editor_, levels, folder); }},
        {"Keep them apart"}}},
      project_.tie());
}

bool ProjectFeature::open_file(const std::string& path) {
  if (is_pack_file(path)) {
    editor_.workspace.open_pack(path);
    return true;
  }

  const FileKind kind = face_file_kind(path);
  if (kind == FileKind::font && editor_.workspace.pack() == nullptr) {
    editor_.messages.add(Tone::warning,
                         "A font is for a whole game. Open one, or choose New game, "
                         "and then bring in " +
                             name_of(path));
    return true;
  }
  if (kind == FileKind::none || (kind != FileKind::font && !editor_.workspace.shows_pack())) {
    return false;
  }

  // A pack that has no folder yet has no shelf to put it on.
  editor_.workspace.show_pack();
  project_.follow();
  if (kind == FileKind::font || preview_.area().contains(dropped_at_) ||
      project_.pack().path().empty()) {
    use_at_spot(project_, path);
  } else {
    project_.bring(path, kind);
  }
  project_.poll();
  return true;
}

/// An effect is heard once, and music until it is stopped.
void ProjectFeature::listen() {
  constexpr std::size_t longest_effect_frames = std::size_t{4} * sound_rate;
  heard_ = project_.memory.listening;
  heard_until_.reset();
  mixer_.stop();
  if (!heard_) return;

  const auto stream = SoundStream::open(heard_, "");
  SoundClip clip = stream ? (*stream)->read(longest_effect_frames) : SoundClip();
  if (clip.frames() >= longest_effect_frames) return mixer_.play_music(heard_);

  heard_until_ = editor_.host.now() + static_cast<double>(clip.frames()) / clip.rate + 0.5;
  mixer_.play(std::make_shared<const SoundClip>(std::move(clip)));
}

void ProjectFeature::play_sound() {
  if (seen_on_frame_ + 1 < ImGui::GetFrameCount()) project_.memory.listening.reset();

  Player* player = game_.player();
  if (player != nullptr) project_.memory.listening.reset();
  if (heard_ != project_.memory.listening) listen();
  if (heard_until_ && editor_.host.now() > *heard_until_) project_.memory.listening.reset();
  if (player == nullptr && !project_.memory.listening) return speaker_.reset();
  if (!editor_.host.has_window()) return;

  if (!speaker_) speaker_ = std::make_unique<Speaker>();
  speaker_->feed(player != nullptr ? player->mixer : mixer_);
  editor_.frames.redraw();
}

void ProjectFeature::update() {
  if (!editor_.frames.has_deferred()) dropped_at_ = {-1, -1};
  for (const InputEvent& event : editor_.input.events()) {
    if (event.kind == InputEvent::Kind::drop) dropped_at_ = event.at;
  }

  game_.update();
  if (editor_.workspace.pack() != nullptr) form_.commit();
  play_sound();
}

void ProjectFeature::poll() {
  if (editor_.workspace.pack() == nullptr) return;

  if (project_.pack().look_at_files()) editor_.frames.redraw();
  if (seen_on_frame_ != ImGui::GetFrameCount() || game_.player() != nullptr) return;
  project_.poll();
  shelf_.poll();
}

void ProjectFeature::take_escape() {
  if (Player* player = game_.player()) {
    player->handle({.code = keycode::escape, .down = true});
    player->handle({.code = keycode::escape});
  } else if (project_.pack().in_gesture()) {
    form_.cancel();
    project_.pack().cancel_gesture();
  } else {
    project_.hud_item.reset();
  }
}

void ProjectFeature::draw_bar() {
  const CommandSet& commands = editor_.commands;
  const bool plays = game_.player() != nullptr;
  if (ui::button(plays ? "Back to the editor" : "Play the game",
                 {.icon = plays ? Icon::stop : Icon::play,
                  .look = ui::Look::primary,
                  .tooltip = "F5",
                  .enabled = project_.level_count() > 0})) {
    commands.run("pack.play");
  }
  if (plays) {
    ImGui::SameLine(0, ui::px(14));
    ImGui::AlignTextToFramePadding();
    return ui::label("As a player gets it, with your unsaved edits. No score is kept.",
                     ui::color::dim);
  }

  ImGui::SameLine(0, ui::px(14));
  for (const char* id : {"file.save", "edit.undo", "edit.redo", "export.dialog"}) {
    commands.draw_button(*commands.find(id));
    ImGui::SameLine(0, ui::px(2));
  }
  ImGui::NewLine();
}

void ProjectFeature::draw_page() {
  seen_on_frame_ = ImGui::GetFrameCount();
  project_.follow();

  const Vec2 min = ui::from_im(ImGui::GetWindowPos());
  const Vec2 size = ui::from_im(ImGui::GetWindowSize());
  const Vec2 max = min + size;
  const double top = min.y + ImGui::GetFrameHeight() + ui::px(17);
  page_part("Bar", {min, {max.x, top - 1}}, ui::color::panel, [this] { draw_bar(); });
  if (game_.player() != nullptr) {
    ImGui::SetCursorScreenPos(ui::to_im({min.x, top}));
    return game_.draw();
  }

  const double left = min.x + std::round(std::min<double>(ui::px(256), size.x * 0.26));
  const double right = max.x - std::round(std::min<double>(ui::px(350), size.x * 0.34));
  const double shelf = max.y - ui::px(size.y > ui::px(800) ? 204 : 122);

  // Fields come before what can change the spot, so that they commit to the right one.
  page_part("Rows", {{right + 1, top}, max}, ui::color::panel, [this] { form_.draw(); });
  project_.follow();
  page_part("Outline", {{min.x, top}, {left - 1, max.y}}, ui::color::panel,
            [this] { draw_outline(project_); });
  page_part("Screen", {{left, top}, {right, shelf - 1}}, ui::color::window,
            [this] { preview_.draw(); });
  page_part("Shelf", {{left, shelf}, {right, max.y}}, ui::color::panel, [this] {
    ui::label("Art and sounds: click one, or drag it onto the picture", ui::color::faint,
              ui::Font::small);
    const std::optional<std::string> file = shelf_.draw();
    if (file && preview_.area().contains(ui::from_im(ImGui::GetMousePos()))) {
      project_.later([this, file] { use_at_spot(project_, *file); });
    }
  });
}

void ProjectFeature::draw_panel() {
  if (editor_.workspace.pack() == nullptr) {
    ui::paragraph(
        "A game puts levels in order, and gives them a title screen, a HUD and an ending.");
    if (ui::button("New game\u2026", {.icon = Icon::add, .look = ui::Look::primary})) {
      editor_.commands.run("pack.new");
    }
    ImGui::SameLine();
    if (ui::button("Open a game\u2026", {.icon = Icon::open})) editor_.commands.run("pack.open");
    return;
  }

  seen_on_frame_ = ImGui::GetFrameCount();
  project_.follow();
  if (ui::begin_child("levels", {std::floor(ImGui::GetContentRegionAvail().x * 0.46F), 0})) {
    draw_level_strip(project_);
    ImGui::SameLine();
    if (ui::button("Play the game",
                   {.icon = Icon::gamepad, .tooltip = "All its levels, from the title screen"})) {
      editor_.commands.run("pack.play");
    }
  }
  ImGui::EndChild();

  ImGui::SameLine();
  if (ui::begin_child("files", {0, 0})) {
    const Vec2 at = ui::from_im(ImGui::GetMousePos());
    if (const std::optional<std::string> file = shelf_.draw(); file && canvas_.contains(at)) {
      editor_.input.push({.kind = InputEvent::Kind::drop, .at = at, .paths = {*file}});
    }
  }
  ImGui::EndChild();
}

ProjectFeature& project_feature(const Editor& editor) {
  // It is the first, so that it is offered files before those that would take them for a level.
  auto* feature = dynamic_cast<ProjectFeature*>(editor.features.all.front().get());
  assert(feature != nullptr && "the project must be the first of the features");
  return *feature;
}

}  // namespace

std::unique_ptr<Feature> make_project_feature(Editor& editor) {
  return std::make_unique<ProjectFeature>(editor);
}

void draw_project_page(Editor& editor) {
  project_feature(editor).draw_page();
}

void escape_in_project(Editor& editor) {
  project_feature(editor).take_escape();
}

}  // namespace kasuri::forms
