#pragma once

#include <vector>

#include "runtime/media/input_event.hpp"

namespace kasuri {

/// Adds what each finger does on an element of the page to `events`, which must outlive the
/// page's listeners.
void listen_to_touches(const char* selector, std::vector<InputEvent>& events);

/// Whether the device is mainly worked by touch, as a phone is.
bool is_worked_by_touch();

}  // namespace kasuri
