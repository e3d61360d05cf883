#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "editor/system/task.hpp"
#include "runtime/stage/stage.hpp"

// What another engine needs of a level, as one Value. It is the JSON of `--to hitboxes`, and the
// exports to Lua, C and Godot are written from it. docs/engines.md describes each key.

namespace kasuri {

/// Built-in art that an export has made into an image.
struct ArtImage {
  std::string path;
  Vec2 texels;
  Vec2 size;  ///< On the field. It is larger than the object, to take in the glow.
};

/// Where the one who reads an export finds its pictures.
struct PicturePaths {
  /// From the path that the level has. Nothing for an image that the export lacks.
  std::function<std::optional<std::string>(const std::string&)> of_image;

  /// May be left out, and built-in art is then only named.
  std::function<std::optional<ArtImage>(const Parts&)> of_art = nullptr;
};

/// Every frame lists all of its hitboxes, so a small level can stand for a huge export. One with
/// more values than this is refused.
constexpr std::size_t most_exported_values = 5'000'000;

/// It pauses after each type. The stage must outlast the task.
Task<Result<Value>> hitbox_document(const Stage& stage, PicturePaths paths);

/// The document as JSON, with a line for each hitbox, zone and row.
std::string hitbox_json(const Value& document);

/// How many values it is made of, with itself. Counting stops once it is above `enough`.
std::size_t count_values(const Value& value, std::size_t enough);

/// Whether an export writes it on one line: it has no record within it.
bool is_one_line(const Value& value);

}  // namespace kasuri
