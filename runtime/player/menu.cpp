#include "runtime/player/menu.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "runtime/game/hud.hpp"

namespace kasuri {
namespace {

constexpr double page_margin = 12;
constexpr double column_gap = 16;
constexpr double widest_row = 360;
constexpr double widest_head = 456;

double zoom_to_fit(Vec2 page, Vec2 window) {
  return std::min(window.x / page.x, window.y / page.y);
}

double page_zoom(Vec2 window, double ui_scale) {
  const double most_that_fits =
      std::max(zoom_to_fit({320, 500}, window), zoom_to_fit({560, 300}, window));
  return std::max({zoom_to_fit({480, 533}, window), std::min(ui_scale, most_that_fits), 0.01});
}

void draw_chevron(DrawList& list, Vec2 middle, double side, Color color) {
  const Vec2 tip = middle + Vec2{3 * side, 0};
  const std::array<Vec2, 3> corners{{tip + Vec2{-6 * side, -6}, tip, tip + Vec2{-6 * side, 6}}};
  stroke_path(list, corners, {.color = color, .width = 1.8 * list.lens.zoom / list.ui_scale});
}

void draw_gauge(DrawList& list, Rect box, int step, Color color) {
  const double pitch = box.size().x / MenuItem::most_steps;
  for (int i = 0; i < MenuItem::most_steps; ++i) {
    const Vec2 middle{box.min.x + pitch * (i + 0.5), box.center().y};
    fill_box(list, Rect::around(middle, {pitch / 2 - 1.5, 7}), faded(color, i < step ? 1 : 0.18),
             2);
  }
}

}  // namespace

RowParts::RowParts(Rect row) {
  const auto between = [&row](double left, double right) {
    return Rect{{left, row.min.y}, {right, row.max.y}};
  };
  label = between(row.min.x, row.min.x + 94);
  less = between(label.max.x, label.max.x + smallest_target);
  more = between(row.max.x - smallest_target, row.max.x);
  value = between(less.max.x, more.min.x);
}

int RowParts::step_at(Vec2 point) const {
  const double share = std::clamp((point.x - value.min.x) / value.size().x, 0.0, 1.0);
  return static_cast<int>(std::ceil(share * MenuItem::most_steps));
}

Rect PageMenu::row(std::size_t index) const {
  const std::size_t column = index / rows;
  return first_row.moved({static_cast<double>(column) * (first_row.size().x + column_gap),
                          static_cast<double>(index % rows) * smallest_target});
}

Page lay_out_page(Vec2 window, double ui_scale, PageNeeds needs, std::vector<MenuItem> items) {
  const std::size_t count = std::max<std::size_t>(items.size(), 1);
  const auto height_of = [](std::size_t rows) {
    return static_cast<double>(rows) * smallest_target;
  };

  // A menu with a tall head has one column, which must fit under that head or beside it.
  double zoom = page_zoom(window, ui_scale);
  if (needs.head_height > 100) {
    const double height = height_of(count) + needs.foot_height + 1;
    zoom = std::min(zoom, std::max({zoom_to_fit({320, height + needs.head_height}, window),
                                    zoom_to_fit({560, height}, window), 0.01}));
  }
  const Vec2 size = window / zoom;
  const double room = size.x - 2 * page_margin;

  const auto centred = [&size](double width, double top, double height) {
    return Rect{{(size.x - width) / 2, top}, {(size.x + width) / 2, top + height}};
  };

  const double above_foot = size.y - needs.foot_height;
  const bool stacks = needs.head_height + height_of(count) <= above_foot;
  const double column = std::min(widest_row, stacks ? room : (room - column_gap) / 2);
  const double both_columns = 2 * column + column_gap;
  const bool is_beside = !stacks && needs.head_height > 100;
  const std::size_t rows = stacks || is_beside ? count : (count + 1) / 2;

  Page page{.lens = {{}, zoom},
            .menu = {.items = std::move(items), .rows = rows},
            .foot = centred(room, above_foot, needs.foot_height)};
  if (is_beside) {
    page.head = centred(column, (above_foot - needs.head_height) / 2, needs.head_height)
                    .moved({-(column + column_gap) / 2, 0});
    page.menu.first_row = centred(column, (above_foot - height_of(rows)) / 2, smallest_target)
                              .moved({(column + column_gap) / 2, 0});
    return page;
  }

  const double top = (above_foot - needs.head_height - height_of(rows)) / 2;
  page.head = centred(std::min(room, widest_head), top, needs.head_height);
  page.menu.first_row = centred(stacks ? column : both_columns, page.head.max.y, smallest_target);
  page.menu.first_row.max.x = page.menu.first_row.min.x + column;
  return page;
}

Page lay_out_card_page(Vec2 window, double ui_scale, std::vector<MenuItem> items) {
  constexpr double button = 136;
  const double zoom = page_zoom(window, ui_scale);
  const Vec2 size = window / zoom;
  const double width = static_cast<double>(items.size()) * (button + column_gap) - column_gap;
  const Vec2 corner{(size.x - width) / 2, size.y - page_margin - smallest_target};
  return {.lens = {{}, zoom},
          .head = {{page_margin, page_margin}, {size.x - page_margin, corner.y - 6}},
          .menu = {std::move(items), {corner, corner + Vec2{button, smallest_target}}}};
}

void draw_menu(DrawList& list, Pictures& pictures, const PageMenu& menu, std::size_t selected,
               double opacity) {
  const Color accent = faded(list.colors.accent, opacity);
  for (std::size_t i = 0; i < menu.items.size(); ++i) {
    const MenuItem& item = menu.items[i];
    const Rect row = menu.row(i);
    const Color color = faded(i == selected ? list.colors.text : list.colors.dim, opacity);

    if (i == selected) {
      stroke_box(list, row.grown(-3), {.color = faded(accent, 0.8), .width = 1.2, .fill = 0.2}, 10);
    } else {
      fill_box(list, row.grown(-3), faded(list.colors.button, 0.7 * opacity), 10);
    }
    if (item.value.empty() && !item.step) {
      draw_within(list, pictures, item.label, row.center(),
                  {.size = 16, .color = color, .align = TextAlign::center}, row.size().x - 20);
      continue;
    }

    const RowParts parts(row);
    draw_within(list, pictures, item.label, {row.min.x + 16, row.center().y},
                {.size = 15, .color = color}, parts.label.size().x - 4);
    if (item.step) draw_gauge(list, parts.value, *item.step, i == selected ? accent : color);
    const Rect value =
        item.adjust ? Rect::around(parts.value.center(), parts.value.size() / 2 + Vec2{10, 0})
                    : parts.less.united(parts.more.moved({-12, 0}));
    draw_fitted(list, pictures, item.value, value,
                {.size = 14, .color = color, .align = TextAlign::center});
    if (item.adjust) {
      draw_chevron(list, parts.less.center(), -1, color);
      draw_chevron(list, parts.more.center(), 1, color);
    }
  }
}

}  // namespace kasuri
