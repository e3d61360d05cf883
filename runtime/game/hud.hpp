#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/scene/pictures.hpp"
#include "runtime/sim/world.hpp"

namespace kasuri {

struct GameCost;

namespace hud_color {
constexpr Color text{240, 244, 255};
constexpr Color dim{150, 162, 192};
constexpr Color accent{92, 200, 255};
constexpr Color gold{255, 208, 96};
constexpr Color danger{255, 92, 112};
constexpr Color panel{8, 10, 20};
}  // namespace hud_color

/// The lens under which a box of the target is at least 480 by 533, from its top left, so that
/// lettering suits a view of any size.
Lens hud_lens(Rect pixels);

/// Sets a list's lens to hud_lens(), and restores it when it ends.
class HudFrame {
 public:
  HudFrame(DrawList& list, Rect pixels);
  ~HudFrame() { list_.lens = outer_; }
  HudFrame(const HudFrame&) = delete;
  HudFrame& operator=(const HudFrame&) = delete;

  Vec2 size() const { return size_; }

 private:
  DrawList& list_;
  Lens outer_;
  Vec2 size_;
};

/// With thousands apart: "12,300".
std::string score_text(std::int64_t score);

// Each of these draws within `view`, which is in the target's pixels.

/// Score, lives, time to survive, timed pickups and the health of bosses.
void draw_hud(DrawList& list, Pictures& pictures, const Stage& stage, const World& world, Rect view,
              std::int64_t high_score = 0);

/// Names the key that launches a ball, once one has waited for it a while.
void draw_launch_hint(DrawList& list, Pictures& pictures, const Stage& stage, const World& world,
                      Rect view, std::string_view key);

/// Says how a game that is over has ended.
void draw_ending(DrawList& list, Pictures& pictures, const World& world, Rect view, double opacity);

void draw_cost(DrawList& list, Pictures& pictures, const World& world, const GameCost& cost,
               Rect view);

}  // namespace kasuri
