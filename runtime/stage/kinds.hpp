#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "runtime/stage/stage.hpp"

namespace kasuri {

/// Adds a valid level's kinds, and their guns, to a stage whose categories are named already.
class KindMaker {
 public:
  /// Makes a kind of each type.
  explicit KindMaker(Stage& stage);

  /// The kind of an object: its type's, or one shared by all that have the same overrides.
  std::uint32_t kind_of(const Object& object, std::size_t index);

 private:
  struct Variant {
    std::uint32_t type = 0;
    Value overrides;
    std::uint32_t kind = 0;
  };

  /// Where the level has the keys of a kind: each later layer overrides those before.
  using Layers = std::vector<std::pair<Place, Value>>;

  std::uint32_t add(const std::string& type, const Value& record, const Layers& layers);
  void add_phases(std::uint32_t first, Value record, Layers layers);
  std::shared_ptr<const Pattern> pattern_named(const std::string& file);
  GunRange add_guns(const std::vector<Weapon>& weapons, const Place& place);
  std::uint32_t category_or_none(const std::string& name) const;

  Stage& stage_;
  std::unordered_map<std::string, std::uint32_t> types_;
  std::unordered_multimap<std::uint64_t, Variant> variants_;
  std::map<std::string, std::shared_ptr<const Pattern>> patterns_;
};

}  // namespace kasuri
