#include "shared/level/clips.hpp"

#include <algorithm>

namespace kasuri {

namespace {

const Clip& clip_numbered(const Parts& parts, int index) {
  return parts.clips[static_cast<std::size_t>(index)].second;
}

/// Gives the number of the first hitbox after this clip's.
std::size_t link_frames(Clip& clip, std::size_t number) {
  if (clip.frames.empty()) clip.frames.emplace_back();

  int key = -1;
  std::size_t first = 0;
  for (std::size_t i = 0; i < clip.frames.size(); ++i) {
    Frame& frame = clip.frames[i];
    if (frame.hitboxes) {
      key = static_cast<int>(i);
      first = number;
      number += frame.hitboxes->size();
    }
    frame.key = key;
    frame.first_hitbox = first;
    frame.starts = clip.ticks;
    clip.ticks += frame.ticks;
  }
  return number;
}

std::int64_t period_of(const Parts& parts, int first) {
  std::int64_t ticks = 0;
  int index = first;
  for (std::size_t count = 0; count < parts.clips.size() && index >= 0; ++count) {
    ticks += clip_numbered(parts, index).ticks;
    index = clip_numbered(parts, index).goes_to;
    if (index == first) return ticks;
  }
  return 0;
}

}  // namespace

const Frame* find_frame(const Parts& parts, FrameId id) {
  if (id.clip < 0 || id.clip >= static_cast<int>(parts.clips.size())) return nullptr;

  const std::vector<Frame>& frames = clip_numbered(parts, id.clip).frames;
  const auto index = static_cast<std::size_t>(id.frame);
  return index < frames.size() ? &frames[index] : nullptr;
}

int find_clip(const Parts& parts, std::string_view name) {
  const auto found = std::find_if(parts.clips.begin(), parts.clips.end(),
                                  [name](const auto& clip) { return clip.first == name; });
  return name.empty() || found == parts.clips.end() ? -1
                                                    : static_cast<int>(found - parts.clips.begin());
}

FrameId frame_at(const Parts& parts, int clip, std::int64_t ticks) {
  while (clip >= 0) {
    const Clip& playing = clip_numbered(parts, clip);
    if (playing.period > 0) ticks %= playing.period;
    if (ticks < playing.ticks || playing.goes_to < 0) {
      const auto later =
          std::partition_point(playing.frames.begin() + 1, playing.frames.end(),
                               [ticks](const Frame& frame) { return frame.starts <= ticks; });
      return {clip, static_cast<int>(later - playing.frames.begin()) - 1};
    }
    ticks -= playing.ticks;
    clip = playing.goes_to;
  }
  return {};
}

std::int64_t ticks_once_through(const Parts& parts, int clip) {
  const auto stances = parts.clip_for.indices.begin();
  std::int64_t ticks = 0;
  std::int64_t until_repeat = -1;
  while (clip >= 0 && until_repeat != 0) {
    const Clip& playing = clip_numbered(parts, clip);
    if (until_repeat < 0 && playing.period > 0) until_repeat = playing.period;
    if (until_repeat > 0) until_repeat -= playing.ticks;
    ticks += playing.ticks;
    clip = playing.goes_to;
    if (std::count(stances, stances + static_cast<int>(Occasion::fire), clip) > 0) break;
  }
  return ticks;
}

bool has_images(const Parts& parts) {
  return parts.sprite || std::any_of(parts.clips.begin(), parts.clips.end(), [](const auto& clip) {
           return !clip.second.frames.front().image.empty();
         });
}

HitboxRun hitboxes_on(const Parts& parts, FrameId id) {
  const Frame* frame = find_frame(parts, id);
  if (frame == nullptr || frame->key < 0) return {{parts.hitboxes.data(), parts.hitboxes.size()}};

  const std::vector<Hitbox>& keyed = *find_frame(parts, {id.clip, frame->key})->hitboxes;
  return {{keyed.data(), keyed.size()}, frame->first_hitbox};
}

FrameId key_of_hitbox(const Parts& parts, std::size_t number) {
  if (number < parts.hitboxes.size()) return {};

  // Numbers rise through the frames, so the last key that starts at or below this one has it.
  for (int clip = static_cast<int>(parts.clips.size()) - 1; clip >= 0; --clip) {
    const std::vector<Frame>& frames = clip_numbered(parts, clip).frames;
    const auto later = std::partition_point(frames.begin(), frames.end(), [&](const Frame& frame) {
      return frame.first_hitbox <= number;
    });
    if (later != frames.begin() && (later - 1)->key >= 0) return {clip, (later - 1)->key};
  }
  return {};
}

const Hitbox& hitbox_numbered(const Parts& parts, std::size_t number) {
  const HitboxRun run = hitboxes_on(parts, key_of_hitbox(parts, number));
  return run.hitboxes[number - run.first];
}

Place hitbox_place(const Parts& parts, std::size_t number) {
  const FrameId key = key_of_hitbox(parts, number);
  Place owner;
  if (key.clip >= 0) {
    owner = owner / "clips" / parts.clips[static_cast<std::size_t>(key.clip)].first / "frames" /
            key.frame;
  }
  return owner / "hitboxes" / (number - hitboxes_on(parts, key).first);
}

void link_clips(Parts& parts) {
  if (parts.clips.empty()) return;

  std::size_t number = parts.hitboxes.size();
  int index = 0;
  for (auto& [name, clip] : parts.clips) {
    number = link_frames(clip, number);
    clip.goes_to = find_clip(parts, clip.next);
    if (clip.goes_to < 0 && clip.loop) clip.goes_to = index;
    ++index;
  }
  index = 0;
  for (auto& [name, clip] : parts.clips) {
    clip.period = period_of(parts, index++);
  }

  ClipChoices& chosen = parts.clip_for;
  const auto find = [&](const std::string& name) { return find_clip(parts, name); };
  chosen.indices = {std::max(find(chosen.idle), 0),
                    find(chosen.left),
                    find(chosen.right),
                    find(chosen.up),
                    find(chosen.down),
                    find(chosen.fire),
                    find(chosen.hit),
                    find(chosen.die)};
}

}  // namespace kasuri
