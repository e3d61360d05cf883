#include "editor/exchange/art/merging.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <map>
#include <set>
#include <utility>

#include "editor/exchange/art/clips.hpp"
#include "editor/exchange/art/gallery.hpp"
#include "editor/exchange/art/hitbox_merging.hpp"

#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

// A merge of three: the type as it is, the art that it was made from, and the art as it is.

namespace kasuri::sprites {
namespace {

/// Whether a frame shows part of the sprite's own sheet.
bool is_from_sheet(const Value& frame) {
  return frame.has("region") && !frame.has("image");
}

bool have_same_frames(const Value& a, const Value& b) {
  return std::ranges::equal(a["frames"].items(), b["frames"].items(), [](auto& x, auto& y) {
    return is_from_sheet(x) && is_from_sheet(y) && x["region"] == y["region"];
  });
}

/// A frame of the merged clip, before it is known whether it needs to be a key.
struct MergedFrame {
  Value frame;
  Value hitboxes;
  bool stays_key = false;
};

/// A clip of the old art, and what has become of it in the file.
struct Lineage {
  std::string successor;  ///< Empty if its tag is gone.
  std::vector<std::optional<std::size_t>> matches;
};

/// One of the old sheet's pictures, and what has become of it in the file.
struct Descendant {
  Value imported_hitboxes;
  Value region;
  Value hitboxes;
};

class ArtMerger {
 public:
  ArtMerger(const Value& type, const Edition& old, const Edition& fresh, ImportNotes& notes)
      : type_(type),
        old_(old.art),
        fresh_(fresh.art),
        old_looks_(old.art, old.sheet),
        fresh_looks_(fresh.art, fresh.sheet),
        notes_(notes) {}

  Value merge();
  const std::string& new_name_of(const std::string& clip) { return name_of_own_[clip]; }

 private:
  Value follow_canvas();
  void trace_clips();
  void trace_frames(const Value& old_clip, Lineage& lineage);
  std::string origin_of(const Member& clip);
  void merge_clip(const Member& clip);
  void add_new_clip(const Member& fresh);

  std::vector<TunedList> lists_of(const Value& clip, const Value& old_clip) const;
  const TunedList* tuned_list_for(const Look& look) const;
  bool is_carried_on(const Value& clip, const Value& old_clip) const;

  Value followed(const Value& clip, const Value& old_clip, const Lineage& lineage) const;
  Value repointed(const Member& clip);
  Value with_frames(const Value& clip, const std::vector<MergedFrame>& frames) const;
  std::string free_clip_name(const std::string& wanted, const std::string& own) const;
  Value merged_clip_for() const;

  const Value& type_;
  const Value& old_;
  const Value& fresh_;
  Gallery old_looks_;
  Gallery fresh_looks_;
  ImportNotes& notes_;

  Vec2 shift_;  ///< Of the art from the object's centre, where the canvas has changed.
  Value own_;   ///< The type's own hitboxes, merged.
  std::map<std::string, Lineage> lineages_;
  std::map<RegionKey, Descendant> descendants_;
  std::set<std::string> successors_;
  std::set<std::string> origins_;
  std::vector<std::pair<const Look*, TunedList>> tuned_;

