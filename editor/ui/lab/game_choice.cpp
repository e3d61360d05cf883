#include "editor/ui/lab/game_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "editor/document/libraries/open_libraries.hpp"
#include "editor/ui/lab/lab_widgets.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

TriedLevel tried_level(const Level& level, const std::string& path, const Document* open) {
  const std::string& name = level.root["name"].text();
  return {!name.empty()  ? name
          : path.empty() ? "Untitled"
                         : stem_of(path),
          path, open != nullptr ? open->id() : 0, open != nullptr ? open->revision() : 0};
}

}  // namespace

bool TriedLevel::is(const Document& open) const {
  return open.id() == document || same_file(open.path(), path);
}

bool TriedLevel::show(Editor& editor) const {
  if (const Tab* tab = editor.workspace.find(document)) {
    editor.workspace.show(tab);
    return true;
  }
  return !path.empty() && open_any_file(editor, path);
}

void GameChoice::find_levels() {
  const Document& document = *editor_.document();
  found_for_ = document.id();
  found_at_ = editor_.host.now();
  paths_.clear();
  if (document.path().empty()) return;

  std::vector<std::vector<std::string>> games = packs_near(document.folder());
  if (const PackDocument* pack = editor_.workspace.pack()) {
    std::vector<std::string>& levels = *games.emplace(games.begin());
    for (const std::string& level : pack->pack().levels) {
      levels.push_back(real_path(join_path(pack->folder(), level)));
    }
  }
  for (const UsedLibrary& library : libraries_of(document.level())) {
    games.push_back(
        editor_.workspace.libraries().reach(join_path(document.folder(), library.path)));
  }

  const std::string own = real_path(document.path());
  const auto game = std::ranges::find_if(
      games, [&](const auto& levels) { return std::ranges::count(levels, own) > 0; });
  if (game == games.end()) return;

  std::set<std::string> seen{""};
  for (const std::string& path : *game) {
    if (seen.insert(path).second) paths_.push_back(path);
  }
}

void GameChoice::draw() {
  constexpr double stale_seconds = 2;
  if (found_for_ != editor_.document()->id() || editor_.host.now() > found_at_ + stale_seconds) {
    find_levels();
  }
  if (paths_.size() < 2) return;

  ui::field_name("Play", fmt::format("The game has {} levels. Each is played from its own start.",
                                     paths_.size()));
  ui::segmented("Play", choice_, {"This level", "Whole game"}, -1);
}

std::vector<LevelToTry> GameChoice::levels() {
  find_levels();
  if (!is_whole_game()) {
    const Document& open = *editor_.document();
    return {{tried_level(open.level(), open.path(), &open), open.level(), open.folder(),
             open.assets()}};
  }

  std::vector<LevelToTry> all;
  AssetLoader loader;
  for (const std::string& path : paths_) {
    const Result<Level> level = editor_.workspace.level_as_edited(path);
    if (!level) {
      editor_.messages.add(level.error());
      continue;
    }
    const Tab* tab = editor_.workspace.find_tab(path);
    const std::string folder = tab != nullptr ? tab->document.folder() : folder_of(path);
    all.push_back({tried_level(*level, path, tab != nullptr ? &tab->document : nullptr), *level,
                   folder, loader.load(*level, folder)});
  }
  return all;
}

}  // namespace kasuri
