#pragma once

#include <string_view>

#include "runtime/sim/event.hpp"

namespace kasuri {

/// The name of the trigger or the phase that an event is of. Empty if there is none.
inline std::string_view name_in(const Stage& stage, const Event& event, const Detail* detail) {
  if (event.kind == EventKind::trigger) return stage.settings.triggers[event.row].name;

  const bool is_of_phase = event.kind == EventKind::phase || event.kind == EventKind::timeout;
  return is_of_phase && detail != nullptr ? stage.kinds[detail->who_kind].phase_name() : "";
}

}  // namespace kasuri
