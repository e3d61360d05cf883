#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "shared/format/assets.hpp"
#include "shared/level/face_colors.hpp"
#include "shared/level/logic.hpp"

// What a pack says of its game's own look, menu and story. The initialisers are the format's
// defaults, with which a game looks as Kasuri's own do.

namespace kasuri {

/// When a card shows.
enum class CardWhen { title, before_level, level_clear, game_over, ending, credits, victory };

/// Whether each card of an occasion is a screen of its own. Otherwise the first one dresses a
/// screen that every game has.
bool is_story(CardWhen when);

/// A screen's picture, words and music.
struct StoryCard {
  CardWhen when = CardWhen::before_level;
  std::string level;
  std::string heading;
  std::string text;
  std::string image;
  std::string background;
  std::string music;
  std::optional<int> ticks;
};

struct MenuChoice {
  std::string label;
  double value = 0;
};

/// A row of the title menu, which sets a counter.
struct MenuSetting {
  std::string counter;
  std::string label;
  std::vector<MenuChoice> choices;
  std::optional<double> start;

  /// The choice that is made until the player makes another. `choices` must not be empty.
  std::size_t first_choice() const;
};

enum class HudShow {
  score,
  best,
  lives,
  health,
  time,
  level,
  grazes,
  counter,
  counters,
  boss,
  text,
  image
};

/// A point of the view, row by row.
enum class HudAnchor {
  top_left,
  top,
  top_right,
  left,
  center,
  right,
  bottom_left,
  bottom,
  bottom_right
};

enum class HudAlign { left, center, right };

/// A HUD has units of its own, in which any view is 480 wide or 533 high, and no less either way.
struct HudItem {
  HudShow show = HudShow::score;
  std::string counter;
  Readout as = Readout::none;  ///< None, which files call "auto": as the level says.
  std::string image;
  std::string label;
  bool caption = true;
  HudAnchor anchor = HudAnchor::top_left;
  Vec2 offset{12, 4};
  Vec2 size{140, 40};
  HudAlign align = HudAlign::left;
  std::optional<Color> color;
};

struct HudLayout {
  // The widths of the panels beside the view.
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;
  std::string background;
  std::vector<HudItem> items;
  bool is_bare = false;  ///< Its list of items is empty, and not left out.

  bool is_built_in() const { return items.empty() && !is_bare; }
};

/// In a view of this size, from its top left.
Vec2 anchor_point(HudAnchor anchor, Vec2 view);
Rect item_box(const HudItem& item, Vec2 view);

/// The view with its panels.
Rect hud_frame(const HudLayout& layout, Vec2 view);

/// Whether `image` has an effect on an item.
bool takes_image(HudShow show);

struct Face {
  std::string font;
  FaceColors colors;
  std::vector<MenuSetting> menu;  ///< Each has at least one choice.
  std::vector<std::string> carry;
  HudLayout hud;
  std::vector<StoryCard> cards;

  Assets assets;  ///< Its pictures, music and font, by their paths from the pack's folder.

  /// Null if there is no such file, or it could not be read.
  std::shared_ptr<const std::string> file(const std::string& path) const;

  /// The indices of an occasion's cards. `level` is a path as the pack lists it.
  std::vector<std::size_t> cards_for(CardWhen when, const std::string& level = {}) const;

  /// The first card of an occasion; a blank one if there is none.
  const StoryCard& card_for(CardWhen when) const;
};

/// The keys of a pack that fill a Face.
const Record& face_record();

/// As files write them.
const std::string& name_of(CardWhen when);
const std::string& name_of(HudShow show);
const std::string& name_of(HudAnchor anchor);

}  // namespace kasuri
