#pragma once

#include <functional>
#include <string>
#include <vector>

#include "editor/ui/editor.hpp"

// How files get into and out of the editor in a browser. These functions exist only there: see
// editor/system/page.hpp. The page keeps the home folder in the browser's storage, and each folder
// within `computer_folder` in step with one on the computer. Nothing else can be written to, but
// for hidden folders that last no longer than the page.

namespace kasuri {

constexpr const char* computer_folder = "/computer";

/// Downloading projects, and opening a folder on the computer.
std::vector<Command> transfer_commands(Editor& editor);

/// Takes in what was dropped at a point of the window, which the page has put in a folder.
void take_dropped(Editor& editor, const std::string& arrived, Vec2 at);

/// The file browser's buttons for `folder`, in which `name` is chosen. `changed` is told when it
/// holds something else, and the name to choose then.
void draw_transfer_buttons(Editor& editor, const std::string& folder, const std::string& name,
                           const std::function<void(const std::string& name)>& changed);

/// An empty folder to export into, which is as far from a level's files as its "export" would be.
std::string make_download_folder(const std::string& level_folder);

/// Downloads what was exported there, as a zip if it is several files, and clears it away.
void download_export(Editor& editor, const std::string& output);

/// Gives a command the keys that it has in this browser, and has one that pastes wait for the
/// clipboard.
void fit_to_browser(Command& command, const CommandSet& commands);

}  // namespace kasuri
