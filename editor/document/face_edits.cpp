#include "editor/document/face_edits.hpp"

#include <algorithm>
#include <utility>

#include "editor/document/number_text.hpp"
#include "shared/format/document_kind.hpp"

namespace kasuri {
namespace {

Value hud_item(HudShow show, HudAnchor anchor, Vec2 offset, Vec2 size,
               const char* align = nullptr) {
  const Value item = Value::record(
      {{"show", name_of(show)}, {"anchor", name_of(anchor)}, {"offset", offset}, {"size", size}});
  return align == nullptr ? item : item.with("align", align);
}

}  // namespace

Pack raised(const Pack& pack) {
  Pack newer = pack;
  newer.format = pack_format;
  for (const Field& field : face_record().fields) {
    if (field.format <= pack.format || !pack.rest.has(field.key)) continue;

    Value meta = newer.rest["meta"];
    if (!meta.is_null() && !meta.is_record()) meta = Value::record({{"meta", meta}});
    std::string key = field.key;
    while (meta.has(key)) {
      key += '_';
    }
    newer.rest = newer.rest.without(field.key).with("meta", meta.with(key, pack.rest[field.key]));
  }
  return newer;
}

Pack settled(const Pack& pack, Pack edited) {
  bool has_face = false;
  for (const Field& field : face_record().fields) {
    const Value& value = edited.rest[field.key];
    if (value == Value::list() || value == Value::record()) {
      edited.rest = edited.rest.without(field.key);
    }
    has_face = has_face || edited.rest.has(field.key);
  }
  if (edited.rest.members().empty()) edited.rest = {};

  if (!has_face && pack.format < pack_format) {
    edited.format = pack.format;
    edited.rest = pack.rest;
  }
  return edited;
}

Pack with_face_key(const Pack& pack, const Place& place, const Value& value) {
  Pack edited = raised(pack);
  edited.rest =
      value.is_null() ? without_at(edited.rest, place) : with_at(edited.rest, place, value);
  return settled(pack, std::move(edited));
}

Value blank_card(CardWhen when, const std::string& level) {
  const Value card = Value::record({{"when", name_of(when)}});
  return when == CardWhen::before_level ? card.with("level", level) : card;
}

Pack with_card_moved(const Pack& pack, std::size_t card, CardWhen when, const std::string& level,
                     std::size_t before) {
  const auto old = pack.rest["cards"].items();
  Value moved = old[card].without("level").with("when", name_of(when));
  if (when == CardWhen::before_level) moved = moved.with("level", level);

  std::vector<Value> cards;
  for (std::size_t i = 0; i <= old.size(); ++i) {
    if (i == before) cards.push_back(moved);
    if (i != card && i < old.size()) cards.push_back(old[i]);
  }
  return with_face_key(pack, Place() / "cards", Value::list(std::move(cards)));
}

Value starter_setting(const std::string& counter) {
  const auto choice = [](const char* label, int value) {
    return Value::record({{"label", label}, {"value", value}});
  };
  return Value::record(
      {{"counter", counter},
       {"label", "Difficulty"},
       {"choices", Value::list({choice("Easy", 0), choice("Normal", 1), choice("Hard", 2)})},
       {"start", 1}});
}

Value hud_preset(HudPreset preset, const std::vector<std::string>& counters) {
  using enum HudAnchor;
  const auto over_the_view = [](double boss_top) {
    return std::vector{hud_item(HudShow::boss, top, {-228, boss_top}, {456, 32}),
                       hud_item(HudShow::counters, bottom_left, {12, -84}, {220, 80})};
  };

  if (preset != HudPreset::side_panel) {
    const bool has_bar = preset == HudPreset::top_bar;
    const double y = has_bar ? -48 : 4;
    std::vector<Value> items = over_the_view(has_bar ? 12 : 48);
    items.insert(items.begin(),
                 {hud_item(HudShow::score, top_left, {12, y}, {140, 40}),
                  hud_item(HudShow::best, top, {-70, y}, {140, 40}, "center"),
                  hud_item(HudShow::lives, top_right, {-152, y}, {140, 40}, "right")});
    const Value hud = Value::record({{"items", Value::list(std::move(items))}});
    return has_bar ? hud.with("top", 52) : hud;
  }

  std::vector<Value> items;
  const auto add = [&items](HudShow show) -> Value& {
    const double y = 16 + 52 * static_cast<double>(items.size());
    return items.emplace_back(hud_item(show, top_right, {16, y}, {168, 44}));
  };
  for (const HudShow show : {HudShow::best, HudShow::score, HudShow::lives}) {
    add(show);
  }
  for (std::size_t i = 0; i < std::min<std::size_t>(counters.size(), 3); ++i) {
    Value& item = add(HudShow::counter);
    item = item.with("counter", counters[i]);
  }
  items.push_back(hud_item(HudShow::level, bottom_right, {16, -52}, {168, 36}));
  for (Value& item : over_the_view(12)) {
    items.push_back(std::move(item));
  }
  return Value::record({{"right", 200}, {"items", Value::list(std::move(items))}});
}

Value starter_hud_item(HudShow show, const HudLayout& layout, Vec2 view) {
  const Vec2 size = show == HudShow::boss       ? Vec2{456, 32}
                    : show == HudShow::counters ? Vec2{220, 80}
                    : show == HudShow::image    ? Vec2{120, 120}
                                                : Vec2{168, 44};
  const double x = layout.right >= size.x + 16  ? view.x + 16
                   : layout.left >= size.x + 16 ? 16 - layout.left
                                                : (view.x - size.x) / 2;
  Rect box{{x, 16}, Vec2{x, 16} + size};
  const auto is_in_the_way = [&](const HudItem& other) {
    return item_box(other, view).grown(7).overlaps(box);
  };
  while (box.max.y < view.y - 4 && std::ranges::any_of(layout.items, is_in_the_way)) {
    box = box.moved({0, 4});
  }

  const Value item = with_hud_box(Value::record({{"show", name_of(show)}}), box, view);
  return show == HudShow::text ? item.with("label", "Your words") : item;
}

Value with_hud_box(const Value& item, Rect box, Vec2 view) {
  // A column of items keeps to one end, since the middle of a lower view would run into it.
  const Vec2 middle = box.center();
  const int column = middle.x < view.x / 3 ? 0 : middle.x < view.x * 2 / 3 ? 1 : 2;
  const auto anchor = static_cast<HudAnchor>(column + (middle.y < view.y * 0.75 ? 0 : 6));

  const auto on_grid = [](Vec2 at) { return Vec2{rounded_to(at.x, 4), rounded_to(at.y, 4)}; };
  return item.with("anchor", name_of(anchor))
      .with("offset", on_grid(box.min - anchor_point(anchor, view)))
      .with("size", on_grid(box.size()));
}

}  // namespace kasuri
