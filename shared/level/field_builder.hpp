#pragma once

#include <array>
#include <cmath>
#include <type_traits>

#include "shared/level/fields.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/settings.hpp"

// Declares a field from the member that it fills. The member's C++ type gives the field's kind, and
// its initialiser gives the default.

namespace kasuri::table {

/// The record that describes a struct, and the names of an enum's values.
template <class T>
const Record& record_of();
template <class Enum>
const std::vector<std::string>& choices_of();

// clang-format off
template <> const Record& record_of<Hitbox>();
template <> const Record& record_of<Edges>();
template <> const Record& record_of<Control>();
template <> const Record& record_of<Zone>();
template <> const Record& record_of<Weapon>();
template <> const Record& record_of<Sine>();
template <> const Record& record_of<Homing>();
template <> const Record& record_of<PathPoint>();
template <> const Record& record_of<Path>();
template <> const Record& record_of<Enter>();
template <> const Record& record_of<Wave>();
template <> const Record& record_of<Phase>();
template <> const Record& record_of<Respawn>();
template <> const Record& record_of<Option>();
template <> const Record& record_of<Serve>();
template <> const Record& record_of<SpeedUp>();
template <> const Record& record_of<LoopGuard>();
template <> const Record& record_of<Heal>();
template <> const Record& record_of<Explode>();
template <> const Record& record_of<Drop>();
template <> const Record& record_of<Gift>();
template <> const Record& record_of<Sprite>();
template <> const Record& record_of<Frame>();
template <> const Record& record_of<Clip>();
template <> const Record& record_of<ClipChoices>();
template <> const Record& record_of<Sounds>();
template <> const Record& record_of<Parts>();
template <> const Record& record_of<Row>();
template <> const Record& record_of<Scroll>();
template <> const Record& record_of<PlayField>();
template <> const Record& record_of<Win>();
template <> const Record& record_of<Lose>();
template <> const Record& record_of<Layer>();
template <> const Record& record_of<Background>();
template <> const Record& record_of<CategoryStyle>();
template <> const Record& record_of<Settings>();
template <> const Record& record_of<WeaponCost>();
template <> const Record& record_of<Beam>();
template <> const Record& record_of<ChildSwing>();
template <> const Record& record_of<Aiming>();
template <> const Record& record_of<Child>();
template <> const Record& record_of<Counter>();
template <> const Record& record_of<Which>();
template <> const Record& record_of<WhichContact>();
template <> const Record& record_of<Threshold>();
template <> const Record& record_of<When>();
template <> const Record& record_of<Finale>();
template <> const Record& record_of<Action>();
template <> const Record& record_of<Trigger>();

template <> const std::vector<std::string>& choices_of<Edge>();
template <> const std::vector<std::string>& choices_of<Axes>();
template <> const std::vector<std::string>& choices_of<Bounce>();
template <> const std::vector<std::string>& choices_of<Aim>();
template <> const std::vector<std::string>& choices_of<Firing>();
template <> const std::vector<std::string>& choices_of<Button>();
template <> const std::vector<std::string>& choices_of<Focus>();
template <> const std::vector<std::string>& choices_of<Readout>();
template <> const std::vector<std::string>& choices_of<AtCheckpoint>();
template <> const std::vector<std::string>& choices_of<SineAxis>();
template <> const std::vector<std::string>& choices_of<PathEnd>();
template <> const std::vector<std::string>& choices_of<Anchor>();
template <> const std::vector<std::string>& choices_of<DropMode>();
template <> const std::vector<std::string>& choices_of<Power>();
template <> const std::vector<std::string>& choices_of<Art>();
template <> const std::vector<std::string>& choices_of<Flip>();
template <> const std::vector<std::string>& choices_of<Facing>();
template <> const std::vector<std::string>& choices_of<Effect>();
template <> const std::vector<std::string>& choices_of<Detect>();
template <> const std::vector<std::string>& choices_of<Take>();
template <> const std::vector<std::string>& choices_of<Heading>();
template <> const std::vector<std::string>& choices_of<Backdrop>();
// clang-format on

void read_record(const Value& value, const Record& record, void* owner);

template <class T>
T read_as(const Value& value) {
  T out;
  read_record(value, record_of<T>(), &out);
  return out;
}

template <class T>
constexpr bool is_optional = false;
template <class T>
constexpr bool is_optional<std::optional<T>> = true;

template <class T>
constexpr bool is_list = false;
template <class T>
constexpr bool is_list<std::vector<T>> = true;

template <class T>
constexpr bool is_map = false;
template <class T>
constexpr bool is_map<std::vector<std::pair<std::string, T>>> = true;

using Region = std::array<double, 4>;

// Each leaves `out` alone, and gives false, when the value is not of the field's form.
bool read(const Value& value, const Field& field, double& out);
bool read(const Value& value, const Field& field, int& out);
bool read(const Value& value, const Field& field, bool& out);
bool read(const Value& value, const Field& field, std::string& out);
bool read(const Value& value, const Field& field, Vec2& out);
bool read(const Value& value, const Field& field, Region& out);
bool read(const Value& value, const Field& field, Color& out);
bool read(const Value& value, const Field& field, Edges& out);
bool read(const Value& value, const Field& field, Value& out);

template <class T>
bool read(const Value& value, const Field& field, T& out) {
  if constexpr (is_optional<T>) {
    typename T::value_type inner{};
    if (!read(value, field, inner)) return false;
    out = std::move(inner);
  } else if constexpr (is_map<T>) {
    for (const Member& member : value.members()) {
      if (static_cast<double>(out.size()) >= field.max) break;
      typename T::value_type entry{member.key, {}};
      if (read(member.value, field.item.front(), entry.second)) out.push_back(std::move(entry));
    }
  } else if constexpr (is_list<T>) {
    // A bad item stays as a default one, so that indices match the file's.
    if (!value.is_list()) return false;
    out.resize(std::min(value.items().size(), static_cast<std::size_t>(field.max)));
    for (std::size_t i = 0; i < out.size(); ++i) {
      read(value.item(i), field.item.front(), out[i]);
    }
  } else if constexpr (std::is_enum_v<T>) {
    const auto found = std::find(field.choices.begin(), field.choices.end(), value.text());
    if (found == field.choices.end()) return false;
    out = static_cast<T>(found - field.choices.begin());
  } else {
    if (!value.is_record()) return false;
    read_record(value, *field.record, &out);
  }
  return true;
}

/// A record of its required fields' starting values.
Value starter_of(const Record& record);

/// A field of this C++ type, with this default.
template <class T>
Field describe(const T& initial) {
  Field field;
  field.min = -limits::coordinate;
  field.max = limits::coordinate;

  if constexpr (is_optional<T>) {
    field = describe(typename T::value_type{});
    field.fallback.reset();
    return field;
  } else if constexpr (std::is_same_v<T, double> || std::is_same_v<T, int>) {
    field.kind = std::is_same_v<T, int> ? FieldKind::integer : FieldKind::number;
    field.fallback = Value(initial);
  } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
    field.kind = std::is_same_v<T, bool> ? FieldKind::flag : FieldKind::text;
    field.fallback = Value(initial);
  } else if constexpr (std::is_same_v<T, Vec2>) {
    field.kind = FieldKind::numbers;
    field.length = 2;
    field.fallback = Value(initial);
  } else if constexpr (std::is_same_v<T, Region>) {
    field.kind = FieldKind::numbers;
    field.length = 4;
    field.fallback = Value::list({0, 0, 16, 16});
  } else if constexpr (std::is_same_v<T, Color>) {
    field.kind = FieldKind::color;
    field.fallback = Value(color_text(initial));
  } else if constexpr (std::is_same_v<T, Value>) {
    field.starter = Value::record();
    return field;
  } else if constexpr (std::is_same_v<T, Edges>) {
    field = describe(initial.left);
    field.record = &record_of<Edges>();
  } else if constexpr (std::is_enum_v<T>) {
    field.kind = FieldKind::choice;
    field.choices = choices_of<T>();
    field.fallback = Value(field.choices[static_cast<std::size_t>(initial)]);
  } else if constexpr (is_map<T>) {
    field.kind = FieldKind::map;
    field.item.push_back(describe(typename T::value_type::second_type{}));
    field.fallback = Value::record();
  } else if constexpr (is_list<T>) {
    field.kind = FieldKind::list;
    field.item.push_back(describe(typename T::value_type{}));
    field.item.front().fallback.reset();
    field.fallback = Value::list();
  } else {
    field.kind = FieldKind::record;
    field.record = &record_of<T>();
    field.fallback = Value::record();
    field.starter = starter_of(*field.record);
    return field;
  }

