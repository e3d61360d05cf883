#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/exchange/import/notes.hpp"
#include "runtime/media/image.hpp"

// Art as an artist's file has it, whatever the format.

namespace kasuri::limits {

// docs/art.md lists these.
constexpr std::size_t art_frames = 4'096;
constexpr std::int64_t art_pixels = std::int64_t{1} << 25U;  ///< Of all frames together.
constexpr std::int64_t art_work = std::int64_t{1} << 28U;    ///< Pixels unpacked or blended.
constexpr std::size_t art_layers = 1'024;
constexpr std::size_t art_cels = 100'000;
constexpr std::size_t art_slices = 1'024;
constexpr std::size_t art_json_bytes = std::size_t{8} << 20U;
constexpr std::size_t art_name_bytes = 100;
constexpr std::size_t art_values = 50'000;  ///< The frames and boxes of all clips together.

}  // namespace kasuri::limits

namespace kasuri::sprites {

/// A rectangle of whole pixels.
struct Area {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool empty() const { return width <= 0 || height <= 0; }

  friend bool operator==(Area, Area) = default;
};

constexpr Color no_color{0, 0, 0, 0};

/// For formats that give no lengths.
constexpr double usual_milliseconds = 100;

/// In the order of Aseprite's numbers.
enum class Direction { forward, reverse, ping_pong, ping_pong_reverse };

struct Tag {
  std::string name;
  std::vector<std::size_t> frames;  ///< Never empty.
  Direction direction = Direction::forward;
  int repeat = 0;  ///< 0 is for ever. Each way of a ping-pong counts as one.
};

struct Slice {
  struct Key {
    std::size_t frame = 0;
    Area area;  ///< It holds until the next key. An empty one hides the slice.
  };

  std::string name;
  std::vector<Key> keys;  ///< In the order of their frames.
};

struct Animation {
  struct Frame {
    Image picture;  ///< As large as the canvas.
    double milliseconds = usual_milliseconds;
  };

  int width = 0;
  int height = 0;
  std::vector<Frame> frames;  ///< Never empty.
  std::vector<Tag> tags;
  std::vector<Slice> slices;
  bool loops = true;  ///< Where it has no tags.
  ImportNotes notes;

  /// The files, other than the one that was asked for, that it was read from.
  std::vector<std::string> other_files;
};

/// Refuses a canvas or a number of frames that is empty or past the limits. Each reader asks this
/// before it takes the memory for them.
Result<void> check_extent(std::int64_t width, std::int64_t height, std::size_t frames,
                          const std::string& file);

/// Adds a tag for the frames `from` to `to`, counted from 0, or for those of them that are among
/// the `count` that there are.
void add_tag(Animation& animation, Tag tag, std::int64_t from, std::int64_t to, std::size_t count);

/// Adds a slice whose keys may be in any order, and anywhere.
void add_slice(Animation& animation, Slice slice);

/// A name from a file, as valid UTF-8 of a bearable length, with no control characters.
std::string art_name(std::string_view bytes);

/// The part of a picture in an area, which must lie within it.
Image cut(const Image& picture, Area area);

/// Copies a picture onto another. What falls outside is left out.
void paste(Image& onto, const Image& picture, int x, int y);

/// Around the pixels that are not clear; empty if all are.
Area visible_area(const Image& picture);

std::uint64_t hash_of(const Image& picture);

}  // namespace kasuri::sprites
