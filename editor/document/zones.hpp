#pragma once

#include <cstddef>
#include <vector>

#include "shared/level/value.hpp"

// Edits to a bar's list of zones. Each keeps what else a zone says, and writes the weights as the
// smallest whole numbers that are exact, where there are such.

namespace kasuri {

/// No edit makes a zone narrower than this share of the bar.
constexpr double narrowest_zone = 0.01;

/// Each zone's share of the width.
std::vector<double> zone_fractions(const Value& zones);

/// Where each zone but the last ends, from 0 at the bar's left end to 1 at its right.
std::vector<double> zone_dividers(const Value& zones);

/// The simplest fraction within `tolerance` of a position, or else the nearest hundredth.
double snapped_divider(double position, double tolerance);

/// Only the two zones beside the divider change. With `both_sides`, the divider as far from the
/// other end mirrors it.
Value with_divider(const Value& zones, std::size_t divider, double position,
                   bool both_sides = false);

/// The difference comes from the neighbour nearer the centre, so that zones can be typed one after
/// another from the ends inwards. If that has too little, all others give in proportion.
Value with_zone_fraction(const Value& zones, std::size_t zone, double fraction);

/// The same by a share of the bar, snapped to a simple fraction that is near.
Value with_zone_widened(const Value& zones, std::size_t zone, double by);

/// Cuts a zone in two, which together bounce as it did. With no zones, makes the first.
Value with_zone_split(const Value& zones, std::size_t zone);
Value with_widest_zone_split(const Value& zones);

/// Its neighbour nearer the centre takes its room.
Value without_zone(const Value& zones, std::size_t zone);

/// The right half becomes the mirror image of the left.
Value mirrored_zones(const Value& zones);

/// Equal zones that send the ball further sideways the further out it lands.
Value fan_zones(int count);

}  // namespace kasuri
