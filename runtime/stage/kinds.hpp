#pragma once

#include <map>
#include <set>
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

  /// Adds what the stage's triggers can change each kind into, and then the kinds of beams.
  void finish();

 private:
  struct Variant {
    std::uint32_t type = 0;
    Value overrides;
    std::uint32_t kind = 0;
  };

  /// Where the level has the keys of a kind: each later layer overrides those before.
  using Layers = std::vector<std::pair<Place, Value>>;

  /// What a kind was made from.
  struct Source {
    Value record;
    Layers layers;
  };

  /// A child always `has_turn`.
  std::uint32_t add(const std::string& type, const Source& source, bool has_turn = false);

  /// The kind with some keys set by a `change` action, or by its next phase if `step` is
  /// `no_index`. It is made if it is new.
  std::uint32_t derived(std::uint32_t from, std::uint32_t step, const Value& keys,
                        const Place& place);

  void add_phases(std::uint32_t first);
  void add_changes();
  void add_beam(std::uint32_t gun);
  std::shared_ptr<const Pattern> pattern_named(const std::string& file);
  GunRange add_guns(const std::vector<Weapon>& weapons, const Value& written, const Place& place,
                    Key salt);
  std::uint32_t category_or_none(const std::string& name) const;

  Stage& stage_;
  std::unordered_map<std::string, std::uint32_t> types_;
  std::unordered_multimap<std::uint64_t, Variant> variants_;
  std::set<std::string> child_types_;
  std::vector<Source> sources_;                                 ///< One for each kind.
  std::unordered_multimap<std::uint64_t, std::uint32_t> made_;  ///< Kinds, by a hash of their keys.
  std::map<std::string, std::shared_ptr<const Pattern>> patterns_;
};

}  // namespace kasuri
