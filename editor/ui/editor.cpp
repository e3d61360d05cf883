#include "editor/ui/editor.hpp"

#include <algorithm>
#include "editor/document/arrange.hpp"
#include "editor/ui/kit/theme.hpp"
#include "runtime/resources/resources.hpp"
#include "shared/format/files.hpp"

namespace kasuri {

Editor::Editor(Host& machine, EditorFolders own_folders)
    : host(machine),
      folders(std::move(own_folders)),
      frames(host),
      preferences(folders.config),
      messages(frames),
      pictures(game_fonts()),
      workspace(*this, folders),
      thumbnails(*this),
      dialogs(*this),
      commands(workspace, frames),
      panels(preferences, frames) {}

Document* Editor::document() const {
  Tab* tab = workspace.current();
  return tab == nullptr ? nullptr : &tab->document;
}

bool open_any_file(Editor& editor, const std::string& path) {
  const std::string file = absolute_path(path);
  const Result<void> opened = editor.workspace.open(file);
  if (opened) return true;

  const auto takes = [&](const auto& feature) { return feature->open_file(file); };
  if (file_exists(file) && std::ranges::any_of(editor.features.all, takes)) return true;

  editor.messages.add(opened.error());
  return false;
}

void reveal(Editor& editor, const Selection& objects) {
  Tab* tab = editor.workspace.current();
  if (tab == nullptr) return;

  editor.toolbox.take(tab->document, Tool::select);
  tab->document.select(objects);
  if (objects.empty()) return;

  const Rect bounds = bounds_of(tab->document.layout(), objects);
  const Rect visible = tab->view.visible();
  if (!visible.contains(bounds.min) || !visible.contains(bounds.max)) {
    tab->view = fitted(tab->view, bounds, ui::px(48), tab->view.zoom);
  }
}

bool shows_hitboxes(const Editor& editor) {
  return editor.preferences["hitboxes"].flag(true);
}

}  // namespace kasuri
