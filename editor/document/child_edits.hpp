#pragma once

#include <array>
#include <string>
#include <vector>

#include "editor/document/document.hpp"
#include "editor/document/tuning.hpp"

namespace kasuri {

enum class ChildPreset { turret, shield, barrel, arm, orbit, tail };

struct ChildPresetWords {
  const char* type;  ///< What its type is called.
  const char* name;
  const char* help;
};

/// In the order of ChildPreset.
constexpr std::array<ChildPresetWords, 6> child_presets{{
    {"turret", "Turret", "Fires by itself, and can be destroyed alone"},
    {"shield", "Shield", "Nothing hurts its parent until it is destroyed"},
    {"barrel", "Barrel", "Turns to its target, and fires the way that it points"},
    {"arm", "Arm", "Swings about its shoulder"},
    {"satellite", "Orbit", "Circles its parent"},
    {"segment", "Tail", "A chain that is dragged along behind"},
}};

/// With one more child, where the subject has none yet. Its type is made, unless the level has one
/// of that name that suits.
Level with_child(const Level& level, const Subject& subject, ChildPreset preset);

/// The types that list this one as a child or an option, in file order.
std::vector<std::string> parent_types(const Level& level, const std::string& type);

/// Makes a type what the inspector shows.
void go_to_type(Document& document, const std::string& type);

/// The same by selecting its first object, if it has one, so that the grips are on that.
void go_to_object_of(Document& document, const std::string& type);

}  // namespace kasuri
