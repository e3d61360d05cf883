#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/document/selection.hpp"
#include "shared/level/level.hpp"

// Reading and changing one value of many objects, of a type or of the level. The inspector and the
// canvas handles both go through here, so they agree on what an edit reaches.

namespace kasuri {

enum class Reach { selection, type };

/// The designer's choice of reach. One selected object usually stands for its type, and several
/// for themselves, so each case keeps its own choice.
struct ReachChoice {
  Reach for_one = Reach::type;
  Reach for_many = Reach::selection;

  Reach& of(const Selection& objects) { return objects.size() > 1 ? for_many : for_one; }
  Reach of(const Selection& objects) const { return objects.size() > 1 ? for_many : for_one; }
};

/// What is tuned: some objects; with none, a type; with neither, the level.
struct Subject {
  Selection objects;
  std::string type;
  Reach reach = Reach::type;

  bool is_level() const { return objects.empty() && type.empty(); }
  friend bool operator==(const Subject&, const Subject&) = default;
};

/// Whether a key says where, when and how one object appears. Whatever the reach, editing it
/// changes only the selected objects.
bool places_object(std::string_view key);

/// What each part of a subject has at one place. Null stands for nothing.
struct Reading {
  std::vector<Value> values;  ///< Never empty. Neighbours differ.

  const Value& first() const { return values.front(); }
  bool mixed() const { return values.size() > 1; }
  bool all_have() const;
  bool any_has() const;

  /// The length of the shortest list.
  std::size_t common_length() const;

  Reading map(const std::function<Value(const Value&)>& part) const;
  Reading operator[](std::string_view key) const;
  Reading item(std::size_t index) const;
  Reading or_else(const Value& fallback) const;
};

/// A subject's values, gathered in one pass.
class Survey {
 public:
  Survey(Level level, Subject subject);

  const Level& level() const { return level_; }
  const Subject& subject() const { return subject_; }

  /// What is in effect, but for plain defaults.
  Reading read(const std::string& key) const;

  /// How many of the objects have a value of their own for a key.
  std::size_t overriding(const std::string& key) const;

  std::vector<std::string> types() const;

 private:
  struct Overrides {
    Reading reading;
    std::map<std::string, std::size_t> by_type;
  };
  struct Members {
    std::size_t count = 0;
    std::size_t first = 0;
  };

  Level level_;
  Subject subject_;
  std::map<std::string, Members> types_;
  std::map<std::string, Overrides> overrides_;
  std::map<std::string, Reading> own_;  ///< `id`, `type` and `at`.
};

/// From the value in effect to the one wanted. Null stands for nothing, both ways.
using Retune = std::function<Value(const Value&)>;

/// `whole` with the value at `place` retuned. A list that is too short stays as it is.
Value retuned(const Value& whole, const Place& place, const Retune& retune);

/// `within` starts at a key of the subject. With the reach of a type, an object that overrides that
/// key still takes the edit itself: its type's value would not show.
Level with_tuned(const Level& level, const Subject& subject, const Place& within,
                 const Retune& retune);
Level with_tuned(const Level& level, const Subject& subject, const Place& within,
                 const Value& value);

/// Where in the level an edit of the subject's first object or type lands.
Place tuned_place(const Level& level, const Subject& subject, const Place& within);

/// Whether an edit of this key changes a type.
bool reaches_type(const Level& level, const Subject& subject, std::string_view key);

/// What an edit of this key changes: "this drone only", "all 12 of type drone".
std::string reach_text(const Level& level, const Subject& subject, std::string_view key);

/// The objects take their type's value again.
Level with_reverted(const Level& level, const Selection& objects, std::string_view key);

/// Each type takes the value of its first overriding object. Overrides of those objects that then
/// say the same go.
Level with_applied_to_type(const Level& level, const Selection& objects, std::string_view key);

}  // namespace kasuri
