#pragma once

#include "shared/pattern/pattern.hpp"

namespace kasuri {

/// It errs towards finding one: it asks what a runner can reach, and not in what order.
Pattern::Departures departures_of(const Pattern& pattern);

}  // namespace kasuri
