#include "editor/document/clip_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include <utility>
#include "editor/document/logic_names.hpp"
#include "shared/level/clip_names.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

std::optional<Sprite> sprite_of_type(const Value& type) {
  return parts_of(Value::record({{"sprite", type["sprite"]}})).sprite;
}

int sheet_length(const Sprite& sprite) {
  const int rest = sprite.columns * sprite.rows - sprite.frame;
  return std::clamp(sprite.frames.value_or(rest), 1, limits::frames);
}

Value with_picture_keys(Value frame, const Value& picture) {
  for (const char* key : {"image", "region", "cell"}) {
    frame = picture.has(key) ? frame.with(key, picture[key]) : frame.without(key);
  }
  return frame;
}

template <class Change>
Value with_cels_changed(const Value& type, FrameId id, const Change& change) {
  const Value clipped = with_sheet_as_clip(type);
  std::vector<Cel> cels = cels_of(clipped, id.clip);
  if (id.frame < 0 || id.frame >= std::ssize(cels)) return type;

  change(cels, cels.begin() + id.frame);
  if (cels.empty() || std::ssize(cels) > limits::frames) return type;
  const Value changed = with_cels(clipped, id.clip, cels);
  return changed == clipped ? type : changed;
}

}  // namespace

bool plays_sheet(const Value& type) {
  if (!type["clips"].members().empty() || !type["sprite"].is_record()) return false;

  const std::optional<Sprite> sprite = sprite_of_type(type);
  return sprite && sheet_length(*sprite) > 1;
}

Value with_sheet_as_clip(const Value& type) {
  if (!plays_sheet(type)) return type;

  const Sprite sprite = *sprite_of_type(type);
  std::vector<Value> frames;
  frames.reserve(static_cast<std::size_t>(sheet_length(sprite)));
  for (int i = 0; i < sheet_length(sprite); ++i) {
    frames.push_back(
        Value::record({{"cell", (sprite.frame + i) % (sprite.columns * sprite.rows)}}));
  }
  return with_new_clip(type, "idle", std::move(frames));
}

std::vector<Value> pictures_of(const Value& type) {
  std::vector<Value> pictures;
  std::unordered_set<std::uint64_t> known;
  const auto add = [&](const Value& picture) {
    if (known.insert(picture.hash()).second) pictures.push_back(picture);
  };

  const Sprite sprite = sprite_of_type(type).value_or(Sprite());
  const int cells = std::min(sprite.columns * sprite.rows, limits::frames);
  for (int cell = 0; cells > 1 && cell < cells; ++cell) {
    add(Value::record({{"cell", cell}}));
  }
  for (const Member& clip : type["clips"].members()) {
    for (const Value& frame : clip.value["frames"].items()) {
      add(picture_of(frame));
    }
  }
  if (pictures.empty()) add(Value::record());
  return pictures;
}

Value picture_of(const Value& frame) {
  return with_picture_keys(Value::record(), frame);
}

std::string free_clip_name(const Value& type, const std::string& wanted) {
  std::string name = wanted;
  for (int number = 2; type["clips"].has(name); ++number) {
    name = fmt::format("{}_{}", wanted, number);
  }
  return name;
}

std::optional<std::string> clip_name_trouble(const Value& type, const std::string& name) {
  if (name.empty()) return "A clip needs a name";
  if (type["clips"].has(name)) return "There is a clip named " + in_quotes(name) + " already";
  return std::nullopt;
}

Value with_new_clip(const Value& type, const std::string& name, std::vector<Value> frames) {
  if (frames.empty() || std::ssize(type["clips"].members()) >= limits::clips) return type;

  const int ticks = sprite_of_type(type).value_or(Sprite()).every;
  for (Value& frame : frames) {
    if (ticks != Frame().ticks) frame = frame.with("ticks", ticks);
  }
  const Value clips = type["clips"].is_record() ? type["clips"] : Value::record();
  return type.with("clips",
                   clips.with(name, Value::record({{"frames", Value::list(std::move(frames))}})));
}

Value with_clip_copy(const Value& type, const std::string& name) {
  const Value& clips = type["clips"];
  if (!clips.has(name) || std::ssize(clips.members()) >= limits::clips) return type;
  return type.with("clips", clips.with(free_clip_name(type, name), clips[name]));
}

