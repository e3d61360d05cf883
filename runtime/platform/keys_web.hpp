#pragma once

#include <string_view>

#include "runtime/media/input_event.hpp"

namespace kasuri {

/// The key at the place that a browser calls `code`, such as "KeyW"; or keycode::none.
KeyCode key_of_browser_code(std::string_view code);

}  // namespace kasuri
