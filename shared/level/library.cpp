#include "shared/level/library.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "shared/level/field_builder.hpp"

// `Level::borrowed` is a record of `own` and `joined`, which are the level's root before and after
// joining, and of the `libraries` and `problems` of a SplitLevel.

namespace kasuri {

namespace {

/// The roots of a level's libraries in order, and last its own. An index into it is an "owner".
using Roots = std::vector<Value>;

Roots roots_in(const Value& borrowed) {
  Roots roots;
  for (const Value& library : borrowed["libraries"].items()) {
    roots.push_back(library["root"]);
  }
  roots.push_back(borrowed["own"]);
  return roots;
}

/// A key that has the wrong form stays as it is, to be reported and saved.
bool can_be_joined(const Value& root, std::string_view key) {
  return !root.has(key) || (is_shared_list(key) ? root[key].is_list() : root[key].is_record());
}

std::map<std::string_view, std::size_t> owners_by_name(const Roots& roots, std::string_view key) {
  std::map<std::string_view, std::size_t> owners;
  for (std::size_t owner = 0; owner < roots.size(); ++owner) {
    for (const Member& member : roots[owner][key].members()) {
      owners[member.key] = owner;
    }
  }
  return owners;
}

Value joined_entries(const Roots& roots, std::string_view key) {
  const auto owners = owners_by_name(roots, key);
  std::vector<Value> items;
  std::vector<Member> members;
  for (std::size_t owner = 0; owner < roots.size(); ++owner) {
    const Value& entries = roots[owner][key];
    items.insert(items.end(), entries.items().begin(), entries.items().end());
    for (const Member& member : entries.members()) {
      if (owners.at(member.key) == owner) members.push_back(member);
    }
  }
  return is_shared_list(key) ? Value::list(std::move(items)) : Value::record(std::move(members));
}

bool has_entries(const Value& entries) {
  return !entries.items().empty() || !entries.members().empty();
}

/// A root that is given what it has stays the very same, and a key that is emptied goes.
void set_entries(Value& root, std::string_view key, const Value& entries) {
  if (!can_be_joined(root, key)) return;

  if (!has_entries(entries)) {
    if (has_entries(root[key])) root = root.without(key);
  } else if (root[key] != entries) {
    root = root.with(key, entries);
  }
}

/// The first library that can take an entry under `key`, and by which all of these categories are
/// known; or else the level.
std::size_t owner_of_categories(const Roots& roots, std::string_view key,
                                const std::vector<std::string>& wanted) {
  std::set<std::string> missing(wanted.begin(), wanted.end());
  for (std::size_t owner = 0; owner + 1 < roots.size(); ++owner) {
    for (const std::string& name : category_names({roots[owner]})) {
      missing.erase(name);
    }
    if (missing.empty() && !roots[owner].is_null() && can_be_joined(roots[owner], key))
      return owner;
  }
  return roots.size() - 1;
}

std::size_t owner_of_new_row(const Roots& roots, const Value& row) {
  std::vector<std::string> categories{row["who"].text()};
  for (const Value& hit : row["hits"].items()) {
    categories.push_back(hit.text());
  }
  return owner_of_categories(roots, "collisions", categories);
}

void split_members(Roots& roots, std::string_view key, const Value& before, const Value& after) {
  const Roots old = roots;
  const auto owners = owners_by_name(old, key);
  std::map<std::string_view, const Member*> became;
  for (const Member& member : after.members()) {
    became[member.key] = &member;
  }

  // A new name in the place of one that is gone is that entry, renamed.
  std::vector<std::vector<Member>> added(roots.size());
  for (std::size_t i = 0; i < after.members().size(); ++i) {
    const Member& member = after.members()[i];
    const auto known = owners.find(member.key);
    std::size_t owner = known != owners.end() ? known->second : roots.size() - 1;
    if (known == owners.end()) {
      const bool in_step = before.members().size() == after.members().size();
      if (in_step && became.emplace(before.members()[i].key, &member).second) {
        owner = owners.at(before.members()[i].key);
      } else if (key == "categories") {
        owner = owner_of_categories(old, key, {member.key});
      }
    }
    added[owner].push_back(member);
  }

  for (std::size_t owner = 0; owner < roots.size(); ++owner) {
    // The entries that others override stay where they were.
    std::vector<Member>& members = added[owner];
    const auto had = old[owner][key].members();
    for (std::size_t i = 0; i < had.size(); ++i) {
      if (owners.at(had[i].key) == owner) continue;
      members.insert(members.begin() + static_cast<std::ptrdiff_t>(std::min(i, members.size())),
                     had[i]);
    }
    set_entries(roots[owner], key, Value::record(std::move(members)));
  }
}

/// Whether an edit can have made one row or trigger out of another.
bool is_made_of(const Value& made, const Value& old) {
  if (made.has("when")) return made["when"] == old["when"];

  const auto hits = made["hits"].items();
  const auto old_hits = old["hits"].items();
  return made["who"] == old["who"] && std::find_first_of(hits.begin(), hits.end(), old_hits.begin(),
                                                         old_hits.end()) != hits.end();
}

void split_items(Roots& roots, std::string_view key, const Value& before, const Value& after) {
  std::vector<std::size_t> old_owners;
  for (std::size_t owner = 0; owner < roots.size(); ++owner) {
    old_owners.insert(old_owners.end(), roots[owner][key].items().size(), owner);
  }

  // Unchanged items are matched first: those that are shared with the old list, then equal ones.
  const std::size_t count = after.items().size();
  std::vector<std::optional<std::size_t>> owners(count);
  std::set<std::size_t> changed;
  for (std::size_t i = 0; i < old_owners.size(); ++i) {
    changed.insert(i);
  }
  const auto match = [&](const auto& fits, bool uses_up) {
    for (std::size_t i = 0; i < count; ++i) {
      if (owners[i]) continue;
      const auto old =
          std::find_if(changed.begin(), changed.end(), [&](std::size_t j) { return fits(i, j); });
      if (old == changed.end()) continue;
      owners[i] = old_owners[*old];
      if (uses_up) changed.erase(old);
    }
  };
  using Index = std::size_t;
  match([&](Index i, Index j) { return after.item(i).identity() == before.item(j).identity(); },
        true);
  match([&](Index i, Index j) { return after.item(i) == before.item(j); }, true);
  match([&](Index i, Index j) { return i == j && count == old_owners.size(); }, true);
  match([&](Index i, Index j) { return is_made_of(after.item(i), before.item(j)); }, false);

  std::vector<std::vector<Value>> items(roots.size());
  for (std::size_t i = 0; i < count; ++i) {
    if (!owners[i] && key == "collisions") owners[i] = owner_of_new_row(roots, after.item(i));
    items[owners[i].value_or(roots.size() - 1)].push_back(after.item(i));
  }
  for (std::size_t owner = 0; owner < roots.size(); ++owner) {
    set_entries(roots[owner], key, Value::list(std::move(items[owner])));
  }
}

bool is_shared_key(std::string_view key) {
  return std::count(shared_keys.begin(), shared_keys.end(), key) > 0;
}

}  // namespace

const Record& library_record() {
  using table::loose_field;
  static const Record record = [] {
    const auto as_in_level = [](std::string_view key) { return *level_record().find(key); };
    Record made{"library",
                {as_in_level("$schema"),
                 loose_field<int>("format", "The version of the file's syntax.")
                     .range(2, level_format)
                     .required(),
                 loose_field<std::string>("kind", "Always \"library\".").required(),
                 loose_field<int>("rules", "The version of the behaviour that it was made for.")
                     .range(2, level_rules),
                 loose_field<std::string>("name", "The library's title."), as_in_level("author"),
                 as_in_level("meta"), as_in_level("uses")}};
    for (const std::string_view key : shared_keys) {
      made.fields.push_back(as_in_level(key));
    }
    return made;
  }();
  return record;
}

Level joined_level(const SplitLevel& split) {
  if (split.libraries.empty() && split.problems.empty()) return {split.own.root, split.own.objects};

  std::vector<Value> libraries;
  libraries.reserve(split.libraries.size());
  for (const UsedLibrary& library : split.libraries) {
    libraries.push_back(Value::record({{"path", library.path}, {"root", library.root}}));
  }
  std::vector<Value> problems;
  problems.reserve(split.problems.size());
  for (const Problem& problem : split.problems) {
    problems.push_back(
        Value::list({problem.message, problem.code, problem.severity == Severity::error,
                     problem.place.pointer(), problem.file, problem.line, problem.column}));
  }
  const Value borrowed = Value::record({{"own", split.own.root},
                                        {"libraries", Value::list(std::move(libraries))},
                                        {"problems", Value::list(std::move(problems))}});

  const Roots roots = roots_in(borrowed);
  Value root = split.own.root;
  for (const std::string_view key : shared_keys) {
    set_entries(root, key, joined_entries(roots, key));
  }
  return {root, split.own.objects, borrowed.with("joined", root)};
}

SplitLevel split_level(const Level& level) {
  SplitLevel split{{level.root, level.objects}, libraries_of(level), library_problems(level)};
  if (level.borrowed.is_null()) return split;

  const Value& joined = level.borrowed["joined"];
  Roots roots = roots_in(level.borrowed);
  const auto take_as_own = [&](const std::string& key) {
    if (level.root.has(key) == joined.has(key) && level.root[key] == joined[key]) return;

    if (!is_shared_key(key) || !can_be_joined(level.root, key) || !can_be_joined(joined, key)) {
      const Value* own = level.root.find(key);
      roots.back() = own != nullptr ? roots.back().with(key, *own) : roots.back().without(key);
    } else if (is_shared_list(key)) {
      split_items(roots, key, joined[key], level.root[key]);
    } else {
      split_members(roots, key, joined[key], level.root[key]);
    }
  };
  for (const Member& member : level.root.members()) {
    take_as_own(member.key);
  }
  for (const Member& member : joined.members()) {
    if (!level.root.has(member.key)) take_as_own(member.key);
  }

  split.own.root = roots.back();
  for (std::size_t i = 0; i < split.libraries.size(); ++i) {
    split.libraries[i].root = roots[i];
  }
  return split;
}

Level own_level(const Level& level) {
  return split_level(level).own;
}

Level flattened(const Level& level) {
  return {format_of(level) < 2 ? level.root : level.root.without("uses"), level.objects};
}

std::vector<UsedLibrary> libraries_of(const Level& level) {
  std::vector<UsedLibrary> libraries;
  for (const Value& library : level.borrowed["libraries"].items()) {
    libraries.push_back({library["path"].text(), library["root"]});
  }
  return libraries;
}

std::vector<Problem> library_problems(const Level& level) {
  std::vector<Problem> problems;
  for (const Value& kept : level.borrowed["problems"].items()) {
    problems.push_back({kept.item(0).text(), kept.item(1).text(),
                        kept.item(2).flag() ? Severity::error : Severity::warning,
                        Place::from_pointer(kept.item(3).text()).value_or(Place()), std::nullopt,
                        kept.item(4).text(), static_cast<int>(kept.item(5).number()),
                        static_cast<int>(kept.item(6).number())});
  }
  return problems;
}

Origin origin_of(const Level& level, const Place& place) {
  if (level.borrowed.is_null() || place.steps.size() < 2) return {std::nullopt, place};

  const std::string& key = place.steps[0].key;
  const Roots roots = roots_in(level.borrowed);
  if (!is_shared_key(key) || !can_be_joined(roots.back(), key)) return {std::nullopt, place};

  const std::size_t own = roots.size() - 1;
  if (!is_shared_list(key)) {
    for (std::size_t owner = roots.size(); owner-- > 0;) {
      if (!roots[owner][key].has(place.steps[1].key)) continue;
      return {owner == own ? std::nullopt : std::optional(owner), place};
    }
    return {std::nullopt, place};
  }

  std::size_t index = place.steps[1].index.value_or(0);
  std::size_t owner = 0;
  for (; owner < own && index >= roots[owner][key].items().size(); ++owner) {
    index -= roots[owner][key].items().size();
  }
  return {owner == own ? std::nullopt : std::optional(owner),
          Place() / key / index / place.after(2)};
}

std::optional<std::size_t> library_overridden(const Level& level, std::string_view key,
                                              std::string_view name) {
  if (!level.borrowed["own"][key].has(name)) return std::nullopt;

  const auto libraries = level.borrowed["libraries"].items();
  for (std::size_t i = libraries.size(); i-- > 0;) {
    if (libraries[i]["root"][key].has(name)) return i;
  }
  return std::nullopt;
}

std::optional<std::size_t> library_for_row(const Level& level, const Value& row) {
  const Roots roots = roots_in(level.borrowed);
  const std::size_t owner = owner_of_new_row(roots, row);
  return owner + 1 == roots.size() ? std::nullopt : std::optional(owner);
}

}  // namespace kasuri
