#include "editor/ui/project/whole_game.hpp"

#include <utility>
#include <vector>

#include "editor/ui/kit/kit.hpp"
#include "runtime/resources/resources.hpp"
#include "shared/format/files.hpp"

namespace kasuri::forms {

WholeGame::WholeGame(Project& project)
    : project_(project), gamepads_({folder_of(program_path()), config_folder()}) {}

void WholeGame::start() {
  Editor& editor = project_.editor;
  constexpr const char* refusal = "pack.refused";
  editor.messages.withdraw(refusal);
  project_.pack().look_at_files();

  AssetLoader loader;
  std::vector<Playlist::Entry> levels;
  for (std::size_t index = 0; index < project_.level_count(); ++index) {
    Result<Playlist::Entry> level = project_.playable(index, loader);
    if (!level) {
      return editor.messages.add(
          Tone::error, project_.level_name(index) + " cannot be played: " + level.error().message,
          refusal);
    }
    levels.push_back(std::move(*level));
  }

  const Document* document = editor.document();
  const bool from_spot = document == nullptr && project_.spot.kind == Spot::Kind::level;
  came_from_ = document == nullptr ? 0 : document->id();
  player_ = std::make_unique<Player>(
      GameFiles{}, project_.playlist(std::move(levels)),
      PlayerOptions{.first_level = from_spot ? project_.spot.index : 0, .hosted = true});
  last_frame_ = editor.host.now();
  editor.workspace.show_pack();
  tie_ = project_.tie();
}

void WholeGame::stop() {
  Workspace& workspace = project_.editor.workspace;
  player_.reset();
  if (const Tab* tab = workspace.find(came_from_)) workspace.show(tab);
  project_.editor.frames.redraw();
}

void WholeGame::update() {
  if (!player_) return;
  if (!tie_.holds() || !project_.editor.workspace.shows_pack()) return player_.reset();
  if (player_->has_quit()) stop();
}

void WholeGame::draw() {
  Editor& editor = project_.editor;
  const Vec2 min = ui::from_im(ImGui::GetCursorScreenPos());
  const Vec2 size = ui::from_im(ImGui::GetContentRegionAvail());
  if (size.x < 16 || size.y < 16) return;

  player_->window_size = size;
  const bool is_covered = ui::is_popup_open();
  if (is_covered) player_->interrupt();
  for (InputEvent event : editor.input.events()) {
    event.at -= min;
    const bool is_click = event.kind == InputEvent::Kind::button && event.down;
    if (is_covered || (is_click && !Rect{{}, size}.contains(event.at))) continue;
    player_->handle(event);
  }
  if (editor.host.has_window()) player_->gamepad(gamepads_.read());

  const double now = editor.host.now();
  player_->advance(now - std::exchange(last_frame_, now));
  player_->draw(list_, editor.pictures, ui::scale());
  ImGui::Image(editor.thumbnails.render("project preview", list_, {0, 0, 0, 255}), ui::to_im(size));
  ui::record("Game");
  editor.frames.redraw();
}

}  // namespace kasuri::forms
