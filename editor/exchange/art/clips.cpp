#include "editor/exchange/art/clips.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "editor/fit/trace.hpp"
#include "runtime/sim/step.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

namespace kasuri::sprites {
namespace {

tl::unexpected<Problem> too_many_values(const std::string& path) {
  return failure(
      "art-too-large", path,
      fmt::format("its clips would have more than {} frames and boxes, which is the limit",
                  limits::art_values));
}

Value box_over(Area area, const Animation& animation, const std::string& name) {
  const Vec2 size{static_cast<double>(area.width), static_cast<double>(area.height)};
  const Vec2 offset{area.x + (size.x - animation.width) / 2,
                    area.y + (size.y - animation.height) / 2};

  std::vector<Member> keys;
  if (!name.empty()) keys.push_back({"name", name});
  keys.push_back({"box", size});
  if (offset != Vec2()) keys.push_back({"offset", offset});
  return Value::record(std::move(keys));
}

/// The list of boxes for each frame of the file.
Result<std::vector<Value>> boxes_of_slices(Animation& animation, const std::string& path) {
  std::vector<Area> areas(animation.slices.size());
  std::vector<std::size_t> next_keys(areas.size());
  std::vector<Value> lists;
  std::size_t count = 0;

  for (std::size_t frame = 0; frame < animation.frames.size(); ++frame) {
    const std::vector<Area> before = areas;
    for (std::size_t i = 0; i < areas.size(); ++i) {
      const std::vector<Slice::Key>& keys = animation.slices[i].keys;
      for (std::size_t& key = next_keys[i]; key < keys.size() && keys[key].frame <= frame; ++key) {
        areas[i] = keys[key].area;
      }
    }
    if (frame > 0 && areas == before) {
      lists.push_back(lists.back());
      continue;
    }

    std::vector<Value> boxes;
    for (std::size_t i = 0; i < areas.size(); ++i) {
      if (areas[i].empty()) continue;
      if (std::ssize(boxes) == limits::hitboxes) {
        animation.notes.add(
            fmt::format("only {} slices on a frame become boxes", limits::hitboxes));
        break;
      }
      boxes.push_back(box_over(areas[i], animation, animation.slices[i].name));
    }
    count += boxes.size();
    if (count > limits::art_values) return too_many_values(path);
    lists.push_back(Value::list(std::move(boxes)));
  }
  return lists;
}

/// The frames that a tag shows: all that it ever does, or one round if it repeats for ever. A
/// ping-pong does not show the frame at which it turns twice.
std::vector<std::size_t> playing_order(const Tag& tag) {
  std::vector<std::size_t> pass = tag.frames;
  if (tag.direction == Direction::reverse || tag.direction == Direction::ping_pong_reverse) {
    std::ranges::reverse(pass);
  }

  const bool turns = tag.direction >= Direction::ping_pong && pass.size() > 1;
  const int passes = tag.repeat > 0 ? tag.repeat : (turns ? 2 : 1);
  std::vector<std::size_t> order = pass;
  for (int i = 1; i < passes && std::ssize(order) <= limits::frames + 1; ++i) {
    if (turns) std::ranges::reverse(pass);
    order.insert(order.end(), pass.begin() + (turns ? 1 : 0), pass.end());
  }
  if (turns && tag.repeat == 0) order.pop_back();
  return order;
}

/// Each start is rounded from the time since the clip began, so that errors do not add up. A frame
/// gets 0 if the short ones before it have made it more than a tick late.
std::vector<int> ticks_for(const std::vector<double>& milliseconds) {
  std::vector<int> ticks(milliseconds.size());
  double elapsed = 0;
  double start = 0;
  std::size_t shown = 0;

  for (std::size_t i = 0; i < ticks.size(); ++i) {
    elapsed += milliseconds[i];
    const double due = elapsed * ticks_per_second / 1000;
    const double next_start = std::max(std::round(due), start + 1);
    if (next_start > due + 1 && i + 1 < ticks.size()) continue;

    ticks[shown] = static_cast<int>(next_start - start);
    start = next_start;
    shown = i + 1;
  }
  return ticks;
}

/// The words of a name, in lower case: "Hero_attackLeft2" has hero, attack and left.
std::set<std::string> words_of(const std::string& name) {
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };

