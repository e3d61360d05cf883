// A tile's animation as a clip.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/exchange/tiled/hitboxes.hpp"
#include "editor/exchange/tiled/properties.hpp"
#include "editor/exchange/tiled/types.hpp"
#include "runtime/sim/step.hpp"
#include "shared/level/clips.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

namespace kasuri::tiled {
namespace {

double ticks_in_milliseconds(double milliseconds) {
  return std::round(milliseconds * ticks_per_second / 1000);
}

double ticks_of_a_frame(double ticks) {
  return std::clamp<double>(ticks, 1, limits::ticks);
}

std::uint32_t tile_of_frame(const Element& frame) {
  return static_cast<std::uint32_t>(std::max(frame["tileid"].number(), 0.0));
}

}  // namespace

/// Null for a tile that is not animated.
Value MapTypes::clip_of(Tile tile, const Value& own_hitboxes, const std::string& where) {
  const Value own_picture = picture_of(tile);
  std::vector<Value> frames;
  Value held = own_hitboxes;
  double milliseconds = 0;
  double ticks = 0;
  bool stops = false;

  const Element animation = tile.set->tile(tile.id)["animation"];
  for (const Element& entry : animation.items()) {
    const bool is_full = std::ssize(frames) == limits::frames;
    if (is_full) {
      notes_.add(fmt::format("only an animation's first {} frames are kept", limits::frames),
                 where);
    }
    if (stops || is_full || excess()) {
      animation.whole();
      break;
    }

    const Tile shown{tile.set, tile_of_frame(entry)};
    Value frame = picture_of(shown);
    if (frame.is_null()) {
      notes_.add("a frame that has no picture is left out", where);
      entry.whole();
      continue;
    }
    if (frame.has("region") && frame["image"] == own_picture["image"])
      frame = frame.without("image");

    // Each frame ends on the tick nearest to its time, so that rounding does not add up. Tiled
    // stays for ever on one that has no length.
    stops = entry["duration"].number() <= 0;
    milliseconds += entry["duration"].number();
    const double length = ticks_in_milliseconds(milliseconds) - ticks;
    if (length < 1 && !stops && !frames.empty()) {
      notes_.add("a frame that falls between two ticks is left out", where);
      continue;
    }
    frame = frame.with("ticks", ticks_of_a_frame(length));
    ticks += std::max(length, 1.0);

    Value hitboxes =
        hitboxes_of(tile.set->tile(shown.id), tile_size(shown), tile_size(tile), where);
    if (hitboxes.items().empty()) hitboxes = own_hitboxes;
    if (hitboxes != held) frame = frame.with("hitboxes", hitboxes);
    values_ += 1 + hitboxes.items().size();
    held = std::move(hitboxes);
    frames.push_back(std::move(frame));
  }
  if (frames.empty()) return {};

  needs_rules_2_ = true;
  const Value clip = Value::record({{"frames", Value::list(std::move(frames))}});
  return stops ? clip.with("loop", false) : clip;
}

/// An exported type, with the order, the lengths and the shapes that its idle clip's frames have
/// been given in Tiled.
Value MapTypes::with_edited_clip(const Value& record, const Tileset& set, const Element& tile,
                                 Vec2 pixels, Vec2 size) {
  if (tile["animation"].items().empty()) return record;

  const std::string where = "type " + in_quotes(class_of(tile));
  const Parts parts = parts_of(record);
  const int idle = parts.clip_for[Occasion::idle];
  const std::string name = idle < 0 ? "" : parts.clips[static_cast<std::size_t>(idle)].first;
  const Value& clip = record["clips"][name];

  // A plain sprite's frames went out as tiles in a row.
  std::uint32_t next_of_sprite = tile_of_frame(tile["animation"].items().front());

  // Null stands for the type's own hitboxes.
  Value held;
  std::vector<Value> frames;
  for (const Element& entry : tile["animation"].items()) {
    if (excess()) break;

    const Element shown = set.tile(tile_of_frame(entry));
    const Value& number = property_named(shown["properties"].peek(), frame_property);
    const double ticks = ticks_of_a_frame(ticks_in_milliseconds(entry["duration"].number()));
    if (number.is_flag()) {
      const bool is_in_order = tile_of_frame(entry) == next_of_sprite++;
      if (!is_in_order || (parts.sprite && ticks != parts.sprite->every))
        notes_.add("an edit to the frames of a plain sprite is left out: set its \"sprite\"",
                   where);
      continue;
    }

    const int index = static_cast<int>(std::clamp<double>(number.number(-1), -1, limits::frames));
    const Frame* exported =
        class_of(shown) == class_of(tile) ? find_frame(parts, {idle, index}) : nullptr;
    if (exported == nullptr) {
      notes_.add("a frame that is not of the type's own clip is left out", where);
      continue;
    }

    Value frame = clip["frames"].item(static_cast<std::size_t>(index));
    if (ticks != exported->ticks) frame = frame.with("ticks", ticks);

    Value hitboxes = hitboxes_of(shown, pixels, size, where);
    values_ += 1 + hitboxes.items().size();
    if (hitboxes.items().empty() && exported->key < 0) hitboxes = {};
    if (hitboxes != held || exported->hitboxes) {
      frame =
          frame.with("hitboxes", hitboxes.is_null() ? hitboxes_value(parts.hitboxes) : hitboxes);
    }
    held = std::move(hitboxes);
    frames.push_back(std::move(frame));
  }
  if (frames.empty()) return record;
  return record.with(
      "clips", record["clips"].with(name, clip.with("frames", Value::list(std::move(frames)))));
}

}  // namespace kasuri::tiled
