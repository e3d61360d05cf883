#pragma once

#include <string>

#include "runtime/stage/stage.hpp"

// Triggers and phases as the lab tells of them.

namespace kasuri {

/// Its name, or "Trigger 3".
std::string trigger_name(const Stage& stage, std::size_t trigger);

/// The name of the phase that a kind is in, or "Phase 2".
std::string phase_title(const Kind& kind);

/// "any drone is destroyed"
std::string awaited_text(const When& when);

/// "adds 1 to kills". `object` stands for the object of the event.
std::string deed_text(const Action& action, const std::string& object);

/// "10,000", with up to six decimals.
std::string counted_text(double number);

/// "1 tick", "60 ticks"
std::string quantity_text(double count, const std::string& unit);

}  // namespace kasuri