  std::set<std::string> words;
  std::string word;
  for (const char c : name + ' ') {
    if (!is_small(c) && !word.empty() && (!is_capital(c) || is_small(word.back()))) {
      words.insert(lower_case(std::exchange(word, {})));
    }
    if (is_small(c) || is_capital(c)) word += c;
  }
  return words;
}

Value guess_clip_for(const std::vector<Member>& clips) {
  struct Use {
    const char* occasion;
    std::vector<std::string> words;
  };

  // The first use that a clip suits is its only one: "attack_left" is no clip for moving left.
  static const std::array<Use, 8> uses{
      {{"die", {"die", "dies", "death", "dead", "dying", "explode", "explosion", "destroyed"}},
       {"hit", {"hurt", "hit", "damage", "damaged", "ouch"}},
       {"fire", {"fire", "firing", "shoot", "shooting", "attack", "attacking", "swing", "slash"}},
       {"idle", {"idle", "stand", "standing", "default"}},
       {"left", {"left"}},
       {"right", {"right"}},
       {"up", {"up"}},
       {"down", {"down"}}}};

  constexpr std::array ways_to_move{"bank", "fly", "go", "move", "run", "tilt", "turn", "walk"};

  Value chosen = Value::record();
  if (clips.size() < 2) return chosen;

  std::optional<std::string> without_use;
  for (const Member& clip : clips) {
    std::set<std::string> words = words_of(clip.key);

    // "get_up" and "knock_down" are no ways to move.
    const auto is_word = [&](const char* word) { return words.contains(word); };
    if (words.size() > 1 && std::ranges::none_of(ways_to_move, is_word)) {
      words.erase("up");
      words.erase("down");
    }
    const auto use = std::ranges::find_if(uses, [&](const Use& candidate) {
      return std::ranges::any_of(candidate.words, [&](auto& word) { return words.contains(word); });
    });
    if (use == uses.end() && !without_use) without_use = clip.key;
    if (use != uses.end() && !chosen.has(use->occasion))
      chosen = chosen.with(use->occasion, clip.key);
  }
  if (!chosen.has("idle") && without_use && without_use != clips.front().key) {
    chosen = chosen.with("idle", *without_use);
  }

  Value in_order = Value::record();
  for (const char* occasion : {"idle", "left", "right", "up", "down", "fire", "hit", "die"}) {
    if (chosen.has(occasion)) in_order = in_order.with(occasion, chosen[occasion]);
  }
  return in_order;
}

/// Gives untagged art one tag, and every tag a name of its own.
void settle_tags(Animation& animation) {
  std::vector<Tag>& tags = animation.tags;
  const std::size_t count = animation.frames.size();
  if (tags.empty()) {
    add_tag(animation, {.repeat = animation.loops ? 0 : 1}, 0, std::ssize(animation.frames) - 1,
            count);
  }
  if (std::ssize(tags) > limits::clips) {
    animation.notes.add(fmt::format("tags after the first {} are left out", limits::clips));
    tags.resize(limits::clips);
  }

  std::set<std::string> names;
  std::vector<bool> tagged(count);
  for (Tag& tag : tags) {
    const std::string wanted = tag.name.empty() ? "default" : tag.name;
    tag.name = wanted;
    for (int number = 2; !names.insert(tag.name).second; ++number) {
      tag.name = fmt::format("{}_{}", wanted, number);
    }
    if (tag.name != wanted)
      animation.notes.add("a tag's name is taken, so it has a number", in_quotes(tag.name));

    for (const std::size_t frame : tag.frames) {
      tagged[frame] = true;
    }
  }

  for (std::size_t frame = 0; frame < count; ++frame) {
    if (tagged[frame]) continue;
    animation.notes.add("a frame that no tag has is in no clip",
                        fmt::format("frame {}", frame + 1));
  }
}

Result<Value> clip_of(Tag tag, Animation& animation, const std::vector<Area>& regions,
                      const std::vector<Value>& boxes, const std::string& path) {
  std::vector<std::size_t> order = playing_order(tag);
  if (std::ssize(order) > limits::frames && tag.repeat > 1) {
    animation.notes.add("a tag has too many repeats to write out, so it loops",
                        in_quotes(tag.name));
    tag.repeat = 0;
    order = playing_order(tag);
  }
  if (std::ssize(order) > limits::frames) {
    return failure("art-too-large", path,
                   fmt::format("the tag {} plays more than {} frames, which is the limit",
                               in_quotes(tag.name), limits::frames));
  }

  std::vector<double> lengths(order.size());
  std::ranges::transform(order, lengths.begin(),
                         [&](std::size_t frame) { return animation.frames[frame].milliseconds; });
  const std::vector<int> ticks = ticks_for(lengths);

  std::vector<Value> frames;
  Value holding = Value::list();
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (ticks[i] == 0) {
      animation.notes.add("a frame that is shorter than a tick is left out to keep time",
                          fmt::format("frame {}", order[i] + 1));
      continue;
    }

    Value frame = Value::record(
        {{"region", region_value(regions[order[i]])}, {"ticks", ticks[i]}, {"ms", lengths[i]}});
    if (boxes[order[i]] != holding) frame = frame.with("hitboxes", boxes[order[i]]);
    holding = boxes[order[i]];
    frames.push_back(std::move(frame));
  }

