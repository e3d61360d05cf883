#include "editor/document/libraries/sharing.hpp"

#include <algorithm>
#include <set>

#include "editor/document/libraries/following.hpp"
#include "editor/document/logic_names.hpp"
#include "shared/format/paths.hpp"
#include "shared/level/walk.hpp"

namespace kasuri {
namespace {

/// The libraries that a level asks for.
Value uses_in_effect(const Level& level) {
  return format_of(level) < 2 ? Value() : level.root["uses"];
}

bool is_in_a_library(const SplitLevel& split, const Place& entry) {
  return std::ranges::any_of(split.libraries, [&](const UsedLibrary& library) {
    return find_at(library.root, entry) != nullptr;
  });
}

/// `entry` is a place in the level's own file.
void move_entry(SplitLevel& split, std::size_t library, const Place& entry,
                std::vector<Place>& needs) {
  const Value* own = find_at(split.own.root, entry);
  if (own == nullptr) return;

  const Value value = *own;
  const std::string& key = entry.steps[0].key;
  Value& root = split.libraries[library].root;

  // What the library has there in a wrong form is for its author to mend.
  if (root.has(key) && root[key].kind() != split.own.root[key].kind()) return;

  Value alone = Value::list({value});
  if (is_shared_list(key)) {
    root = root.with(key, root[key].with_item(root[key].items().size(), value));
  } else {
    root = root.with(key, root[key].with(entry.steps[1].key, value));
    alone = Value::record({{entry.steps[1].key, value}});
  }
  split.own.root = without_entry(split.own.root, entry);

  for (Place& need : entries_named_by({Value::record({{key, alone}})}, split.own.root)) {
    needs.push_back(std::move(need));
  }
}

/// What only the level has of these entries, and of all that they name in turn.
void move_needs(SplitLevel& split, std::size_t library, std::vector<Place> needs) {
  for (std::size_t i = 0; i < needs.size(); ++i) {
    const Place need = needs[i];
    if (!is_in_a_library(split, need)) move_entry(split, library, need, needs);
  }
}

/// A pair that a library's row has with the same effect would take effect twice.
Value without_repeated_pairs(const Value& own, const std::vector<UsedLibrary>& libraries) {
  std::vector<Value> kept;
  for (const Value& row : own["collisions"].items()) {
    std::vector<Value> hits(row["hits"].items().begin(), row["hits"].items().end());
    for (const UsedLibrary& library : libraries) {
      for (const Value& shared : library.root["collisions"].items()) {
        if (shared["who"] != row["who"] || shared["effect"] != row["effect"]) continue;
        std::erase_if(hits, [&](const Value& hit) {
          return std::ranges::count(shared["hits"].items(), hit) > 0;
        });
      }
    }
    if (hits.size() == row["hits"].items().size()) {
      kept.push_back(row);
    } else if (!hits.empty()) {
      kept.push_back(row.with("hits", Value::list(std::move(hits))));
    }
  }
  if (!own["collisions"].is_list()) return own;
  return kept.empty() ? own.without("collisions") : own.with("collisions", Value::list(kept));
}

}  // namespace

std::vector<Place> entries_named_by(const Level& user, const Value& among) {
  std::set<std::string> types;
  for_each_reference(user, FieldKind::type, [&](const Reference& use) { types.insert(use.name); });

  std::vector<Place> entries;
  for (const Member& type : among["types"].members()) {
    if (types.contains(type.key)) entries.push_back(Place() / "types" / type.key);
  }
  for (const Member& counter : among["counters"].members()) {
    if (counter_mentions(user, counter.key).empty()) continue;
    entries.push_back(Place() / "counters" / counter.key);
  }
  return entries;
}

bool is_written_alike(std::string_view key, const Value& a, const Value& b) {
  const Field* field = &level_record().find(key)->item.front();
  return a == b || json_line(a, field) == json_line(b, field);
}

Level with_edit_shared(const Level& before, Level after, const std::string& folder) {
  const bool same_uses = uses_in_effect(after) == uses_in_effect(before);
  if (after.borrowed.is_null() && !uses_in_effect(after).items().empty())
    after.borrowed = before.borrowed;
  if (same_uses && (after.borrowed.is_null() || after.root.identity() == before.root.identity())) {
    return after;
  }

  SplitLevel split = split_level(after);
  const std::vector<UsedLibrary> earlier = libraries_of(after);
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    if (split.libraries[i].root == earlier[i].root) continue;

    // A library may well name what each level defines for itself.
    const std::vector<Place> old = entries_named_by({earlier[i].root}, split.own.root);
    std::vector<Place> needs = entries_named_by({split.libraries[i].root}, split.own.root);
    std::erase_if(needs, [&](const Place& need) { return std::ranges::count(old, need) > 0; });
    move_needs(split, i, std::move(needs));
  }
  if (same_uses) return joined_level(split);

