#include "editor/ui/libraries/pack_sharing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <ranges>

#include "editor/document/libraries/pack_library.hpp"
#include "editor/document/object_edits.hpp"
#include "shared/format/files.hpp"
#include "shared/level/starter.hpp"

namespace kasuri {
namespace {

/// The last of those with the fewest local copies, since the library's types suit its field best.
/// Its paths start from `folder`, if one is given.
std::optional<Level> most_sharing_level(const Editor& editor,
                                        const std::vector<std::string>& levels,
                                        const std::string& folder = {}) {
  std::optional<Level> best;
  std::ptrdiff_t fewest = 0;
  for (const std::string& path : std::views::reverse(levels)) {
    const Result<Level> level = editor.workspace.level_as_edited(path);
    if (!level || libraries_of(*level).empty()) continue;

    const auto copies = std::ranges::count_if(type_names(*level), [&](const std::string& type) {
      return library_overridden(*level, "types", type).has_value();
    });
    if (best && copies >= fewest) continue;
    best = folder.empty() ? *level : moved_to_folder(*level, folder_of(path), folder);
    fewest = copies;
    if (fewest == 0) break;
  }
  return best;
}

void write_shared_game(Editor& editor, const std::vector<std::string>& levels,
                       const std::string& folder) {
  std::string path = join_path(folder, "common.klib");
  for (int number = 2; file_exists(path); ++number) {
    path = join_path(folder, fmt::format("common-{}.klib", number));
  }

  const SharedGame game = shared_game(levels, path);
  if (const Result<void> saved = save_files(game.files, {}); !saved) {
    return editor.messages.add(saved.error());
  }
  for (const OutputFile& file : game.files) {
    if (Tab* tab = editor.workspace.find_tab(file.path)) editor.workspace.reload(tab->document);
  }
  editor.workspace.update();

  for (const std::string& level : game.skipped) {
    editor.messages.add(Tone::info,
                        name_of(level) + " has errors or older rules, and shares nothing");
  }
  if (game.files.empty())
    return editor.messages.add(Tone::info, "The levels have nothing to share");
  editor.messages.add(Tone::success, fmt::format("Made {}, with {} for {}", name_of(path),
                                                 counted(game.types, "type"),
                                                 counted(game.files.size() - 1, "level")));
}

}  // namespace

bool levels_share(const Editor& editor, const std::vector<std::string>& levels) {
  return most_sharing_level(editor, levels).has_value();
}

void share_between_levels(Editor& editor, const std::vector<std::string>& levels,
                          const std::string& folder, const std::function<void()>& next) {
  if (!levels_share(editor, levels)) {
    for (const std::string& path : levels) {
      Tab* tab = editor.workspace.find_tab(path);
      if (tab == nullptr || !tab->document.modified()) continue;
      return editor.workspace.save(tab->document, [&editor, levels, folder, next] {
        share_between_levels(editor, levels, folder, next);
      });
    }
    write_shared_game(editor, levels, folder);
  }
  if (next) next();
}

Level level_for_pack(const Editor& editor, const std::vector<std::string>& levels,
                     const std::string& folder) {
  const std::optional<Level> other = most_sharing_level(editor, levels, folder);
  return other ? level_like(*other) : starter_level();
}

}  // namespace kasuri
