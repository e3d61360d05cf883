#include "runtime/game/hud_items.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "runtime/game/dressing.hpp"
#include "runtime/game/hud.hpp"
#include "runtime/game/readouts.hpp"
#include "runtime/scene/object_picture.hpp"

namespace kasuri {
namespace {

/// Draws one item: first its caption, if it has one, and then the rest in what that leaves.
class ItemPainter {
 public:
  ItemPainter(DrawList& list, Pictures& pictures, const Face& face, const HudItem& item, Rect box)
      : list_(list), pictures_(pictures), face_(face), item_(item), box_(box) {}

  void caption(const std::string& usual) {
    if (!item_.caption) return;

    TextStyle style = caption_style(list_, align());
    style.size = legible(list_, box_.size().y * 0.25);
    const Vec2 at{x_of(0), box_.min.y + style.size * 0.7};
    draw_within(list_, pictures_, item_.label.empty() ? usual : item_.label, at, style,
                box_.size().x);
    box_.min.y = std::min(box_.min.y + style.size * 1.3, box_.max.y - 8);
  }

  void figure(const std::string& text, Color usual) {
    const TextStyle style{.size = legible(list_, box_.size().y * 0.72),
                          .color = item_.color.value_or(usual),
                          .align = align(),
                          .shadow = true};
    draw_within(list_, pictures_, text, {x_of(0), box_.center().y}, style, box_.size().x);
  }

  void gauge(double share, Color usual) {
    const Rect bar = Rect::around(box_.center(), {box_.size().x / 2 - 2, box_.size().y * 0.18});
    draw_gauge(list_, bar, share, item_.color.value_or(usual));
  }

  /// So many icons, and dim ones up to `most`; or a figure, where they do not fit. `usual` draws
  /// one for an item that has no picture.
  void icons(double count, double most, Color color,
             const std::function<void(Rect, double)>& usual) {
    const double side = box_.size().y * 0.8;
    constexpr double most_icons = 200;
    const double room = std::min(most_icons, std::floor(box_.size().x / side));
    if (count > room || count < 0) return figure("\u00d7" + counter_text(count), color);

    const int slots = static_cast<int>(std::max(count, most <= room ? most : 0));
    for (int i = 0; i < slots; ++i) {
      const int place = item_.align == HudAlign::right ? slots - 1 - i : i;
      const Rect box = Rect::around({x_of(side * slots) + side * (place + 0.5), box_.center().y},
                                    Vec2{side, side} * 0.45);
      const double opacity = i + 1 <= count ? 1 : 0.22;
      if (!draw_image_in(list_, pictures_, face_.assets, item_.image, box, ImageFit::whole,
                         opacity)) {
        usual(box, opacity);
      }
    }
  }

  void counter(const Counter& counter, double value) {
    const Color color = item_.color.value_or(counter.color.value_or(list_.colors.accent));
    const Readout as = item_.as == Readout::none ? counter.show : item_.as;
    if (as == Readout::gauge) return gauge(counter_share(counter, value), color);
    if (as != Readout::icons) return figure(counter_text(value), color);

    icons(value, counter.max.value_or(1), color, [&](Rect box, double opacity) {
      fill_circle(list_, box.center(), box.size().x * 0.36, faded(color, opacity));
    });
  }

 private:
  TextAlign align() const { return static_cast<TextAlign>(item_.align); }

  /// The left end of something so wide. With no width, the point that text is aligned to.
  double x_of(double width) const {
    return box_.min.x + (box_.size().x - width) * static_cast<int>(item_.align) / 2;
  }

  DrawList& list_;
  Pictures& pictures_;
  const Face& face_;
  const HudItem& item_;
  Rect box_;
};

void draw_hud_item(DrawList& list, Pictures& pictures, const Stage& stage, const World& world,
                   const Face& face, const HudItem& item, Rect box, std::int64_t high_score) {
  ItemPainter paint(list, pictures, face, item, box);
  const auto captioned = [&](const char* caption, const std::string& figure) {
    paint.caption(caption);
    paint.figure(figure, list.colors.text);
  };

  switch (item.show) {
    case HudShow::score:
      return captioned("SCORE", score_text(world.score));
    case HudShow::best:
      return captioned("BEST", score_text(std::max(high_score, world.score)));
    case HudShow::time:
      return captioned(stage.settings.win.survive ? "SURVIVE" : "TIME", clock_of(stage, world));
    case HudShow::level:
      return captioned("LEVEL", stage.settings.name);
    case HudShow::grazes:
      return captioned("GRAZE", score_text(static_cast<std::int64_t>(world.grazes)));
    case HudShow::lives:
      paint.caption("LIVES");
      return paint.icons(world.lives, 0, list.colors.text, [&](Rect icon, double) {
        draw_object_in(list, pictures, stage.assets, life_icon(stage), icon);
      });
    case HudShow::health:
      paint.caption("HEALTH");
      return paint.gauge(players_health(stage, world), list.colors.accent);
    case HudShow::counter:
      for (std::size_t i = 0; i < world.counters.size(); ++i) {
        const auto& [name, counter] = stage.settings.counters[i];
        if (name != item.counter) continue;
        paint.caption(counter.label.empty() ? caption_of(name) : counter.label);
        paint.counter(counter, world.counters[i]);
      }
      return;
    case HudShow::counters:
      box.max.y -= draw_counters(list, pictures, stage, world, box, face.hud, OwnItems::left_out);
      return draw_boosts(list, pictures, world, box);
    case HudShow::boss:
      return draw_boss_bars(list, pictures, stage, world, box);
    case HudShow::text:
      return draw_fitted(list, pictures, item.label, box,
                         {.size = box.size().y * 0.6,
                          .color = item.color.value_or(list.colors.text),
                          .align = static_cast<TextAlign>(item.align),
                          .shadow = true});
    case HudShow::image:
      draw_image_in(list, pictures, face.assets, item.image, box, ImageFit::whole);
      return;
  }
}

}  // namespace

void draw_hud_panels(DrawList& list, Pictures& pictures, const Face& face, const HudPlace& place) {
  const Lens outer = std::exchange(list.lens, place.lens);
  const Rect frame = hud_frame(face.hud, place.view);
  const Vec2 view = place.view;
  for (const Rect panel :
       {Rect{frame.min, {0, frame.max.y}}, Rect{{view.x, frame.min.y}, frame.max},
        Rect{{0, frame.min.y}, {view.x, 0}}, Rect{{0, view.y}, {view.x, frame.max.y}}}) {
    if (panel.size().x <= 0 || panel.size().y <= 0) continue;

    fill_box(list, panel, list.colors.panel);
    draw_image_in(list, pictures, face.assets, face.hud.background, panel, ImageFit::cropped);
    stroke_box(list, panel, {.color = faded(list.colors.dim, 0.3), .width = 1});
  }
  list.lens = outer;
}

void draw_hud_items(DrawList& list, Pictures& pictures, const Stage& stage, const World& world,
                    const Face& face, const HudPlace& place, std::int64_t high_score) {
  const Lens outer = std::exchange(list.lens, place.lens);
  for (const HudItem& item : face.hud.items) {
    draw_hud_item(list, pictures, stage, world, face, item, item_box(item, place.view), high_score);
  }
  draw_notice(list, pictures, world, place.view);
  list.lens = outer;
}

}  // namespace kasuri
