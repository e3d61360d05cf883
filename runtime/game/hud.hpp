#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/game/hints.hpp"
#include "runtime/scene/lettering.hpp"
#include "runtime/sim/world.hpp"

namespace kasuri {

struct GameCost;
struct HudLayout;

/// No text is smaller, in pixels at 100%: CSS pixels, on the web.
constexpr double smallest_text = 12;

/// A size of text under the list's lens, made larger if it would be too small to read.
double legible(const DrawList& list, double size);

/// For the small words that say what a figure is.
TextStyle caption_style(const DrawList& list, TextAlign align);

/// A name as a caption: "mid_boss" gives "MID BOSS".
std::string caption_of(std::string name);

/// The pixels to a unit at which a box is at least 480 by 533.
double hud_zoom(Vec2 pixels);

/// Sets a list's lens so that lettering suits a box of the target, from its top left, and restores
/// it when it ends. A large box goes by hud_zoom(). A small one is measured in pixels at 100%,
/// and takes in some of what lies beside it if it is narrower than 300.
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

/// One line of text, which shrinks to be no wider than `width`, and is cut only at the smallest
/// size.
void draw_within(DrawList& list, Pictures& pictures, std::string_view text, Vec2 at,
                 TextStyle style, double width);

/// Text in a box, which wraps and shrinks to fit. It is cut only if it
/// is still too long at the smallest size.
void draw_fitted(DrawList& list, Pictures& pictures, std::string_view text, Rect box,
                 TextStyle style);

/// In centred rows, in the middle of a box.
void draw_hints(DrawList& list, Pictures& pictures, const std::vector<Hint>& hints, Rect box);

/// Minutes and seconds: "1:05".
std::string minutes_text(int ticks);

/// With thousands apart: "12,300".
std::string score_text(std::int64_t score);

// Each of these draws within `view`, which is in the target's pixels.

/// The built-in HUD: score, lives, time to survive, counters, timed pickups, bosses and a trigger's
/// text. Where it stands in for a layout, it shows that one's counters too.
void draw_hud(DrawList& list, Pictures& pictures, const Stage& stage, const World& world, Rect view,
              const HudLayout& layout, std::int64_t high_score = 0);

/// Says how to launch a ball, once one has waited a while.
void draw_launch_hint(DrawList& list, Pictures& pictures, const Stage& stage, const World& world,
                      Rect view, std::string_view hint);

/// Says how a game that is over has ended.
void draw_ending(DrawList& list, Pictures& pictures, const World& world, Rect view, double opacity);

void draw_cost(DrawList& list, Pictures& pictures, const World& world, const GameCost& cost,
               Rect view);

}  // namespace kasuri
