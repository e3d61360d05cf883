#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "shared/geometry/vec2.hpp"

namespace kasuri {

struct Member;

/// An immutable JSON value whose copies share their contents.
///
/// A level keeps what its file said as Values, with unknown keys and mistakes, so that saving loses
/// nothing. The table of fields turns them into the typed structs of parts.hpp and settings.hpp.
/// Asking a Value for what it is not gives an empty answer.
class Value {
 public:
  enum class Kind { null, flag, number, text, list, record };

  Value() = default;
  Value(bool flag) : data_(flag) {}
  Value(double number) : data_(number) {}
  Value(int number) : data_(static_cast<double>(number)) {}
  Value(std::string text);
  Value(std::string_view text) : Value(std::string(text)) {}
  Value(const char* text) : Value(std::string(text)) {}
  Value(Vec2 pair);

  static Value list(std::vector<Value> items = {});
  static Value record(std::vector<Member> members);
  static Value record();

  /// A whole number that keeps every digit, even past a double's 53 bits.
  static Value whole(std::uint64_t number);

  /// A number that is written back as exactly these digits.
  static Value digits(std::string text);

  Kind kind() const;
  bool is_null() const { return kind() == Kind::null; }
  bool is_flag() const { return kind() == Kind::flag; }
  bool is_number() const { return kind() == Kind::number; }
  bool is_text() const { return kind() == Kind::text; }
  bool is_list() const { return kind() == Kind::list; }
  bool is_record() const { return kind() == Kind::record; }

  bool flag(bool otherwise = false) const;
  double number(double otherwise = 0) const;
  const std::string& text() const;
  std::span<const Value> items() const;
  std::span<const Member> members() const;

  /// A list of exactly two numbers.
  std::optional<Vec2> pair() const;

  /// The digits of a number made by digits(); else nothing.
  const std::string* exact_digits() const;

  const Value* find(std::string_view key) const;
  bool has(std::string_view key) const { return find(key) != nullptr; }

  /// A member or an item; null when there is none.
  const Value& operator[](std::string_view key) const;
  const Value& item(std::size_t index) const;

  /// A record with this member set: in its old position, or else last.
  Value with(std::string_view key, Value value) const;
  Value without(std::string_view key) const;

  /// A record with a member renamed where it stands.
  Value renamed(std::string_view key, std::string_view new_key) const;

  /// A list with this item set. An index past the end appends.
  Value with_item(std::size_t index, Value value) const;
  Value without_item(std::size_t index) const;

  /// The address of the shared contents: a key for caches. Null for numbers and flags.
  const void* identity() const;

  /// The order of a record's members matters to both.
  std::uint64_t hash() const;
  friend bool operator==(const Value& a, const Value& b);

 private:
  struct Digits;

  std::variant<std::monostate, bool, double, std::shared_ptr<const Digits>,
               std::shared_ptr<const std::string>, std::shared_ptr<const std::vector<Value>>,
               std::shared_ptr<const std::vector<Member>>>
      data_;
};

struct Member {
  std::string key;
  Value value;

  friend bool operator==(const Member&, const Member&) = default;
};

}  // namespace kasuri