  if (!field.item.empty()) {
    field.min = 0;
    field.max = 1000;
  }
  field.starter = *field.fallback;
  return field;
}

/// A field that is being declared.
class Builder {
 public:
  Builder(Field field, const char* key, const char* help);
  operator Field();

  Builder& range(double min, double max);
  Builder& above(double min, double max);
  Builder& unit(const char* unit);
  Builder& required();
  Builder& starting(Value starter);

  /// A key that came with this format. If it changes play, it needs the rules of that number too.
  Builder& since(int format, bool changes_play);

  /// A record whose absence means something that no record says.
  Builder& no_default();

  /// It has an effect only beside one of these keys.
  Builder& with(std::vector<std::string> keys);

  Builder& pixels();
  Builder& extent();
  Builder& speed();
  Builder& degrees();
  Builder& ticks(int least);

  // For text, or a list of it.
  Builder& type();
  Builder& category();
  Builder& defining_category();
  Builder& counter();
  Builder& formula();
  Builder& naming(Named names);
  Builder& source();
  Builder& file(FileKind kind);

  /// For a list of points.
  Builder& polygon();

  /// For a Value that is kept whole, and checked against a record.
  Builder& described_by(const Record& record);

 private:
  Field& leaf();

  Field field_;
};

template <class Owner, class T>
Owner owner_of(T Owner::*);

template <auto member>
Builder field(const char* key, const char* help) {
  using Owner = decltype(owner_of(member));
  static const Owner initial{};

  Field field = describe(initial.*member);
  field.assign = [](void* owner, const Value& value, const Field& self) {
    read(value, self, static_cast<Owner*>(owner)->*member);
  };
  return {std::move(field), key, help};
}

/// A field that fills no member.
template <class T>
Builder loose_field(const char* key, const char* help) {
  return {describe(T{}), key, help};
}

}  // namespace kasuri::table
