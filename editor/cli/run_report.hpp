#pragma once

#include <string>

#include "runtime/sim/event.hpp"
#include "runtime/sim/world.hpp"

// What `kasuri run` prints.

namespace kasuri {

Value event_value(const Stage& stage, int tick, const Event& event, const Detail* detail);

/// The same as a line of text.
std::string event_line(const Value& event);

/// Everything but the events.
Value run_value(const Stage& stage, const World& world);
std::string run_summary(const World& world);

}  // namespace kasuri
