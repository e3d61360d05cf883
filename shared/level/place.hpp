#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/level/value.hpp"

namespace kasuri {

/// The way from a document's root to one value: `Place() / "types" / "ship" / "hitboxes" / 0`.
struct Place {
  struct Step {
    std::string key;                   ///< An index is here too, as digits.
    std::optional<std::size_t> index;  ///< Set when the step can lead into a list.

    friend bool operator==(const Step& a, const Step& b) { return a.key == b.key; }
  };

  std::vector<Step> steps;

  /// From a JSON pointer such as "/types/ship/hitboxes/0".
  static std::optional<Place> from_pointer(std::string_view pointer);

  std::string pointer() const;

  /// As messages show it: `types.ship.hitboxes[0]`.
  std::string text() const;

  bool empty() const { return steps.empty(); }
  Place parent() const;

  /// Without its first `count` steps.
  Place after(std::size_t count) const;

  friend bool operator==(const Place&, const Place&) = default;
};

Place operator/(Place place, std::string_view key);
Place operator/(Place place, std::size_t index);
Place operator/(Place place, int index);
Place operator/(Place place, const Place& rest);

const Value* find_at(const Value& root, const Place& place);

/// Records and lists on the way are made where they are missing.
Value with_at(const Value& root, const Place& place, Value value);
Value without_at(const Value& root, const Place& place);

}  // namespace kasuri
