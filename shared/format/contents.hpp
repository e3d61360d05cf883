#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/geometry/vec2.hpp"
#include "shared/level/fields.hpp"

namespace kasuri {

/// What a file is by its first bytes, whatever its name says.
struct Contents {
  std::string_view name;          ///< Such as "a WebP image". Empty if they say nothing.
  FileKind use = FileKind::none;  ///< Whether the player has a decoder for it.
  std::string_view extension;     ///< The usual one, if it has.
};

Contents contents_of(std::string_view bytes);

/// Taggers put an ID3 tag before any kind of sound, and some put several.
std::string_view without_id3_tags(std::string_view bytes);

/// Why a file is no picture, or no sound, that the player reads: it is empty, or something else.
std::string not_a_file_of(FileKind kind, std::string_view bytes);

/// The width and height that a PNG file says it has. Any other file gives nothing.
std::optional<Vec2> png_size(std::string_view bytes);

}  // namespace kasuri
