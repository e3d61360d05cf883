#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/level/place.hpp"
#include "shared/level/value.hpp"

// The table of fields. It drives reading, writing, range checks, the JSON Schema, the reference
// page and the inspector, so a field is declared once.

namespace kasuri {

enum class FieldKind {
  number,
  integer,
  flag,
  text,
  color,
  choice,    ///< One of `choices`; or, where `record` is set too, that record.
  numbers,   ///< A list of `length` numbers, each within the range.
  type,      ///< The name of a type.
  category,  ///< The name of a category.
  counter,   ///< The name of a counter.
  formula,   ///< A number, or the text of a formula over counters.
  file,      ///< A path from the level's folder.
  source,  ///< The same, to a designer's working file. Play needs none, and no export carries one.
  record,  ///< Described by `record`.
  list,    ///< Of `item`.
  map,     ///< From any names to `item`.
  free     ///< Any JSON.
};

enum class FileKind { none, image, sound, pattern, level, library, font };

/// What a text can be the name of, besides those that are kinds of field.
enum class Named { nothing, clip, group, object, phase, hitbox };

struct Record;

struct Field {
  std::string key;
  FieldKind kind = FieldKind::free;
  std::string help;
  std::string unit;     ///< Such as "px" or "ticks"; may be empty.
  std::string section;  ///< For a type's keys: the group that it is shown in.
  double min = 0;       ///< For a list, `min` and `max` bound its length.
  double max = 0;
  bool above_min = false;  ///< `min` itself is not allowed.
  bool required = false;
  bool defines = false;        ///< For a category: naming it here makes it exist.
  bool takes_formula = false;  ///< For a number: from format 2 and rules 2 on.
  Named names = Named::nothing;
  bool is_polygon = false;  ///< For a list of points: they must make a simple polygon.
  std::size_t length = 0;

  int format = 1;  ///< The first that has this key. In an older file it is unknown.
  int rules = 1;   ///< The oldest that a level with this key can play by.

  /// What leaving it out means. Empty where no value says the same, as for `control`.
  std::optional<Value> fallback;

  /// A good value to start from when a designer adds it.
  Value starter;

  /// If there are any: it has an effect only beside one of these keys.
  std::vector<std::string> goes_with;

  std::vector<std::string> choices;
  FileKind file = FileKind::none;
  const Record* record = nullptr;
  std::vector<Field> item;  ///< One, for a list or a map.

  /// Stores a value in the struct that the record describes.
  void (*assign)(void* owner, const Value& value, const Field& field) = nullptr;
};

struct Record {
  std::string name;           ///< Such as "hitbox".
  std::vector<Field> fields;  ///< In the order that files have them.

  /// If there are any: of all the keys named here, a value must have exactly those of one form.
  std::vector<std::vector<std::string>> forms;

  /// Its keys override a type's, so null is allowed: it takes the type's key away.
  bool overrides = false;

  const Field* find(std::string_view key) const;
  std::vector<std::string> keys() const;

  /// Each key that some form has, once.
  std::vector<std::string> keys_of_forms() const;
};

const Record& level_record();
const Record& type_record();

/// The keys of a type that a phase or a trigger can change.
const Record& phase_changes_record();

/// `id`, `type`, `at`, `name`, `group`, and then every key of a type.
const Record& object_record();

/// One of those three, or a record within them, as a file of some format knows it: without the keys
/// that came later, at any depth.
const Record& in_format(const Record& record, int format);

/// The field that describes a place in a level. For one number of a pair, it is the pair's.
const Field* field_at(const Place& place);

/// A choice's name in files, such as "swept". Defined for the enums of parts.hpp and settings.hpp.
template <class Enum>
const std::string& choice_name(Enum choice);

}  // namespace kasuri
