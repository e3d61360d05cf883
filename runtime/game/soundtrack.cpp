#include "runtime/game/soundtrack.hpp"

#include <algorithm>
#include <array>

#include "runtime/media/sound_file.hpp"
#include "runtime/sim/body.hpp"

namespace kasuri {
namespace {

struct SoundWish {
  Cue cue;
  const std::string* file = nullptr;
};

/// The sound of whichever of the two has one of its own.
const std::string* chosen_sound(const Stage& stage, std::string Sounds::* which,
                                std::uint32_t first_kind, std::uint32_t second_kind = no_index) {
  for (const std::uint32_t kind : {first_kind, second_kind}) {
    if (kind == no_index) continue;
    const std::string& file = stage.kinds[kind].parts.sounds.*which;
    if (!file.empty()) return &file;
  }
  return nullptr;
}

std::optional<SoundWish> wish_for(const Stage& stage, EventKind kind, const Detail& detail) {
  const std::uint32_t who = detail.who_kind;
  const std::uint32_t other = detail.other_kind;
  if (who == no_index) return std::nullopt;
  const Parts& parts = stage.kinds[who].parts;

  switch (kind) {
    case EventKind::fire: {
      const bool friendly = parts.control || parts.category == "option";
      return SoundWish{friendly ? Cue::shot : Cue::enemy_shot,
                       chosen_sound(stage, &Sounds::shot, who, other)};
    }
    case EventKind::damage:
      if (!detail.who_hurt && !detail.other_hurt) return std::nullopt;
      return SoundWish{Cue::hit, chosen_sound(stage, &Sounds::hit, who, other)};
    case EventKind::break_:
      if (const auto* own = chosen_sound(stage, &Sounds::hit, other))
        return SoundWish{Cue::hit, own};
      return SoundWish{detail.other_hurt ? Cue::hit : Cue::wall,
                       chosen_sound(stage, &Sounds::bounce, other, who)};
    case EventKind::bounce:
    case EventKind::launch:
      return SoundWish{Cue::bounce, chosen_sound(stage, &Sounds::bounce, other, who)};
    case EventKind::wall:
      return SoundWish{Cue::wall, chosen_sound(stage, &Sounds::bounce, who)};
    case EventKind::collect:
      return SoundWish{Cue::pickup, chosen_sound(stage, &Sounds::pickup, other, who)};
    case EventKind::graze:
      return SoundWish{Cue::graze};
    case EventKind::destroyed: {
      // A spent bullet has been heard already, as a hit.
      const std::string* own = chosen_sound(stage, &Sounds::destroyed, who);
      const Vec2 half = stage.kinds[who].half;
      if (own == nullptr && parts.score == 0 && std::min(half.x, half.y) <= 7) return std::nullopt;

      const bool by_ball = other != no_index && stage.kinds[other].is_ball;
      return SoundWish{parts.health_bar ? Cue::blast
                       : by_ball        ? Cue::shatter
                                        : Cue::destroyed,
                       own};
    }
    case EventKind::explode:
    case EventKind::phase:
      return SoundWish{Cue::blast};
    case EventKind::life_lost:
      return SoundWish{Cue::life_lost};
    default:
      return std::nullopt;
  }
}

}  // namespace

std::shared_ptr<const SoundClip> Soundtrack::clip_for(const Stage& stage, const std::string& file,
                                                      Cue cue) {
  if (file == "none") return nullptr;

  const auto asset = stage.assets.find(file);
  if (asset == stage.assets.end() || !asset->second.bytes) return cue_clip(cue);

  auto& clip = decoded_[asset->second.bytes];
  if (!clip) {
    auto sound = decode_sound(asset->second.bytes, file);
    clip = sound ? std::make_shared<const SoundClip>(std::move(*sound)) : cue_clip(cue);
  }
  return clip;
}

bool Soundtrack::may_hear(const SoundClip* clip, int tick, int gap) {
  const auto [last, is_first] = heard_.try_emplace(clip, tick);
  if (!is_first && tick - last->second < gap) return false;
  last->second = tick;
  return true;
}

void Soundtrack::hear_trigger(const Stage& stage, const World& world, const Trigger& trigger,
                              Mixer& mixer) {
  for (const Action& action : trigger.actions) {
    if (!action.sound) continue;

    auto clip = clip_for(stage, *action.sound, Cue::pickup);
    if (may_hear(clip.get(), world.tick, 1)) mixer.play(std::move(clip));
  }
}

void Soundtrack::hear(const Stage& stage, const World& world, const Events& events, Mixer& mixer) {
  // Blocks broken in a row climb a pentatonic scale.
  constexpr std::array rising{1.0, 1.122, 1.26, 1.498, 1.682, 2.0};
  constexpr int ticks_between_shots = 4;

  // What fired as the level began has left no events.
  for (std::size_t i = 0; world.tick == 1 && i < stage.triggers.size(); ++i) {
    if (!stage.triggers[i].is_late && times_fired(world, i) > 0)
      hear_trigger(stage, world, stage.settings.triggers[i], mixer);
  }

  for (const Event& event : events.list) {
    if (event.kind == EventKind::trigger) {
      hear_trigger(stage, world, stage.settings.triggers[event.row], mixer);
    }
    if (event.kind == EventKind::trigger || event.kind == EventKind::rollback) {
      mixer.play_music(music_of(stage, world));
    }

    const Detail* detail = events.detail(event);
    const auto wish = detail != nullptr ? wish_for(stage, event.kind, *detail) : std::nullopt;
    if (!wish) continue;

    auto clip =
        wish->file != nullptr ? clip_for(stage, *wish->file, wish->cue) : cue_clip(wish->cue);
    const int gap =
        event.kind == EventKind::fire || wish->cue == Cue::hit ? ticks_between_shots : 1;
    if (!may_hear(clip.get(), world.tick, gap)) continue;

    double pitch = 1;
    if (wish->cue == Cue::bounce) streak_ = 0;
    if (wish->cue == Cue::shatter && wish->file == nullptr) {
      pitch = rising[std::min(static_cast<std::size_t>(streak_++), rising.size() - 1)];
    }
    const double across = std::clamp((detail->who_at.x - world.camera.x) / stage.view.x, 0.0, 1.0);
    mixer.play(std::move(clip), 1, across - 0.5, pitch);
  }

  if (world.outcome != Outcome::playing) {
    mixer.play(cue_clip(world.outcome == Outcome::won ? Cue::won : Cue::lost));
  }
}

std::shared_ptr<const std::string> music_of(const Stage& stage, const World& world) {
  const auto asset = stage.assets.find(world.music.empty() ? stage.settings.music : world.music);
  return asset == stage.assets.end() ? nullptr : asset->second.bytes;
}

std::vector<Problem> sound_problems(const Assets& assets) {
  std::vector<Problem> problems;
  for (const auto& [path, asset] : assets) {
    if (asset.kind != FileKind::sound || !asset.bytes) continue;

    if (const auto stream = SoundStream::open(asset.bytes, path); !stream) {
      problems.emplace_back(stream.error()).severity = Severity::warning;
    }
  }
  return problems;
}

}  // namespace kasuri
