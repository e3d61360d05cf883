#include "editor/document/hitbox_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "editor/document/hitbox_edits.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {
namespace {

using Cels = std::vector<Cel>;

/// With an item set, added or, for null, removed. A full list takes no more.
Value with_listed(const Value& list, std::optional<std::size_t> index, const Value& hitbox) {
  const std::size_t count = list.items().size();
  if (index && *index < count) {
    return hitbox.is_null() ? list.without_item(*index) : list.with_item(*index, hitbox);
  }
  const bool adds = !hitbox.is_null() && std::cmp_less(count, limits::hitboxes);
  return adds ? list.with_item(count, hitbox) : list;
}

std::optional<std::size_t> hitbox_named(const Value& list, const std::string& name) {
  for (std::size_t i = 0; i < list.items().size() && !name.empty(); ++i) {
    if (list.item(i)["name"].text() == name) return i;
  }
  return std::nullopt;
}

/// Carries the edit of a list on through the cels from `first`, as far as the hitbox's next key.
void carry(Cels& cels, std::size_t first, const Value& list, std::size_t index,
           const Value& hitbox) {
  const bool adds = index >= list.items().size();
  for (std::size_t i = first; i < cels.size(); ++i) {
    Value& later = cels[i].hitboxes;
    if (adds) {
      if (hitbox_named(later, hitbox["name"].text())) return;
      later = with_listed(later, std::nullopt, hitbox);
      continue;
    }

    const std::optional<std::size_t> same = counterpart(list, index, later);
    if (cels[i].pinned || !same || later.item(*same) != list.item(index)) return;
    later = with_listed(later, same, hitbox);
  }
}

void key_cel(Cels& cels, std::size_t frame, std::size_t index, const Value& hitbox) {
  const Value list = cels[frame].hitboxes;
  cels[frame].hitboxes = with_listed(list, index, hitbox);
  if (cels[frame].hitboxes != list) carry(cels, frame + 1, list, index, hitbox);
}

/// A type with no `size` takes it from its hitboxes, and its picture must not change with them.
Value with_own_hitboxes(const Value& type, const Value& hitboxes) {
  if (hitboxes == own_hitboxes(type)) return type;

  const Value sized = type.has("size") ? type : type.with("size", parts_of(type).size);
  return sized.with("hitboxes", hitboxes);
}

/// Changes the type's own hitboxes, and the cels of each clip to go with them.
template <class Change>
Value with_all_clips(const Value& type, const Value& own, const Change& change) {
  Value result = with_own_hitboxes(type, own);
  for (int clip = 0; clip < std::ssize(type["clips"].members()); ++clip) {
    Cels cels = cels_of(type, clip);
    change(cels);
    result = with_cels(result, clip, cels);
  }
  return result;
}

/// A plain sheet needs no clip while all its frames have the same hitboxes.
Value with_keyed_cels(const Value& type, int clip, const Cels& cels) {
  const bool alike = std::ranges::all_of(
      cels, [&](const Cel& cel) { return !cel.pinned && cel.hitboxes == cels.front().hitboxes; });
  if (plays_sheet(type) && alike) return with_own_hitboxes(type, cels.front().hitboxes);
  return with_cels(with_sheet_as_clip(type), clip, cels);
}

/// None where the edit is of the type's own hitboxes.
Cels cels_to_key(const Value& type, FrameId id) {
  Cels cels = can_key(type) ? cels_of(with_sheet_as_clip(type), id.clip) : Cels();
  if (id.frame < 0 || id.frame >= std::ssize(cels)) cels.clear();
  return cels;
}

}  // namespace

Value hitboxes_shown(const Value& type, FrameId id) {
  const Value& frames = frames_of(type, id.clip);
  for (int frame = id.frame; frame >= 0; --frame) {
    const Value& keyed = frames.item(static_cast<std::size_t>(frame))["hitboxes"];
    if (keyed.is_list()) return keyed;
  }
  return own_hitboxes(type);
}

std::optional<std::size_t> counterpart(const Value& list, std::size_t index, const Value& other) {
  if (index >= list.items().size()) return std::nullopt;

  const Value& hitbox = list.item(index);
  if (other.item(index) == hitbox) return index;

  const auto others = other.items();
  const auto equal = std::ranges::find(others, hitbox);
  if (equal != others.end()) return static_cast<std::size_t>(equal - others.begin());

  // One that is held as it was is spoken for, so only those that differ are counted.
  const auto is_rival = [&](const Value& one, std::span<const Value> across) {
    return one["name"].text() == hitbox["name"].text() && std::ranges::count(across, one) == 0;
  };
  auto before = std::ranges::count_if(list.items().first(index),
                                      [&](const Value& one) { return is_rival(one, others); });
  for (std::size_t i = 0; i < others.size(); ++i) {
    if (is_rival(others[i], list.items()) && before-- == 0) return i;
  }
  return std::nullopt;
}

bool can_key(const Value& type) {
  return !type["clips"].members().empty() ||
         (plays_sheet(type) && !type["sprite"]["by_health"].flag());
}

Value with_hitbox_keyed(const Value& type, FrameId id, std::size_t index, const Value& hitbox) {
  Cels cels = cels_to_key(type, id);
  if (!cels.empty()) {
    key_cel(cels, static_cast<std::size_t>(id.frame), index, hitbox);
    return with_keyed_cels(type, id.clip, cels);
  }

  const Value own = own_hitboxes(type);
  const Value changed = with_listed(own, index, hitbox);
  if (changed == own) return type;
  return with_all_clips(type, changed, [&](Cels& clip) { carry(clip, 0, own, index, hitbox); });
}

