#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include <functional>
#include "shared/level/fields.hpp"
#include "shared/level/level.hpp"
#include "shared/level/problem.hpp"
#include "shared/level/trail.hpp"

namespace kasuri {

/// The names that a document may mention.
class Names {
 public:
  Names() = default;
  explicit Names(std::vector<std::string> names)
      : list_(std::move(names)), set_(list_.begin(), list_.end()) {}

  bool has(const std::string& name) const { return set_.count(name) != 0; }
  const std::vector<std::string>& list() const { return list_; }

 private:
  std::vector<std::string> list_;
  std::unordered_set<std::string> set_;
};

/// How a message names the place of its problem. Empty: in full.
using PlaceWords = std::function<std::string(const Place&)>;

/// Checks values against their fields, and gathers the problems.
class FieldCheck {
 public:
  FieldCheck(Names types, Names categories, PlaceWords words = {});

  Trail& trail() { return trail_; }

  /// For a whole level: says of a key that is newer than its format or rules what it needs, and
  /// knows its counters. The level must outlive the check.
  void mind_versions(const Level& level);

  // Each is of the value at the trail's end.
  void check(const Value& value, const Field& field);
  void check_record(const Value& value, const Record& record);

  /// Only the members that are there: nothing is found missing.
  void check_members(const Value& value, const Record& record);

  /// A problem at the trail's end. The message follows the place: " is missing".
  void report(Severity severity, const char* code, const std::string& message,
              std::optional<Fix> fix = std::nullopt);

  /// Whether so many have been found that further ones are only counted.
  bool is_full(Severity severity) const;

  std::vector<Problem> finish();

 private:
  void wrong_form(const Value& value, const Field& field);
  void check_number(const Value& value, const Field& field);
  void check_numbers(const Value& value, const Field& field);
  void check_name(const Value& value, const Field& field);
  void check_formula(const Value& value);
  void check_company(const Value& owner, const Field& field);
  void needs_rules(int rules);
  void check_items(const Value& value, const Field& field);
  void check_polygon(const Value& value);
  void check_form(const Value& value, const Record& record);
  void unknown_key(const Value& owner, const Member& member, const Record& record);
  const Fix& upgrade();
  Fix set_here(const std::string& label, Value value) const;

  Names types_;
  Names categories_;
  Names counters_;
  PlaceWords words_;
  Trail trail_;
  int rules_ = level_rules;
  const Level* level_ = nullptr;
  std::optional<Fix> upgrade_;
  std::vector<Problem> problems_;
  std::size_t found_[2] = {0, 0};  ///< By severity.
};

}  // namespace kasuri
