#pragma once

#include <memory>

#include "editor/ui/editor.hpp"

// The features that offer nothing but themselves, and so need no header of their own.

namespace kasuri {
namespace forms {

/// Takes images and sounds that are dropped on the window, or imported from the menu.
std::unique_ptr<Feature> make_asset_drop(Editor& editor);

/// The Stage panel: when objects enter, and the level as it is at any time.
std::unique_ptr<Feature> make_stage_timeline(Editor& editor);

}  // namespace forms

/// The playtest and the hitbox lab.
std::unique_ptr<Feature> make_lab_feature(Editor& editor);

/// File > Import, and the same for a file that is dropped on the window or opened.
std::unique_ptr<Feature> make_import_feature(Editor& editor);

/// Opens a folder that holds levels, or a zip of one, which is unpacked beside itself.
std::unique_ptr<Feature> make_project_opener(Editor& editor);

/// File > Export, and the command that repeats it.
std::unique_ptr<Feature> make_export_feature(Editor& editor);

/// The popup that finds any command by its words.
std::unique_ptr<Feature> make_command_palette(Editor& editor);

/// The sheet of shortcuts, and the About box.
std::unique_ptr<Feature> make_help(Editor& editor);

}  // namespace kasuri