Value with_hitbox_changed_throughout(const Value& type, FrameId id, std::size_t index,
                                     const std::function<Value(const Value&)>& change) {
  const Value list = hitboxes_shown(type, id);
  const auto changed = [&](const Value& other) {
    const std::optional<std::size_t> same = counterpart(list, index, other);
    return same ? with_listed(other, same, change(other.item(*same))) : other;
  };
  return with_all_clips(type, changed(own_hitboxes(type)), [&](Cels& cels) {
    for (Cel& cel : cels) {
      cel.hitboxes = changed(cel.hitboxes);
    }
  });
}

Value with_hitbox_on_frames(const Value& type, const Value& list, std::size_t index, FrameId first,
                            int last, const std::function<Value(int, const Value&)>& make) {
  Cels cels = cels_to_key(type, {first.clip, 0});
  if (cels.empty()) return type;

  for (int frame = std::max(first.frame, 0); frame <= last && frame < std::ssize(cels); ++frame) {
    Value& other = cels[static_cast<std::size_t>(frame)].hitboxes;
    const std::optional<std::size_t> same = counterpart(list, index, other);
    other = with_listed(other, same, make(frame, same ? other.item(*same) : Value()));
  }
  return with_keyed_cels(type, first.clip, cels);
}

Value with_hitbox_copied(const Value& type, FrameId id, std::size_t index, int first, int last) {
  const Value list = hitboxes_shown(type, id);
  if (index >= list.items().size()) return type;
  return with_hitbox_on_frames(type, list, index, {id.clip, first}, last,
                               [&](int, const Value&) { return list.item(index); });
}

tl::expected<Value, std::string> with_hitbox_interpolated(const Value& type, FrameId id,
                                                          std::size_t index) {
  const Cels cels = cels_to_key(type, id);
  const Value list = hitboxes_shown(type, id);
  std::vector<Value> track;
  std::vector<double> starts{0};
  std::vector<int> keys;
  for (const Cel& cel : cels) {
    const std::optional<std::size_t> same = counterpart(list, index, cel.hitboxes);
    const Value hitbox = same ? cel.hitboxes.item(*same) : Value();
    if (track.empty() || cel.pinned || hitbox != track.back()) {
      keys.push_back(static_cast<int>(track.size()));
    }
    track.push_back(hitbox);
    starts.push_back(starts.back() + std::max(cel.frame["ticks"].number(Frame().ticks), 1.0));
  }
  const auto on = [](const auto& values, int frame) {
    return values[static_cast<std::size_t>(frame)];
  };

  // On a key that has just been made, the frames that lead up to it are the ones meant.
  const auto has_gap = [&](auto later) {
    return later != keys.begin() && later != keys.end() && *later - *(later - 1) > 1 &&
           !on(track, *later).is_null() && !on(track, *(later - 1)).is_null();
  };
  auto later = std::ranges::lower_bound(keys, id.frame);
  if (!has_gap(later)) later = std::ranges::upper_bound(keys, id.frame);
  if (!has_gap(later)) {
    return tl::unexpected(
        std::string("Interpolating needs two keys of this hitbox, with frames between them"));
  }

  const int from = *(later - 1);
  const int to = *later;
  if (to_hitbox(on(track, from)).kind() != to_hitbox(on(track, to)).kind()) {
    return tl::unexpected(
        fmt::format("Frames {} and {} have different kinds of shape, so nothing lies between them",
                    from + 1, to + 1));
  }

  // Where a polygon would cross itself on the way, the one before it holds.
  Value held = on(track, from);
  return with_hitbox_on_frames(
      type, list, index, {id.clip, from + 1}, to - 1, [&](int frame, const Value&) {
        const double share =
            (on(starts, frame) - on(starts, from)) / (on(starts, to) - on(starts, from));
        held = hitbox_between(on(track, from), on(track, to), share).value_or(held);
        return held;
      });
}

Value with_key(const Value& type, FrameId id) {
  Cels cels = cels_to_key(type, id);
  if (cels.empty()) return type;

  cels[static_cast<std::size_t>(id.frame)].pinned = true;
  return with_keyed_cels(type, id.clip, cels);
}

Value without_key(const Value& type, FrameId id) {
  Cels cels = cels_to_key(type, id);
  if (cels.empty()) return type;

  const auto frame = static_cast<std::size_t>(id.frame);
  const Value keyed = cels[frame].hitboxes;
  const Value held = frame == 0 ? own_hitboxes(type) : cels[frame - 1].hitboxes;
  for (std::size_t i = keyed.items().size(); i-- > 0;) {
    const std::optional<std::size_t> same = counterpart(keyed, i, held);
    key_cel(cels, frame, i, same ? held.item(*same) : Value());
  }
  for (std::size_t i = 0; i < held.items().size(); ++i) {
    if (!counterpart(held, i, keyed)) key_cel(cels, frame, limits::hitboxes, held.item(i));
  }

  // The hitboxes that have come back are last, and the frames that hold them must not differ in
  // their order alone.
  const Value mended = cels[frame].hitboxes;
  cels[frame].pinned = false;
  for (std::size_t i = frame; i < cels.size() && cels[i].hitboxes == mended; ++i) {
    cels[i].hitboxes = held;
  }
  return with_keyed_cels(type, id.clip, cels);
}

Value hitbox_copy(const Value& list, const Value& hitbox) {
  const std::string& wanted = hitbox["name"].text();
  std::string name = wanted;
  for (int number = 2; hitbox_named(list, name); ++number) {
    name = fmt::format("{}_{}", wanted, number);
  }
  return name == wanted ? hitbox : hitbox.with("name", name);
}

}  // namespace kasuri