  std::vector<Member> clips_;
  std::map<std::string, std::string> name_of_own_;    ///< In the merged type, by that in the type.
  std::map<std::string, std::string> name_of_fresh_;  ///< The same, by that in the file.
};

/// Gives the type's size, at the scale that the designer chose.
Value ArtMerger::follow_canvas() {
  const Vec2 canvas = fresh_["size"].pair().value_or(Vec2{1, 1});
  const Vec2 old_canvas = old_["size"].pair().value_or(canvas);
  const Vec2 size = type_["size"].pair().value_or(old_canvas);
  if (canvas == old_canvas || old_canvas.x < 1 || old_canvas.y < 1) return size;

  const Vec2 scale{size.x / old_canvas.x, size.y / old_canvas.y};
  if (const std::optional<Vec2> shift = common_shift(old_looks_.all(), fresh_looks_.all())) {
    old_looks_.move_by(*shift);
    shift_ = scaled(*shift, scale);
  } else {
    notes_.add("the canvas has another size and all frames differ, so look at tuned hitboxes");
  }
  return scaled(canvas, scale);
}

void ArtMerger::trace_frames(const Value& old_clip, Lineage& lineage) {
  const Value& fresh_clip = fresh_["clips"][lineage.successor];
  lineage.matches = match_frames(old_looks_.of_clip(old_clip), fresh_looks_.of_clip(fresh_clip));

  const std::vector<Value> before = hitboxes_by_frame(old_clip, old_["hitboxes"]);
  const std::vector<Value> after = hitboxes_by_frame(fresh_clip, fresh_["hitboxes"]);
  for (std::size_t j = 0; j < after.size(); ++j) {
    if (const std::optional<std::size_t> i = lineage.matches[j]) {
      descendants_.try_emplace(
          key_of_region(old_clip["frames"].item(*i)),
          Descendant{before[*i], fresh_clip["frames"].item(j)["region"], after[j]});
    }
  }
}

/// A tag is the one of its name or, if that is gone, a new one that has most of its pictures.
void ArtMerger::trace_clips() {
  for (const Member& old_clip : old_["clips"].members()) {
    Lineage& lineage = lineages_[old_clip.key];
    const Looks looks = old_looks_.of_clip(old_clip.value);
    if (fresh_["clips"].has(old_clip.key)) lineage.successor = old_clip.key;

    for (const Member& candidate : fresh_["clips"].members()) {
      if (!lineage.successor.empty()) break;
      if (old_["clips"].has(candidate.key) || successors_.contains(candidate.key)) continue;

      const Looks others = fresh_looks_.of_clip(candidate.value);
      const auto shared = std::ranges::count_if(looks, [&](const Look* look) {
        return std::ranges::any_of(others,
                                   [&](const Look* other) { return look->is_same_as(*other); });
      });
      const bool only =
          old_["clips"].members().size() == 1 && fresh_["clips"].members().size() == 1;
      if (only || 2 * shared > std::ssize(looks)) lineage.successor = candidate.key;
    }
    if (lineage.successor.empty()) continue;

    successors_.insert(lineage.successor);
    trace_frames(old_clip.value, lineage);
  }
}

/// The clip of the old art that one of the type's was made from, even if it has been renamed.
std::string ArtMerger::origin_of(const Member& clip) {
  if (old_["clips"].has(clip.key)) return clip.key;

  for (const Member& old_clip : old_["clips"].members()) {
    if (!type_["clips"].has(old_clip.key) && have_same_frames(clip.value, old_clip.value) &&
        origins_.insert(old_clip.key).second) {
      return old_clip.key;
    }
  }
  return {};
}

std::vector<TunedList> ArtMerger::lists_of(const Value& clip, const Value& old_clip) const {
  const std::vector<Value> now = hitboxes_by_frame(clip, type_["hitboxes"]);
  const std::vector<Value> imported = hitboxes_by_frame(old_clip, old_["hitboxes"]);

  std::vector<TunedList> lists;
  lists.reserve(now.size());
  for (std::size_t i = 0; i < now.size(); ++i) {
    lists.push_back({now[i], imported[i]});
  }
  return lists;
}

const TunedList* ArtMerger::tuned_list_for(const Look& look) const {
  const auto found =
      std::ranges::find_if(tuned_, [&](auto& entry) { return entry.first->is_same_as(look); });
  return found == tuned_.end() ? nullptr : &found->second;
}

/// Whether each frame that was tuned in a clip is in a tag that is new, and so hands its tuning on.
bool ArtMerger::is_carried_on(const Value& clip, const Value& old_clip) const {
  Looks heirs;
  for (const Member& fresh : fresh_["clips"].members()) {
    const Looks looks = fresh_looks_.of_clip(fresh.value);
    if (!successors_.contains(fresh.key)) heirs.insert(heirs.end(), looks.begin(), looks.end());
  }

  const std::vector<TunedList> lists = lists_of(clip, old_clip);
  for (std::size_t i = 0; i < lists.size(); ++i) {
    const Look& look = old_looks_.of(old_clip["frames"].item(i));
    const bool tuned_here = lists[i].is_tuned() && lists[i].now != type_["hitboxes"];
    const auto is_heir = [&](const Look* heir) { return heir->is_same_as(look); };
    if (tuned_here && std::ranges::none_of(heirs, is_heir)) return false;
  }
  return true;
}

Value ArtMerger::with_frames(const Value& clip, const std::vector<MergedFrame>& frames) const {
  std::vector<Value> keyed;
  const Value* holding = &own_;
  for (const MergedFrame& merged : frames) {
    const bool is_key = merged.stays_key || merged.hitboxes != *holding;
    const Value hitboxes = merged.hitboxes.is_list() ? merged.hitboxes : Value::list();
    keyed.push_back(is_key ? merged.frame.with("hitboxes", hitboxes)
                           : merged.frame.without("hitboxes"));
    holding = &merged.hitboxes;
  }
  return clip.with("frames", Value::list(std::move(keyed)));
}

/// A clip whose frames are the file's, with the frames that the file has for it.
Value ArtMerger::followed(const Value& clip, const Value& old_clip, const Lineage& lineage) const {
  const Value& fresh_clip = fresh_["clips"][lineage.successor];
  const std::vector<TunedList> lists = lists_of(clip, old_clip);
  const std::vector<Value> fresh_lists = hitboxes_by_frame(fresh_clip, fresh_["hitboxes"]);

  // A new frame has the tuning of the one before it, as if that were a key that holds.
  const auto first =
      std::ranges::find_if(lineage.matches, [](auto& match) { return match.has_value(); });
  TunedList holding = first == lineage.matches.end()
                          ? TunedList{type_["hitboxes"], old_["hitboxes"]}
                          : lists[**first];

  std::vector<MergedFrame> frames;
  for (std::size_t j = 0; j < fresh_lists.size(); ++j) {
    const Value& fresh = fresh_clip["frames"].item(j);
    MergedFrame merged{fresh.without("ms")};

    if (const std::optional<std::size_t> i = lineage.matches[j]) {
      const Value& frame = clip["frames"].item(*i);
      const Value& imported = old_clip["frames"].item(*i);
      merged.frame = frame.with("region", fresh["region"]);
      if (frame["ticks"] == imported["ticks"] || fresh["ms"] != imported["ms"]) {
        merged.frame = merged.frame.with("ticks", fresh["ticks"]);
      }
      merged.stays_key = frame.has("hitboxes") && frame["hitboxes"] != imported["hitboxes"];
      holding = lists[*i];
    } else if (const TunedList* elsewhere = tuned_list_for(fresh_looks_.of(fresh))) {
      holding = *elsewhere;
    }

    merged.hitboxes = merged_hitboxes(holding, fresh_lists[j], shift_);
    frames.push_back(std::move(merged));
  }

  Value result = with_frames(clip, frames);
  if (clip["loop"].flag(true) != old_clip["loop"].flag(true)) return result;
  return fresh_clip.has("loop") ? result.with("loop", fresh_clip["loop"]) : result.without("loop");
}

/// A clip whose order of frames is the designer's, with each picture where the new sheet has it.
Value ArtMerger::repointed(const Member& clip) {
  if (!clip.value["frames"].is_list()) return clip.value;

  const std::vector<Value> lists = hitboxes_by_frame(clip.value, type_["hitboxes"]);
  std::vector<MergedFrame> frames;
  for (std::size_t i = 0; i < lists.size(); ++i) {
    const Value& frame = clip.value["frames"].item(i);
    const auto found =
        is_from_sheet(frame) ? descendants_.find(key_of_region(frame)) : descendants_.end();
    MergedFrame merged{frame, {}, frame.has("hitboxes")};

    if (found != descendants_.end()) {
      const Descendant& descendant = found->second;
      merged.frame = frame.with("region", descendant.region);
      merged.hitboxes =
          merged_hitboxes({lists[i], descendant.imported_hitboxes}, descendant.hitboxes, shift_);
    } else {
      const bool has_own = lists[i] == type_["hitboxes"];
      merged.hitboxes = has_own ? own_ : lists[i];
      if (is_from_sheet(frame)) {
        merged.frame = frame.with("image", type_["sprite"]["image"]);
        notes_.add("a frame that no tag in the file has keeps its old picture",
                   "clip " + in_quotes(clip.key));
      }
    }
    frames.push_back(std::move(merged));
  }
  return with_frames(clip.value, frames);
}

std::string ArtMerger::free_clip_name(const std::string& wanted, const std::string& own) const {
  std::string name = wanted;
  const auto is_taken = [&] {
    return (name != own && type_["clips"].has(name)) ||
           std::ranges::count(clips_, name, &Member::key) > 0;
  };
  for (int number = 2; is_taken(); ++number) {
    name = fmt::format("{}_{}", wanted, number);
  }
  return name;
}

void ArtMerger::merge_clip(const Member& clip) {
  const std::string origin = origin_of(clip);
  const Value& old_clip = old_["clips"][origin];
  const Lineage& lineage = lineages_[origin];
  const bool follows = old_clip.is_record() && have_same_frames(clip.value, old_clip);
  const bool has_tag = !lineage.successor.empty();
  if (follows && !has_tag && is_carried_on(clip.value, old_clip)) return;

  const std::string name =
      has_tag && origin == clip.key ? free_clip_name(lineage.successor, clip.key) : clip.key;
  name_of_own_[clip.key] = name;
  if (has_tag) name_of_fresh_[lineage.successor] = name;
  clips_.push_back(
      {name, follows && has_tag ? followed(clip.value, old_clip, lineage) : repointed(clip)});
}

void ArtMerger::add_new_clip(const Member& fresh) {
  if (std::ssize(clips_) >= limits::clips) {
    notes_.add("the type has no room for a new clip", in_quotes(fresh.key));
    return;
  }

  const std::vector<Value> lists = hitboxes_by_frame(fresh.value, fresh_["hitboxes"]);
  const TunedList own{type_["hitboxes"], old_["hitboxes"]};
  std::vector<MergedFrame> frames;
  for (std::size_t j = 0; j < lists.size(); ++j) {
    const Value& frame = fresh.value["frames"].item(j);
    const TunedList* tuned = tuned_list_for(fresh_looks_.of(frame));
    frames.push_back(
        {frame.without("ms"), merged_hitboxes(tuned != nullptr ? *tuned : own, lists[j], shift_)});
  }

  const std::string name = free_clip_name(fresh.key, {});
  name_of_fresh_[fresh.key] = name;
  clips_.push_back({name, with_frames(fresh.value, frames)});
}

Value ArtMerger::merged_clip_for() const {
  const Value& choices = type_["clip_for"];
  Value merged = choices.is_record() ? choices : Value::record();

  for (const char* occasion : {"idle", "left", "right", "up", "down", "fire", "hit", "die"}) {
    const bool guessed = choices[occasion] == old_["clip_for"][occasion];
    const auto guess = name_of_fresh_.find(fresh_["clip_for"][occasion].text());
    const auto own = name_of_own_.find(choices[occasion].text());

    if (guessed && guess != name_of_fresh_.end()) {
      merged = merged.with(occasion, guess->second);
    } else {
      merged =
          own != name_of_own_.end() ? merged.with(occasion, own->second) : merged.without(occasion);
    }
  }
  return merged;
}

Value ArtMerger::merge() {
  Value merged = type_.with("size", follow_canvas());
  if (type_.has("hitboxes")) {
    own_ = merged_hitboxes({type_["hitboxes"], old_["hitboxes"]}, fresh_["hitboxes"], shift_);
    merged = merged.with("hitboxes", own_);
  }

  trace_clips();
  for (const Member& old_clip : old_["clips"].members()) {
    const Value& clip = type_["clips"][old_clip.key];
    if (!have_same_frames(clip, old_clip.value)) continue;

    const std::vector<TunedList> lists = lists_of(clip, old_clip.value);
    for (std::size_t i = 0; i < lists.size(); ++i) {
      if (lists[i].is_tuned())
        tuned_.emplace_back(&old_looks_.of(clip["frames"].item(i)), lists[i]);
    }
  }

  for (const Member& clip : type_["clips"].members()) {
    merge_clip(clip);
  }
  for (const Member& fresh : fresh_["clips"].members()) {
    if (!successors_.contains(fresh.key)) add_new_clip(fresh);
  }

  for (Member& clip : clips_) {
    if (!clip.value.has("next")) continue;
    const auto next = name_of_own_.find(clip.value["next"].text());
    clip.value = next != name_of_own_.end() ? clip.value.with("next", next->second)
                                            : clip.value.without("next");
  }

  const Value clip_for = merged_clip_for();
  merged =
      clip_for.members().empty() ? merged.without("clip_for") : merged.with("clip_for", clip_for);
  merged = clips_.empty() ? merged.without("clips") : merged.with("clips", Value::record(clips_));
  return merged.with("sprite", type_["sprite"].with("region", fresh_["region"]));
}

}  // namespace

bool can_be_merged(const Value& art) {
  std::size_t frames = 0;
  for (const Member& clip : art["clips"].members()) {
    if (std::ssize(clip.value["frames"].items()) > limits::frames) return false;
    frames += clip.value["frames"].items().size();
  }
  return std::ssize(art["clips"].members()) <= limits::clips && frames <= limits::art_values;
}

Value with_fresh_art(const Value& type, const Edition& old, const Edition& fresh,
                     ImportNotes& notes, std::map<std::string, std::string>& renames) {
  ArtMerger merger(type, old, fresh, notes);
  Value merged = merger.merge();
  for (const Member& clip : type["clips"].members()) {
    if (!merged["clips"].has(clip.key)) renames[clip.key] = merger.new_name_of(clip.key);
  }
  return merged;
}

Value presumed_art(const Value& type, const Value& fresh) {
  std::vector<Member> clips;
  for (const Member& clip : type["clips"].members()) {
    if (!fresh["clips"].has(clip.key)) continue;

    std::vector<Value> frames;
    for (const Value& frame : clip.value["frames"].items()) {
      frames.push_back(frame.without("hitboxes"));
    }
    clips.push_back({clip.key, clip.value.with("frames", Value::list(std::move(frames)))});
  }

  const Area canvas = region_of(type["sprite"]);
  const Vec2 size{static_cast<double>(canvas.width), static_cast<double>(canvas.height)};
  return fresh.with("size", size).with("clips", Value::record(std::move(clips)));
}

}  // namespace kasuri::sprites
