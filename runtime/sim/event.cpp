#include "runtime/sim/event.hpp"

namespace kasuri {

std::string_view name_of(EventKind kind) {
  constexpr std::string_view names[] = {"damage",  "bounce", "break",     "collect",   "graze",
                                        "notify",  "fire",   "wall",      "destroyed", "explode",
                                        "launch",  "phase",  "life_lost", "respawn",   "enter",
                                        "timeout", "wiped",  "trigger",   "rollback"};
  return names[static_cast<std::size_t>(kind)];
}

std::pair<std::string_view, std::string_view> hitbox_names(const Stage& stage, const Event& event,
                                                           const Detail* detail) {
  if (detail == nullptr || !event.is_contact()) return {};
  return {hitbox_numbered(stage.kinds[detail->who_kind].parts, detail->who_hitbox).name,
          hitbox_numbered(stage.kinds[detail->other_kind].parts, detail->other_hitbox).name};
}

}  // namespace kasuri
