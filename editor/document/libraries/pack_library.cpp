#include "editor/document/libraries/pack_library.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "editor/document/libraries/following.hpp"
#include "editor/document/libraries/rewriting.hpp"
#include "editor/document/libraries/sharing.hpp"
#include "editor/document/object_edits.hpp"
#include "shared/check/validate.hpp"
#include "shared/format/assets.hpp"
#include "shared/format/files.hpp"
#include "shared/level/parts.hpp"

namespace kasuri {
namespace {

class Hoisting {
 public:
  explicit Hoisting(const std::vector<Level>& levels)
      : levels_(levels), enough_(std::min<std::size_t>(2, levels.size())) {
    for (const char* key : {"categories", "types", "counters"}) {
      for (const Level& level : levels) {
        for (const Member& member : level.root[key].members()) {
          if (usual_[key].has(member.key)) continue;
          usual_ = usual_.with(key, usual_[key].with(member.key, usual_form(key, member.key)));
        }
      }
    }
  }

  Library library() {
    for (const char* key : {"categories", "counters", "types"}) {
      for (const Member& member : usual_[key].members()) {
        if (count_alike(key, member.key, member.value) >= enough_)
          take({Place() / key / member.key});
      }
    }

    Value root = empty_library().root;
    for (const auto& [key, items] :
         {std::pair("collisions", rows()), std::pair("triggers", triggers())}) {
      if (!items.empty()) root = root.with(key, Value::list(items));
    }
    for (const Member& entries : usual_.members()) {
      for (const Member& member : entries.value.members()) {
        if (!taken_.contains((Place() / entries.key / member.key).pointer())) continue;
        root = root.with(entries.key, root[entries.key].with(member.key, member.value));
      }
    }
    return {root};
  }

 private:
  std::size_t count_alike(const char* key, const std::string& name, const Value& form) const {
    return static_cast<std::size_t>(std::ranges::count_if(levels_, [&](const Level& level) {
      return level.root[key].has(name) && is_written_alike(key, level.root[key][name], form);
    }));
  }

  Value usual_form(const char* key, const std::string& name) const {
    Value best;
    std::size_t most = 0;
    for (const Level& level : levels_) {
      const Value* form = level.root[key].find(name);
      if (form == nullptr || 2 * most >= levels_.size()) continue;
      if (const std::size_t count = count_alike(key, name, *form); count > most) {
        most = count;
        best = *form;
      }
    }
    return best;
  }

  /// Takes entries with all that they need, or none: a level must not gain a counter, which shows.
  bool take(std::vector<Place> entries) {
    std::set<std::string> all = taken_;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const Place entry = entries[i];
      if (!all.insert(entry.pointer()).second) continue;

      const auto has_it = [&](const Level& level) { return find_at(level.root, entry) != nullptr; };
      if (entry.steps[0].key == "counters" && !std::ranges::all_of(levels_, has_it)) return false;

      const Value alone = Value::record({{entry.steps[1].key, *find_at(usual_, entry)}});
      for (Place& need : entries_named_by({Value::record({{entry.steps[0].key, alone}})}, usual_)) {
        entries.push_back(std::move(need));
      }
    }
    taken_ = std::move(all);
    return true;
  }

  /// A library's rows come first, so a row must be the next of each level that it could act in.
  std::vector<Value> rows() const {
    std::vector<std::vector<std::string>> categories;
    std::ranges::transform(levels_, std::back_inserter(categories), category_names);
    const auto acts_in = [&](const Value& row, std::size_t level) {
      const auto is_there = [&](const Value& name) {
        return std::ranges::count(categories[level], name.text()) > 0;
      };
      return is_there(row["who"]) && std::ranges::any_of(row["hits"].items(), is_there);
    };

    std::vector<Value> shared;
    std::vector<std::size_t> next(levels_.size());
    for (std::size_t giver = 0; giver < levels_.size();) {
      const Value& row = levels_[giver].root["collisions"].item(next[giver]);
      std::vector<std::size_t> after = next;
      std::size_t count = 0;
      bool fits = !row.is_null();
      for (std::size_t i = 0; fits && i < levels_.size(); ++i) {
        if (is_written_alike("collisions", levels_[i].root["collisions"].item(next[i]), row)) {
          ++after[i];
          ++count;
        } else {
          fits = !acts_in(row, i);
        }
      }
      if (fits && count >= enough_) {
        shared.push_back(row);
        next = after;
        giver = 0;
      } else {
        ++giver;
      }
    }
    return shared;
  }

  /// Those that all begin with. One level alone does not show which belong to the whole game.
  std::vector<Value> triggers() {
    std::vector<Value> shared;
    for (const Value& trigger : levels_.front().root["triggers"].items()) {
      const auto has_it_next = [&](const Level& level) {
        return is_written_alike("triggers", level.root["triggers"].item(shared.size()), trigger);
      };
      const Level alone{Value::record({{"triggers", Value::list({trigger})}})};
      if (levels_.size() < 2 || !std::ranges::all_of(levels_, has_it_next) ||
          !take(entries_named_by(alone, usual_))) {
        break;
      }
      shared.push_back(trigger);
    }
    return shared;
  }

  const std::vector<Level>& levels_;
  std::size_t enough_;
  Value usual_ = Value::record();  ///< The commonest form of each type, category and counter.
  std::set<std::string> taken_;    ///< By their pointers.
};

}  // namespace

Library library_of_alike(const std::vector<Level>& levels) {
  return levels.empty() ? empty_library() : Hoisting(levels).library();
}

SharedGame shared_game(const std::vector<std::string>& levels, const std::string& path) {
  struct Joining {
    std::string path;
    LevelFile file;
  };

  SharedGame game;
  std::vector<Joining> joining;
  std::vector<Level> moved;
  std::set<std::string> seen;
  for (const std::string& level : levels) {
    if (!seen.insert(file_identity(level)).second) continue;

    Result<LevelFile> file = load_level(level);
    if (!file || has_errors(file->problems) || has_errors(validate(file->level)) ||
        format_of(file->level) < 2 || versions_of(file->level).rules < 2) {
      game.skipped.push_back(level);
      continue;
    }
    moved.push_back(moved_to_folder(file->level, folder_of(level), folder_of(path)));
    joining.push_back({level, std::move(*file)});
  }

  const Library library = library_of_alike(moved);
  if (library == empty_library()) return game;

  game.types = library.root["types"].members().size();
  game.files.push_back(
      {.path = path, .bytes = write_library(library), .kind = DocumentKind::library});
  for (const auto& [level, file] : joining) {
    const std::string folder = folder_of(level);
    Level own = file.level;
    own.root = without_entries_of(own.root, library_moved(library, folder_of(path), folder).root)
                   .with("uses", Value::list({relative_path(path, folder)}));

    game.files.push_back(rewritten_file(level, write_level(own)));
  }
  return game;
}

Level level_like(const Level& other) {
  SplitLevel split = split_level(other);
  Value root = Value::record();
  for (const char* key :
       {"format", "rules", "author", "uses", "field", "lives", "win", "lose", "background"}) {
    if (const Value* value = split.own.root.find(key)) root = root.with(key, *value);
  }
  split.own = {root};
  const Level empty = joined_level(split);

  std::vector<Object> objects;
  for (const Object& object : other.objects) {
    if (!empty.root["types"].has(object.type)) continue;
    const Parts parts = parts_of(empty, object.type);
    if (parts.control || parts.serve) objects.push_back({.type = object.type, .at = object.at});
  }
  Level level = with_objects(empty, std::move(objects)).level;
  level.borrowed = empty.borrowed;
  return level;
}

}  // namespace kasuri
