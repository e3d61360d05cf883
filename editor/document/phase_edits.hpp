#pragma once

#include <cstddef>
#include <string>

#include "editor/document/list_edits.hpp"
#include "shared/level/level.hpp"

// Phases as a designer sees them. They are counted from 1 here, and 0 is the opening.

namespace kasuri {

/// "Opening", the phase's name, or "Phase 2".
std::string phase_title(const Value& phases, std::size_t phase);

/// Where a type with so many phases says how long one lasts: the next one's `after` or, for the
/// last, a `lifetime`.
Place timer_place(std::size_t count, std::size_t phase);

/// When a phase of a type begins, in a sentence.
std::string beginning_text(const Value& record, std::size_t phase);

/// The `phases` of a type, with one removed, duplicated or moved. The healths at which phases begin
/// stay in their order, so that none is skipped.
Value with_phase_edited(const Value& record, std::size_t phase, ItemEdit edit);

/// The same with one more at the end.
Value with_phase_added(const Level& level, const Value& record);

}  // namespace kasuri
