#include "editor/document/libraries/following.hpp"

#include <algorithm>
#include <span>

#include "editor/document/libraries/sharing.hpp"
#include "editor/document/types.hpp"

namespace kasuri {
namespace {

using Items = std::span<const Value>;

Value list_with_changes(const Value& now, const Value& from, const Value& to) {
  Items gone = from.items();
  Items come = to.items();
  std::size_t start = 0;
  for (; !gone.empty() && !come.empty() && gone.front() == come.front(); ++start) {
    gone = gone.subspan(1);
    come = come.subspan(1);
  }
  while (!gone.empty() && !come.empty() && gone.back() == come.back()) {
    gone = gone.first(gone.size() - 1);
    come = come.first(come.size() - 1);
  }

  // Records may have moved, and are looked for. The numbers of a pair keep their places.
  std::vector<Value> items(now.items().begin(), now.items().end());
  auto at = items.begin() + static_cast<std::ptrdiff_t>(std::min(start, items.size()));
  if (!gone.empty()) at = std::search(items.begin(), items.end(), gone.begin(), gone.end());
  if (gone.empty() || (at != items.end() && !gone.front().is_number())) {
    items.insert(items.erase(at, at + std::ssize(gone)), come.begin(), come.end());
  } else if (items.size() == from.items().size() && items.size() == to.items().size()) {
    for (std::size_t i = 0; i < items.size(); ++i) {
      items[i] = with_changes_between(items[i], from.item(i), to.item(i));
    }
  }
  return Value::list(std::move(items));
}

Value record_with_changes(const Value& now, const Value& from, const Value& to) {
  std::vector<Member> members;
  for (const Member& member : now.members()) {
    const Value value = with_changes_between(member.value, from[member.key], to[member.key]);
    const bool goes = from.has(member.key) && !to.has(member.key) && value.is_null();
    if (!goes) members.push_back({member.key, value});
  }
  for (std::size_t i = 0; i < to.members().size(); ++i) {
    const Member& member = to.members()[i];
    if (now.has(member.key) || from.has(member.key)) continue;
    members.insert(members.begin() + static_cast<std::ptrdiff_t>(std::min(i, members.size())),
                   member);
  }
  return Value::record(std::move(members));
}

/// A key that a library leaves out is an empty one, to which two edits can both add.
Value library_with_changes(const Value& now, const Value& from, const Value& to) {
  if (now == from || from == to) return with_changes_between(now, from, to);

  Value result = now;
  for (const std::string_view key : shared_keys) {
    const Value empty = is_shared_list(key) ? Value::list() : Value::record();
    const auto entries = [&](const Value& root) { return root.has(key) ? root[key] : empty; };
    const Value changed = with_changes_between(entries(now), entries(from), entries(to));
    if (changed == entries(now)) continue;
    result = changed == empty ? result.without(key) : result.with(key, changed);
  }
  return result;
}

/// The entries that one root has and another has not.
Value entries_beyond(const Value& root, const Value& other) {
  Value beyond = Value::record();
  for (const std::string_view key : shared_keys) {
    std::vector<Value> items;
    for (const Value& item : root[key].items()) {
      if (std::ranges::count(other[key].items(), item) == 0) items.push_back(item);
    }
    std::vector<Member> members;
    for (const Member& member : root[key].members()) {
      if (!other[key].has(member.key)) members.push_back(member);
    }
    beyond = beyond.with(key, is_shared_list(key) ? Value::list(items) : Value::record(members));
  }
  return beyond;
}

bool take_back(Value& own, const GivenEntry& entry, const Value& gone) {
  const Value& entries = own[entry.key];
  if (!is_shared_list(entry.key)) {
    if (!gone[entry.key].has(entry.name) || entries.has(entry.name)) return false;
    own = own.with(entry.key, entries.with(entry.name, entry.value));
    return true;
  }
  const auto is_it = [&](const Value& item) {
    return is_written_alike(entry.key, item, entry.value);
  };
  if (std::ranges::none_of(gone[entry.key].items(), is_it)) return false;
  own = own.with(entry.key, entries.with_item(entries.items().size(), entry.value));
  return true;
}

}  // namespace

std::optional<Renaming> renaming_between(const Value& before, const Value& after) {
  for (const FieldKind kind : {FieldKind::type, FieldKind::counter, FieldKind::category}) {
    const std::vector<std::string> old = names_of({before}, kind);
    const std::vector<std::string> now = names_of({after}, kind);
    const auto [from, to] = std::ranges::mismatch(old, now);
    if (old.size() != now.size() || from == old.end()) continue;
    if (!std::equal(from + 1, old.end(), to + 1)) continue;

    // A category also comes and goes with the one type that has it.
    const bool is_same =
        kind == FieldKind::category
            ? with_renamed({before}, kind, *from, *to).root == after
            : before["types"][*from]["category"] == after["types"][*to]["category"];
    if (is_same || kind == FieldKind::counter) return Renaming{kind, *from, *to};
  }
  return std::nullopt;
}

Level with_renaming(const Level& level, const Renaming& renaming) {
  const auto& [kind, from, to] = renaming;
  const std::vector<std::string> names = names_of(level, kind);
  if (level.borrowed.is_null() || std::ranges::count(names, from) == 0) return level;

  // Two categories can become one, and the level's types then keep to the library's table.
  if (kind != FieldKind::category && std::ranges::count(names, to) > 0) return level;
  return joined_level(split_level(with_renamed(level, kind, from, to)));
}

Value with_changes_between(const Value& now, const Value& from, const Value& to) {
  if (now == from) return to;
  if (from == to || now == to || now.kind() != from.kind() || from.kind() != to.kind()) return now;
  if (now.is_record()) return record_with_changes(now, from, to);
  return now.is_list() ? list_with_changes(now, from, to) : now;
}

Value without_entries_of(Value own, const Value& shared, std::vector<GivenEntry>* given) {
  const auto drop = [&](const Place& entry, std::string name) {
    if (given != nullptr)
      given->push_back({entry.steps[0].key, std::move(name), *find_at(own, entry)});
    own = without_entry(own, entry);
  };
  for (const std::string_view key : shared_keys) {
    for (const Member& member : shared[key].members()) {
      const Value* same = own[key].find(member.key);
      if (same != nullptr && is_written_alike(key, *same, member.value)) {
        drop(Place() / key / member.key, member.key);
      }
    }
    for (const Value& item : shared[key].items()) {
      const Items items = own[key].items();
      const auto same = std::ranges::find_if(
          items, [&](const Value& one) { return is_written_alike(key, one, item); });
      if (same != items.end())
        drop(Place() / key / static_cast<std::size_t>(same - items.begin()), "");
    }
  }
  return own;
}

Level with_library_changed(const Level& level, std::size_t library, const Value& root,
                           std::vector<GivenEntry>& given) {
  SplitLevel split = split_level(level);
  const Value old = split.libraries[library].root;
  if (old == root) return level;

  split.libraries[library].root = root;
  if (old.is_null() || root.is_null()) return joined_level(split);

  Value& own = split.own.root;
  const Value gone = entries_beyond(old, root);
  std::erase_if(given, [&](const GivenEntry& entry) { return take_back(own, entry, gone); });
  own = without_entries_of(own, entries_beyond(root, old), &given);

  // A copy may need another.
  Level changed = joined_level(split);
  for (bool more = !gone["types"].members().empty() || !gone["counters"].members().empty(); more;) {
    more = false;
    for (const Place& need : entries_named_by(changed, gone)) {
      const std::string& key = need.steps[0].key;
      if (value_at(changed, need)) continue;
      own = own.with(key, own[key].with(need.steps[1].key, *find_at(gone, need)));
      more = true;
    }
    changed = joined_level(split);
  }
  return changed;
}

Level after_step(const Level& now, const Level& from, const Level& to) {
  const std::vector<UsedLibrary> current = libraries_of(now);
  const std::vector<UsedLibrary> left = libraries_of(from);
  const std::vector<UsedLibrary> wanted = libraries_of(to);

  Level level = to;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const auto there = std::ranges::find(current, wanted[i].path, &UsedLibrary::path);
    const auto was = std::ranges::find(left, wanted[i].path, &UsedLibrary::path);
    if (there == current.end()) continue;

    Value root = there->root;
    if (was != left.end() && !root.is_null() && !was->root.is_null() && !wanted[i].root.is_null()) {
      // What has been tuned under its new name since goes back to the old name with that tuning.
      Value start = was->root;
      if (const auto renaming = renaming_between(start, wanted[i].root)) {
        root = with_renamed({root}, renaming->kind, renaming->from, renaming->to).root;
        start = with_renamed({start}, renaming->kind, renaming->from, renaming->to).root;
      }
      root = library_with_changes(root, start, wanted[i].root);
    }
    std::vector<GivenEntry> given;
    level = with_library_changed(level, i, root, given);
  }
  return level;
}

}  // namespace kasuri
