#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <tl/expected.hpp>
#include "editor/document/tuning.hpp"
#include "shared/level/fields.hpp"

namespace kasuri {

// What typing and dragging do to a field's number. `component` is one number of a pair or a region.

/// Why a typed number cannot be taken as it is; empty if it can.
std::string range_complaint(const Field& field, double typed);

/// Takes the nearest number that the field allows. "Above 0" has no nearest, and gives nothing.
std::optional<Retune> typed_retune(const Field& field, std::optional<std::size_t> component,
                                   double typed);

/// What was typed where a formula can stand: a number if it is plain arithmetic, and else the
/// formula's text. The error says what is wrong.
tl::expected<Value, std::string> typed_formula(const Level& level, const Field& field,
                                               const std::string& text);

/// A formula stays as it is. Adds what a drag of so many pixels is worth in this field, in round
/// steps or a tenth of them.
Retune dragged_retune(const Field& field, std::optional<std::size_t> component, double pixels,
                      bool fine);

}  // namespace kasuri
