#include "editor/document/hitbox_tuning.hpp"

#include <algorithm>

#include "editor/document/hitbox_edits.hpp"
#include "editor/document/part_edits.hpp"

namespace kasuri {
namespace {

bool crosses_itself(const Value& hitbox) {
  return hitbox.has("polygon") && !is_simple_polygon(corners_of(hitbox));
}

/// One that crosses itself already may take several edits to mend.
Value retuned_hitbox(const Value& hitbox, const Place& within, const Retune& retune) {
  const Value changed = retuned(hitbox, within, retune);
  return crosses_itself(changed) && !crosses_itself(hitbox) ? hitbox : changed;
}

}  // namespace

Value with_hitbox_retuned(const Value& type, FrameId id, std::size_t index, const Place& within,
                          const Retune& retune) {
  const Value hitbox = hitboxes_shown(type, id).item(index);
  if (hitbox.is_null()) return type;

  const auto change = [&](const Value& old) { return retuned_hitbox(old, within, retune); };
  const std::string key = within.empty() ? "" : within.steps.front().key;
  if (key == "name" || key == "category" || key == "upright") {
    return with_hitbox_changed_throughout(type, id, index, change);
  }
  return with_hitbox_keyed(type, id, index, change(hitbox));
}

Level with_tuned_and_held(const Level& level, const Subject& subject, const Place& within,
                          const Retune& retune) {
  const std::vector<Place::Step>& steps = within.steps;
  const auto item = std::ranges::adjacent_find(steps, [](const auto& list, const auto& next) {
    return list.key == "hitboxes" && next.index.has_value();
  });
  if (item == steps.end()) return with_tuned(level, subject, within, retune);

  const Place hitbox{{steps.begin(), item + 2}};
  const Place rest = within.after(hitbox.steps.size());
  const Value record = record_of(level, subject);
  const bool is_keyed = steps.front().key == "clips";
  if (record["clips"].members().empty() || steps.front().key == "phases") {
    return with_tuned(level, subject, hitbox,
                      Retune([&](const Value& old) { return retuned_hitbox(old, rest, retune); }));
  }

  // Each of the subject may have its own hitboxes or its own clips, so both are tuned in turn.
  const auto tuned = [&](const Level& from, const char* key) {
    return with_tuned(from, subject, Place() / key, Retune([&](const Value& old) {
                        if (old.is_null()) return old;

                        const Value type = record.with(key, old);
                        FrameId id;
                        if (is_keyed) {
                          const auto clips = type["clips"].members();
                          const auto clip = std::ranges::find(clips, steps[1].key, &Member::key);
                          if (clip == clips.end()) return old;
                          id = {static_cast<int>(clip - clips.begin()),
                                static_cast<int>(steps[3].index.value_or(0))};
                        }
                        const std::size_t index = hitbox.steps.back().index.value_or(0);
                        const Value changed = with_hitbox_retuned(type, id, index, rest, retune);
                        return changed[key] == type[key] ? old : changed[key];
                      }));
  };
  return tuned(tuned(level, "clips"), "hitboxes");
}

}  // namespace kasuri