  SplitLevel linked = split_level(with_libraries({split.own}, folder).level);
  for (UsedLibrary& library : linked.libraries) {
    const auto had = std::ranges::find(split.libraries, library.path, &UsedLibrary::path);
    if (had != split.libraries.end()) library.root = had->root;
  }
  return joined_level(linked);
}

Level with_entry_shared(const Level& level, const Place& entry, std::size_t library) {
  const Origin origin = origin_of(level, entry);
  if (origin.library) return level;

  SplitLevel split = split_level(level);
  std::vector<Place> needs;
  move_entry(split, library, origin.place, needs);
  move_needs(split, library, std::move(needs));
  return joined_level(split);
}

Level with_all_shared(const Level& level, std::size_t library) {
  SplitLevel split = split_level(level);
  const Value own = split.own.root;
  std::vector<Place> needs;
  for (const char* key : {"categories", "types", "counters"}) {
    for (const Member& member : own[key].members()) {
      move_entry(split, library, Place() / key / member.key, needs);
    }
  }
  for (std::size_t left = own["collisions"].items().size(); left > 0; --left) {
    move_entry(split, library, Place() / "collisions" / 0, needs);
  }
  return joined_level(split);
}

Level with_entry_local(const Level& level, const Place& entry) {
  const Origin origin = origin_of(level, entry);
  const std::optional<Value> value = value_at(level, entry);
  if (!origin.library || !value) return level;

  SplitLevel split = split_level(level);
  Value& own = split.own.root;
  const std::string& key = entry.steps[0].key;
  if (is_shared_list(key)) {
    std::vector<Value> items{*value};
    items.insert(items.end(), own[key].items().begin(), own[key].items().end());
    own = own.with(key, Value::list(std::move(items)));

    Value& root = split.libraries[*origin.library].root;
    root = without_entry(root, origin.place);
  } else {
    own = own.with(key, own[key].with(entry.steps[1].key, *value));
  }
  return joined_level(split);
}

Value without_entry(const Value& root, const Place& entry) {
  const Value rest = without_at(root, entry);
  const Value& left = rest[entry.steps[0].key];
  return left.items().empty() && left.members().empty() ? rest.without(entry.steps[0].key) : rest;
}

Level without_local_copy(const Level& level, const Place& entry) {
  SplitLevel split = split_level(level);
  split.own.root = without_entry(split.own.root, entry);
  return joined_level(split);
}

Level with_library_used(const Level& level, const std::string& folder, const std::string& path,
                        const LibraryReader& read) {
  const Value& uses = level.root["uses"];
  const Level asking = with_value(level, Place() / "uses",
                                  uses.with_item(uses.items().size(), relative_path(path, folder)));
  SplitLevel split = split_level(with_libraries({asking}, folder, read).level);

  const std::vector<UsedLibrary> earlier = libraries_of(level);
  std::vector<UsedLibrary> added = split.libraries;
  std::erase_if(added, [&](const UsedLibrary& library) {
    return std::ranges::count(earlier, library.path, &UsedLibrary::path) > 0;
  });
  if (added.empty()) return level;

  for (const UsedLibrary& library : added) {
    split.own.root = without_entries_of(split.own.root, library.root);
  }
  split.own.root = without_repeated_pairs(split.own.root, added);
  return joined_level(split);
}

Level without_library(const Level& level, const std::string& folder, std::size_t use,
                      const LibraryReader& read) {
  Level own = own_level(level);
  own.root = without_entry(own.root, Place() / "uses" / use);
  const Level rest = with_libraries({own}, folder, read).level;

  // What is lost goes before the level's own, as it stood.
  SplitLevel copies{own, libraries_of(level)};
  const std::vector<UsedLibrary> left = libraries_of(rest);
  std::erase_if(copies.libraries, [&](const UsedLibrary& library) {
    return std::ranges::count(left, library.path, &UsedLibrary::path) > 0;
  });
  own.root = joined_level(copies).root;
  for (const char* key : {"categories", "types", "counters"}) {
    for (const Member& member : rest.root[key].members()) {
      const Place entry = Place() / key / member.key;
      if (!origin_of(rest, entry).library || member.value != level.root[key][member.key]) continue;
      own.root = without_entry(own.root, entry);
    }
  }
  return with_libraries({own}, folder, read).level;
}

}  // namespace kasuri
