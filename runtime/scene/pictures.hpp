#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/media/atlas_page.hpp"
#include "shared/format/assets.hpp"

namespace kasuri {

/// Font files. A character comes from the first that has it.
using FontFiles = std::vector<std::shared_ptr<const std::string>>;

/// Built-in pictures that no type can choose.
enum class Decal { glow, spark, flame, fade, cloud, missing };

struct Glyph {
  Patch patch;  ///< Empty for a space.
  Vec2 offset;  ///< Of its top left, from the pen on the baseline.
  Vec2 size;
  double advance = 0;
};

/// Every picture that draw lists refer to, each made when it is first asked for. One serves a whole
/// program, with any number of levels: users' images are known by their contents, so one that has
/// changed shows as soon as its Assets are loaded again.
class Pictures {
 public:
  explicit Pictures(FontFiles fonts = {});
  ~Pictures();
  Pictures(Pictures&&) noexcept;
  Pictures& operator=(Pictures&&) noexcept;

  /// Built-in art, painted to be sharp at about `pixels` on the target. `wear` is from 0, for
  /// whole, to `most_wear`. The patch takes in the margin for its glow.
  Patch art(Art art, Vec2 pixels, int wear = 0);
  static constexpr int most_wear = 3;

  Patch decal(Decal decal);

  /// A user's whole image. Nothing when it is missing or cannot be decoded.
  /// Each of `halvings` gives a copy of half the size, for drawing it small without shimmer.
  std::optional<Patch> image(const Assets& assets, std::string_view path, int halvings = 0);

  /// Letters come from this font from now on, where it has them; null for none. Gives the one
  /// that was in use.
  std::shared_ptr<const std::string> use_font(std::shared_ptr<const std::string> font);

  /// At a font size of `pixels`.
  const Glyph& glyph(char32_t character, int pixels);

  /// A warning for each of a level's images that was read but cannot be shown.
  std::vector<Problem> image_problems(const Assets& assets);

  /// Forgets all pictures if they have grown past a budget. Call it between frames: a draw list
  /// made before must not be drawn after.
  void trim();

  const std::vector<AtlasPage>& pages() const;

 private:
  struct Store;
  std::unique_ptr<Store> store_;
};

}  // namespace kasuri