  const Value clip = tag.repeat == 0 ? Value::record() : Value::record({{"loop", false}});
  return clip.with("frames", Value::list(std::move(frames)));
}

}  // namespace

Value region_value(Area area) {
  return Value::list({area.x, area.y, area.width, area.height});
}

Area region_of(const Value& frame) {
  const auto number = [&](std::size_t i) {
    return static_cast<int>(
        std::clamp<double>(frame["region"].item(i).number(), 0, limits::image_side));
  };
  return {number(0), number(1), number(2), number(3)};
}

Result<PackedSheet> pack_sheet(const Animation& animation, const std::string& path) {
  std::vector<const Image*> pictures;
  std::vector<int> cells;
  std::map<std::uint64_t, int> cell_of;
  for (const Animation::Frame& frame : animation.frames) {
    const auto [entry, is_new] =
        cell_of.try_emplace(hash_of(frame.picture), static_cast<int>(pictures.size()));
    if (is_new) pictures.push_back(&frame.picture);
    cells.push_back(entry->second);
  }

  // A short animation is a strip, and a long one is about square.
  const int count = static_cast<int>(pictures.size());
  const double side = std::sqrt(static_cast<double>(count) * animation.width * animation.height);
  const double width = std::min<double>(std::max(side * 1.25, 1024.0), limits::image_side);
  const int most_rows = limits::image_side / animation.height;
  const int columns = std::clamp(static_cast<int>(width / animation.width),
                                 (count + most_rows - 1) / most_rows, count);
  if (columns * animation.width > limits::image_side) {
    return failure(
        "art-too-large", path,
        fmt::format("its frames do not fit on a sheet of {0} x {0} pixels", limits::image_side));
  }

  const auto region = [&](int cell) {
    return Area{cell % columns * animation.width, cell / columns * animation.height,
                animation.width, animation.height};
  };
  const int rows = (count + columns - 1) / columns;
  PackedSheet sheet{Image::filled(columns * animation.width, rows * animation.height, no_color)};
  for (int cell = 0; cell < count; ++cell) {
    paste(sheet.picture, *pictures[static_cast<std::size_t>(cell)], region(cell).x, region(cell).y);
  }
  std::ranges::transform(cells, std::back_inserter(sheet.regions), region);
  return sheet;
}

Result<Value> describe_art(Animation& animation, const std::vector<Area>& regions,
                           const std::string& path) {
  const Result<std::vector<Value>> boxes = boxes_of_slices(animation, path);
  if (!boxes) return tl::make_unexpected(boxes.error());
  settle_tags(animation);

  std::vector<Member> clips;
  std::size_t values = 0;
  for (const Tag& tag : animation.tags) {
    Result<Value> clip = clip_of(tag, animation, regions, *boxes, path);
    if (!clip) return clip;

    for (const Value& frame : (*clip)["frames"].items()) {
      values += 1 + frame["hitboxes"].items().size();
    }
    if (values > limits::art_values) return too_many_values(path);
    clips.push_back({tag.name, std::move(*clip)});
  }

  const Value clip_for = guess_clip_for(clips);
  const auto idle = std::ranges::find(animation.tags, clip_for["idle"].text(), &Tag::name);
  const std::size_t first =
      playing_order(idle == animation.tags.end() ? animation.tags.front() : *idle).front();

  const Vec2 size{static_cast<double>(animation.width), static_cast<double>(animation.height)};
  std::vector<Value> own;
  if (animation.slices.empty()) {
    const Silhouette drawn = silhouette_of(animation.frames[first].picture, {{}, size}, size);
    own = {plain_hitbox_for(drawn).value_or(Value::record({{"box", size}}))};
  }

  return Value::record({{"size", size},
                        {"hitboxes", Value::list(std::move(own))},
                        {"region", region_value(regions[first])},
                        {"clips", Value::record(std::move(clips))},
                        {"clip_for", clip_for}});
}

Value without_file_lengths(const Value& clip) {
  std::vector<Value> frames;
  for (const Value& frame : clip["frames"].items()) {
    frames.push_back(frame.without("ms"));
  }
  return clip.with("frames", Value::list(std::move(frames)));
}

std::vector<Value> hitboxes_by_frame(const Value& clip, const Value& own) {
  std::vector<Value> lists;
  for (const Value& frame : clip["frames"].items()) {
    const Value before = lists.empty() ? own : lists.back();
    lists.push_back(frame.has("hitboxes") ? frame["hitboxes"] : before);
  }
  return lists;
}

}  // namespace kasuri::sprites
