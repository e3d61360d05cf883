#include "runtime/player/story.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "runtime/game/dressing.hpp"
#include "runtime/game/hud.hpp"

namespace kasuri {
namespace {

constexpr double widest_story = 560;
constexpr double story_leading = 1.5;
constexpr double story_padding = 14;

/// Text that does not fit stands still for a while at each end, and rolls between them.
constexpr double roll_rest_seconds = 3;
constexpr double roll_lines_a_second = 0.9;

std::vector<std::string> story_lines(Pictures& pictures, std::string_view text,
                                     const TextStyle& style, double width) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::string_view paragraph = text.substr(0, text.find('\n'));
    const std::vector<std::string> wrapped = wrap_lines(pictures, paragraph, style, width);
    lines.insert(lines.end(), wrapped.begin(), wrapped.end());
    if (wrapped.empty()) lines.emplace_back();
    text.remove_prefix(std::min(paragraph.size() + 1, text.size()));
  }
  return lines;
}

void draw_rolling(DrawList& list, Pictures& pictures, const std::vector<std::string>& lines,
                  TextStyle style, Rect box, double seconds) {
  const double step = style.size * story_leading;
  const double excess = std::max(step * static_cast<double>(lines.size()) - box.size().y, 0.0);
  const double speed = step * roll_lines_a_second;
  const double time = std::fmod(seconds, excess / speed + 3 * roll_rest_seconds);
  double y = box.min.y + step / 2 - std::clamp((time - roll_rest_seconds) * speed, 0.0, excess);

  const Color color = style.color;
  for (const std::string& line : lines) {
    const double presence = std::min(y - box.min.y, box.max.y - y) / (step / 2);
    style.color = faded(color, std::clamp(presence, 0.0, 1.0));
    if (presence > 0) draw_text(list, pictures, line, {box.center().x, y}, style);
    y += step;
  }
}

}  // namespace

void draw_story_card(DrawList& list, Pictures& pictures, const Face& face, const StoryCard& card,
                     Rect box, double seconds) {
  const double opacity = std::clamp(seconds * 4, 0.0, 1.0);
  const bool has_words = !card.heading.empty() || !card.text.empty();
  const std::optional<Patch> image = pictures.image(face.assets, card.image);

  // In a low window the picture goes beside the words.
  Rect picture = box;
  const bool is_beside = image && has_words && box.size().y < 320;
  if (is_beside) picture.max.x = box.min.x = box.min.x + box.size().x * 0.4;

  const double width = std::min(box.size().x, widest_story) - 2 * story_padding;
  const TextStyle style{.size = legible(list, 17),
                        .color = faded(list.colors.text, opacity),
                        .align = TextAlign::center,
                        .shadow = true};
  const std::vector<std::string> lines = story_lines(pictures, card.text, style, width);
  const double heading = card.heading.empty() ? 0 : 52;
  const double wanted = !has_words
                            ? 0
                            : heading + 2 * story_padding +
                                  style.size * story_leading * static_cast<double>(lines.size());

  double above = 0;
  if (image && !is_beside) {
    const double at_full_width = box.size().x * image->height / image->width;
    const double share = has_words ? std::clamp(1 - wanted / box.size().y, 0.35, 0.6) : 1;
    above = std::min(at_full_width, box.size().y * share);
  }
  const double height = std::min(wanted, box.size().y - above);
  const double top = box.center().y - (above + height) / 2;
  if (!is_beside) picture = {{box.min.x, top}, {box.max.x, top + above}};
  draw_image_in(list, pictures, face.assets, card.image, picture.grown(-4), ImageFit::whole,
                opacity);
  if (!has_words) return;

  // Words keep to the bottom of a background that has them to itself, so that it can be seen.
  const bool has_background = pictures.image(face.assets, card.background).has_value();
  const double middle =
      has_background && !image ? box.max.y - height / 2 : top + above + height / 2;
  const Rect panel =
      Rect::around({box.center().x, middle}, {width / 2 + story_padding, height / 2});
  if (has_background) fill_box(list, panel, faded(list.colors.panel, 0.78 * opacity), 10);

  Rect words = panel.grown(-story_padding);
  draw_fitted(list, pictures, card.heading, {words.min, {words.max.x, words.min.y + 44}},
              {.size = 30,
               .color = faded(list.colors.highlight, opacity),
               .align = TextAlign::center,
               .tracking = 0.06,
               .shadow = true});
  words.min.y += heading;
  draw_rolling(list, pictures, lines, style, words, seconds);
}

}  // namespace kasuri
