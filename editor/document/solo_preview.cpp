#include "editor/document/solo_preview.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace kasuri {
namespace {

constexpr std::size_t crowded_preview = 20'000;

/// Of Stepper::work(), for one frame.
constexpr std::uint64_t preview_effort = 12'000'000;

Playhead solo_playhead(Stage stage) {
  InputLog inputs = solo_inputs(stage, 4 * preview_ticks);
  return rehearsal_of(std::move(stage), std::move(inputs));
}

}  // namespace

bool has_aspect(const Value& record, Aspect aspect) {
  if (aspect == Aspect::weapons) {
    return !record["weapons"].items().empty() || !record["options"].items().empty() ||
           !record["children"].items().empty();
  }
  return record["velocity"].pair().value_or(Vec2()) != Vec2() || record.has("path") ||
         record.has("sine") || record.has("homing") || record.has("wave");
}

std::optional<Aspect> aspect_of_key(const std::string& key) {
  if (key == "weapons" || key == "children") return Aspect::weapons;
  if (has_aspect(Value::record({{key, Vec2{1, 1}}}), Aspect::movement)) return Aspect::movement;
  return std::nullopt;
}

Result<SoloPreview> SoloPreview::make(const Level& level, const Assets& assets, const Value& record,
                                      std::optional<Vec2> at, Aspect aspect, std::size_t phase) {
  return compile(solo(level, record, at, aspect, phase), assets).map([&](Stage&& stage) {
    return SoloPreview(std::move(stage), parts_of(in_phase(record, phase)), aspect);
  });
}

SoloPreview::SoloPreview(Stage stage, const Parts& parts, Aspect aspect)
    : playhead_(solo_playhead(std::move(stage))), area_{{}, playhead_.stage().view} {
  if (aspect == Aspect::whole) {
    length_ = 2 * preview_ticks;
    return;
  }
  if (aspect == Aspect::weapons) {
    runs_out_ = parts.children.empty() && !parts.weapons.empty() &&
                std::ranges::all_of(parts.weapons, [](const Weapon& weapon) {
                  return weapon.times || (!weapon.pattern.empty() && !weapon.loop);
                });
    if (parts.lifetime) length_ = std::min(length_, *parts.lifetime + 100);
    return;
  }

  trail_ = solo_trail(playhead_.stage(), 2 * preview_ticks);
  const int wave = parts.wave ? (parts.wave->count - 1) * parts.wave->every : 0;
  const auto rest = std::ranges::find_if(trail_.rbegin(), trail_.rend(),
                                         [&](Vec2 at) { return at != trail_.back(); });
  length_ = std::min(static_cast<int>(trail_.rend() - rest) + wave + 40, 4 * preview_ticks);

  if (!trail_.empty() && !parts.homing) area_ = Rect::around(trail_.front(), {90, 60});
  for (const Vec2 at : trail_) {
    area_ = area_.united(Rect::around(at, picture_size(parts)));
  }
}

std::string SoloPreview::fault() const {
  // The preview's own type is none that the designer knows.
  const std::string own = std::string("types.") + solo_id;
  const std::string& fault = world().fault;
  return fault.starts_with(own) ? fault.substr(fault.find('.', own.size()) + 1) : fault;
}

double SoloPreview::show(double ticks, bool resting) {
  if (resting && most_in_flight_ > 0) ticks = std::min(busiest_tick_ + 24, length_ - 1) + 0.5;
  if (!playhead_.seek(static_cast<int>(std::fmod(ticks, length_)), preview_effort)) {
    ticks = world().tick;
  }

  const World& now = world();
  const bool spent =
      runs_out_ && most_in_flight_ > 0 && in_flight() == 0 && now.tick > busiest_tick_;
  if (spent || now.object_count() > crowded_preview) length_ = std::min(length_, now.tick + 20);
  if (!resting && in_flight() > most_in_flight_) {
    most_in_flight_ = in_flight();
    busiest_tick_ = now.tick;
  }
  return ticks;
}

}  // namespace kasuri
