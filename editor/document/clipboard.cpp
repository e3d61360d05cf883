#include "editor/document/clipboard.hpp"

#include <algorithm>
#include <set>

#include "editor/document/arrange.hpp"
#include "editor/document/libraries/sharing.hpp"
#include "editor/document/logic_names.hpp"
#include "editor/document/types.hpp"
#include "shared/format/level_file.hpp"
#include "shared/level/walk.hpp"

namespace kasuri {
namespace {

/// The types that objects name, the bullets that those fire, and so on, in the level's order.
Value needed_types(const Value& all, const ObjectList& objects) {
  std::set<std::string> names;
  Level pending{Value::record(), objects};
  for (const Object& object : objects) {
    names.insert(object.type);
  }

  std::vector<Member> types;
  std::size_t known = 0;
  do {
    known = names.size();
    types.clear();
    for (const Member& type : all.members()) {
      if (names.contains(type.key)) types.push_back(type);
    }

    pending.root = pending.root.with("types", Value::record(types));
    for_each_reference(pending, FieldKind::type, [&](const Reference& r) { names.insert(r.name); });
    pending.objects = {};
  } while (names.size() != known);

  return Value::record(std::move(types));
}

/// A ship whose bullet gets a new name differs by that, and so gets one too.
Level with_differing_types_renamed(Level clip, const Level& level) {
  const auto differs = [&](const Member& type) {
    const Value* own = level.root["types"].find(type.key);
    return own != nullptr && !is_written_alike("types", *own, type.value);
  };
  while (true) {
    const Value types = clip.root["types"];
    const auto type = std::ranges::find_if(types.members(), differs);
    if (type == types.members().end()) return clip;

    Level both = level;
    for (const Member& pasted : types.members()) {
      both = with_value(both, Place() / "types" / pasted.key, pasted.value);
    }
    clip =
        with_renamed(clip, FieldKind::type, type->key, free_name(both, FieldKind::type, type->key));
  }
}

}  // namespace

std::string clipboard_text(const Document& document) {
  const Level& level = document.level();
  const Selection& selection = document.selection();
  const ObjectList objects = level.objects.picked({selection.begin(), selection.end()});

  // The folder lets paths be rewritten for a level that is somewhere else.
  const Level clip{Value::record({{"format", level_format},
                                  {"rules", level_rules},
                                  {"field", level.root["field"]},
                                  {"meta", Value::record({{"folder", document.folder()}})},
                                  {"types", needed_types(level.root["types"], objects)}}),
                   objects};
  return write_level(with_counters_for(clip, clip, level.root["counters"]));
}

Result<Paste> pasted(const Document& document, std::string text, std::optional<Vec2> around,
                     DifferingType differing) {
  const Result<LevelFile> file = parse_own_level(std::move(text), "clipboard");
  if (!file || file->level.objects.empty()) {
    return failure("nothing-to-paste", "", "The clipboard holds no objects.");
  }

  Level clip = file->level;
  const std::string& folder = file->level.root["meta"]["folder"].text();
  if (!folder.empty() && folder != document.folder()) {
    clip = moved_to_folder(clip, folder, document.folder());
  }

  Paste paste;
  Level level = document.level();
  if (differing == DifferingType::copied) clip = with_differing_types_renamed(clip, level);

  const Value types = needed_types(clip.root["types"], clip.objects);
  Value added = Value::record();
  for (const Member& type : types.members()) {
    const Value* own = level.root["types"].find(type.key);
    if (own == nullptr) {
      level = with_value(level, Place() / "types" / type.key, type.value);
      added = added.with(type.key, type.value);
      paste.new_types.push_back(type.key);
    } else if (!is_written_alike("types", *own, type.value)) {
      if (differing == DifferingType::taken) {
        level = with_value(level, Place() / "types" / type.key, type.value);
        added = added.with(type.key, type.value);
      }
      paste.differing_types.push_back(type.key);
    }
  }

  level = with_counters_for(level, {Value::record({{"types", added}}), clip.objects},
                            clip.root["counters"]);

  std::vector<Object> objects(clip.objects.begin(), clip.objects.end());
  if (around) {
    Rect extent{objects.front().at, objects.front().at};
    for (const Object& object : objects) {
      extent = extent.united({object.at, object.at});
    }

    const Vec2 by = *around - extent.center();
    for (Object& object : objects) {
      object.at = tidy_position(object.at + Vec2{std::round(by.x), std::round(by.y)});
    }
  }

  paste.edit = with_objects(level, std::move(objects));
  return paste;
}

}  // namespace kasuri
