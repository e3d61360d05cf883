#pragma once

#include <string>

#include "editor/document/tuning.hpp"
#include "runtime/scene/pictures.hpp"
#include "shared/level/fields.hpp"
#include "shared/level/problem.hpp"

// Bringing images, sounds and patterns into a level.

namespace kasuri {

std::vector<std::string> extensions_for(FileKind kind);

/// An image or a sound, by the ending of its name; none for any other file.
FileKind media_kind(const std::string& path);

/// The same, or a font: what a pack's face can use.
FileKind face_file_kind(const std::string& path);

/// Refuses a picture, a sound or a font that the player could make nothing of.
Result<void> check_contents(const std::string& bytes, FileKind kind, const std::string& file);

/// Whether a level's path leads out of its folder.
bool leaves_folder(const std::string& path);

/// Checks that a file is what `kind` needs, and gives its path for a level in `folder`. With
/// `copy`, one from outside is first copied into the folder's "assets"; no file there is ever
/// replaced.
Result<std::string> import_asset(const std::string& file, FileKind kind, const std::string& folder,
                                 bool copy);

/// Where, in the editor's own folder, it keeps the sheets of levels that have never been saved.
std::string unsaved_art_folder(const std::string& state_folder);

/// The size of one frame of a sprite, in an image of this size.
Vec2 frame_size(const Value& sprite, Vec2 image_size);

/// A type called `name` that shows an image: at the image's size, or smaller if that is huge.
Level with_sprite_type(const Level& level, const std::string& name, const std::string& category,
                       const std::string& path, Vec2 image_size);

/// The same, with a hitbox that is fitted to the image's opaque pixels.
Level with_fitted_sprite_type(const Level& level, const std::string& name,
                              const std::string& category, const std::string& path,
                              const Asset& image, Pictures& pictures);

/// Gives the record at `owner` an image as its sprite. One as large as the image before it only
/// takes that one's place. Any other is shown whole and unstretched: at its own size, or within the
/// record's if it is huge.
Level with_sprite(const Level& level, const Subject& subject, const Place& owner,
                  const std::string& path, const Assets& assets, Pictures& pictures);

/// With an image as the front layer of the background.
Level with_layer(const Level& level, const std::string& path);

}  // namespace kasuri