Level with_clip_renamed(const Level& level, const std::string& type, const std::string& name,
                        const std::string& new_name) {
  const Value record = with_sheet_as_clip(level.root["types"][type]);
  if (!record["clips"].has(name) || clip_name_trouble(record, new_name)) return level;
  const Value renamed = record.with("clips", record["clips"].renamed(name, new_name));
  return with_rename_followed(level, with_clip_followed(level, type, renamed, name, new_name),
                              new_name);
}

Level without_clip(const Level& level, const std::string& type, const std::string& name) {
  const Value& record = level.root["types"][type];
  if (!record["clips"].has(name)) return level;

  const Value clips = record["clips"].without(name);
  return with_clip_followed(
      level, type, clips.members().empty() ? record.without("clips") : record.with("clips", clips),
      name, {});
}

const Value& frames_of(const Value& type, int clip) {
  static const Value none;
  const auto clips = type["clips"].members();
  if (clip < 0 || clip >= std::ssize(clips)) return none;
  return clips[static_cast<std::size_t>(clip)].value["frames"];
}

Value own_hitboxes(const Value& type) {
  if (type["hitboxes"].is_list()) return type["hitboxes"];

  const double radius = parts_of(type.without("clips")).hitboxes.front().radius.value_or(0);
  return Value::list({Value::record({{"radius", radius}})});
}

std::vector<Cel> cels_of(const Value& type, int clip) {
  std::vector<Cel> cels;
  Value held = own_hitboxes(type);
  for (const Value& frame : frames_of(type, clip).items()) {
    const bool pinned = frame["hitboxes"] == held;
    if (frame["hitboxes"].is_list()) held = frame["hitboxes"];
    cels.push_back({frame.is_record() ? frame : Value::record(), held, pinned});
  }
  return cels;
}

Value with_cels(const Value& type, int clip, const std::vector<Cel>& cels) {
  if (cels.empty()) return type;

  std::vector<Value> frames;
  frames.reserve(cels.size());
  Value held = own_hitboxes(type);
  for (const Cel& cel : cels) {
    const bool is_key = cel.pinned || cel.hitboxes != held;
    frames.push_back(is_key ? cel.frame.with("hitboxes", cel.hitboxes)
                            : cel.frame.without("hitboxes"));
    held = cel.hitboxes;
  }

  const Member& old = type["clips"].members()[static_cast<std::size_t>(clip)];
  const Value changed = old.value.with("frames", Value::list(std::move(frames)));
  return type.with("clips", type["clips"].with(old.key, changed));
}

Value with_frames_after(const Value& type, FrameId id, const std::vector<Value>& pictures) {
  return with_cels_changed(type, id, [&](std::vector<Cel>& cels, auto cel) {
    std::vector<Cel> added;
    added.reserve(pictures.size());
    for (const Value& picture : pictures) {
      added.push_back({with_picture_keys(cel->frame, picture), cel->hitboxes});
    }
    cels.insert(cel + 1, added.begin(), added.end());
  });
}

Value without_frame(const Value& type, FrameId id) {
  return with_cels_changed(type, id, [](std::vector<Cel>& cels, auto cel) { cels.erase(cel); });
}

Value with_frame_moved(const Value& type, FrameId id, int to) {
  return with_cels_changed(type, id, [to](std::vector<Cel>& cels, auto cel) {
    Cel moved = std::move(*cel);
    cels.erase(cel);
    cels.insert(cels.begin() + std::clamp<std::ptrdiff_t>(to, 0, std::ssize(cels)),
                std::move(moved));
  });
}

Value with_frame_picture(const Value& type, FrameId id, const Value& picture) {
  return with_cels_changed(type, id, [&](std::vector<Cel>&, auto cel) {
    cel->frame = with_picture_keys(cel->frame, picture);
  });
}

Value with_frames_reversed(const Value& type, int clip) {
  return with_cels_changed(type, {clip, 0},
                           [](std::vector<Cel>& cels, auto) { std::ranges::reverse(cels); });
}

Value with_even_lengths(const Value& type, FrameId id) {
  return with_cels_changed(type, id, [](std::vector<Cel>& cels, auto cel) {
    const Value ticks = cel->frame["ticks"];
    for (Cel& other : cels) {
      other.frame =
          ticks.is_null() ? other.frame.without("ticks") : other.frame.with("ticks", ticks);
    }
  });
}

}  // namespace kasuri
