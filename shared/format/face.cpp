#include "shared/format/face.hpp"

#include <algorithm>

#include "shared/format/paths.hpp"
#include "shared/level/field_builder.hpp"

namespace kasuri {
namespace table {

template <>
const std::vector<std::string>& choices_of<CardWhen>() {
  static const std::vector<std::string> names{"title",  "before_level", "level_clear", "game_over",
                                              "ending", "credits",      "victory"};
  return names;
}

template <>
const std::vector<std::string>& choices_of<HudShow>() {
  static const std::vector<std::string> names{"score",    "best",  "lives",  "health",
                                              "time",     "level", "grazes", "counter",
                                              "counters", "boss",  "text",   "image"};
  return names;
}

template <>
const std::vector<std::string>& choices_of<HudAnchor>() {
  static const std::vector<std::string> names{"top_left",    "top",    "top_right",
                                              "left",        "center", "right",
                                              "bottom_left", "bottom", "bottom_right"};
  return names;
}

template <>
const std::vector<std::string>& choices_of<HudAlign>() {
  static const std::vector<std::string> names{"left", "center", "right"};
  return names;
}

template <>
const Record& record_of<FaceColors>() {
  static const Record record{
      "colors",
      {
          field<&FaceColors::text>("text", "Of words and figures."),
          field<&FaceColors::dim>("dim", "Of captions and hints."),
          field<&FaceColors::accent>("accent", "Of the chosen row of a menu, and of gauges."),
          field<&FaceColors::highlight>("highlight", "Of winning, and of a new high score."),
          field<&FaceColors::danger>("danger", "Of losing, and of a boss's health."),
          field<&FaceColors::panel>("panel", "Behind words, and of the HUD's panels."),
          field<&FaceColors::button>("button", "Of buttons, and the rows of a menu."),
          field<&FaceColors::surround>("surround", "Of the part of the window that play leaves."),
      }};
  return record;
}

template <>
const Record& record_of<StoryCard>() {
  static const Record record{
      "card",
      {
          field<&StoryCard::when>("when", "The screen that it dresses, or when it shows.")
              .required(),
          field<&StoryCard::level>("level", "For `before_level`: which, as `levels` has it.")
              .file(FileKind::level),
          field<&StoryCard::heading>("heading", "In large letters, in place of a screen's own."),
          field<&StoryCard::text>("text", "Any number of lines. What does not fit rolls by."),
          field<&StoryCard::image>("image",
                                   "Shown whole, above the words. On the title screen it takes the "
                                   "place of the title.")
              .file(FileKind::image),
          field<&StoryCard::background>("background", "Fills the window, and is cropped to it.")
              .file(FileKind::image),
          field<&StoryCard::music>("music",
                                   "Loops from here on; none stops it. Left out: what is playing "
                                   "goes on.")
              .file(FileKind::sound),
          field<&StoryCard::ticks>("ticks", "It goes by itself after so long. Left out: it waits.")
              .ticks(1)
              .starting(240),
      }};
  return record;
}

template <>
const Record& record_of<MenuChoice>() {
  static const Record record{
      "choice",
      {
          field<&MenuChoice::label>("label", "What the menu calls it.").required(),
          field<&MenuChoice::value>("value", "What the counter starts at.").required(),
      }};
  return record;
}

template <>
const Record& record_of<MenuSetting>() {
  static const Record record{
      "setting",
      {
          field<&MenuSetting::counter>("counter", "It is set at the start of each level.")
              .counter()
              .required(),
          field<&MenuSetting::label>("label", "What the menu calls it. Left out: the counter."),
          field<&MenuSetting::choices>("choices", "What the player can choose from.")
              .range(1, 20)
              .required()
              .starting(Value::list({Value::record({{"label", "Normal"}, {"value", 1}})})),
          field<&MenuSetting::start>("start",
                                     "The value that is chosen at first. Left out: the first."),
      }};
  return record;
}

namespace {

Field readout_field() {
  Field as = field<&HudItem::as>("as", "For `counter`: how. auto: as the level says.");
  as.choices.front() = "auto";
  as.fallback = as.starter = Value("auto");
  return as;
}

}  // namespace

template <>
const Record& record_of<HudItem>() {
  static const Record record{
      "item",
      {
          field<&HudItem::show>("show",
                                "What it shows. `counters` is all that the level shows and no "
                                "other item does, with timed powers.")
              .required(),
          field<&HudItem::counter>("counter",
                                   "For `counter`: which. A level that lacks it shows nothing.")
              .counter(),
          readout_field(),
          field<&HudItem::image>("image", "The picture of `image`, or of each life or icon.")
              .file(FileKind::image),
          field<&HudItem::label>("label", "Its caption, or the words of `text`."),
          field<&HudItem::caption>("caption", "Whether it has a caption."),
          field<&HudItem::anchor>("anchor", "The point of the view that it keeps to."),
          field<&HudItem::offset>("offset", "From that point to its top left.").range(-4000, 4000),
          field<&HudItem::size>("size", "Its box. Its letters grow with the height.")
              .above(0, 4000),
          field<&HudItem::align>("align", "Where it stands in its box."),
          field<&HudItem::color>("color", "Of its figure, gauge or words."),
      }};
  return record;
}

template <>
const Record& record_of<HudLayout>() {
  static const Record record{
      "hud",
      {
          field<&HudLayout::left>("left", "The width of a panel left of the view.").range(0, 1000),
          field<&HudLayout::top>("top", "The height of a panel above it.").range(0, 1000),
          field<&HudLayout::right>("right", "The width of a panel right of it.").range(0, 1000),
          field<&HudLayout::bottom>("bottom", "The height of a panel below it.").range(0, 1000),
          field<&HudLayout::background>("background", "Fills each panel, and is cropped to it.")
              .file(FileKind::image),
          field<&HudLayout::items>("items", "All that it shows. Left out: the built-in HUD.")
              .range(0, 64)
              .no_default(),
      }};
  return record;
}

}  // namespace table

const Record& face_record() {
  using table::field;
  static const Record record{
      "face",
      {
          field<&Face::font>("font", "A TrueType or OpenType font, for all of the game's words.")
              .file(FileKind::font)
              .since(2, false),
          field<&Face::colors>("colors", "Of the HUD and the screens.").since(2, false),
          field<&Face::menu>("menu", "Rows of the title menu that set counters.")
              .range(0, 4)
              .since(2, false),
          field<&Face::carry>("carry", "Counters that carry on from level to level.")
              .counter()
              .since(2, false),
          field<&Face::hud>("hud", "What shows over and beside the play.").since(2, false),
          field<&Face::cards>("cards", "The title screen, the story and the credits.")
              .since(2, false),
      }};
  return record;
}

const std::string& name_of(CardWhen when) {
  return table::choices_of<CardWhen>()[static_cast<std::size_t>(when)];
}

const std::string& name_of(HudShow show) {
  return table::choices_of<HudShow>()[static_cast<std::size_t>(show)];
}

const std::string& name_of(HudAnchor anchor) {
  return table::choices_of<HudAnchor>()[static_cast<std::size_t>(anchor)];
}

bool is_story(CardWhen when) {
  return when == CardWhen::before_level || when == CardWhen::ending || when == CardWhen::credits;
}

Vec2 anchor_point(HudAnchor anchor, Vec2 view) {
  const int column = static_cast<int>(anchor) % 3;
  const int row = static_cast<int>(anchor) / 3;
  return {view.x * column / 2, view.y * row / 2};
}

Rect item_box(const HudItem& item, Vec2 view) {
  // A small screen can make a view narrower than any that a layout is made for. What is centred,
  // such as a boss's bar, then narrows with it.
  constexpr double narrowest = 480;
  const bool is_centred = static_cast<int>(item.anchor) % 3 == 1;
  const Vec2 squeeze{is_centred ? std::min(view.x / narrowest, 1.0) : 1, 1};
  const Vec2 corner = anchor_point(item.anchor, view) + scaled(item.offset, squeeze);
  return {corner, corner + scaled(item.size, squeeze)};
}

Rect hud_frame(const HudLayout& layout, Vec2 view) {
  return {{-layout.left, -layout.top}, view + Vec2{layout.right, layout.bottom}};
}

bool takes_image(HudShow show) {
  return show == HudShow::image || show == HudShow::lives || show == HudShow::counter;
}

std::size_t MenuSetting::first_choice() const {
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (choices[i].value == start) return i;
  }
  return 0;
}

std::shared_ptr<const std::string> Face::file(const std::string& path) const {
  const auto asset = assets.find(path);
  return asset == assets.end() ? nullptr : asset->second.bytes;
}

std::vector<std::size_t> Face::cards_for(CardWhen when, const std::string& level) const {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < cards.size(); ++i) {
    if (cards[i].when != when) continue;
    if (when != CardWhen::before_level || normal_path(cards[i].level) == normal_path(level)) {
      found.push_back(i);
    }
  }
  return found;
}

const StoryCard& Face::card_for(CardWhen when) const {
  static const StoryCard blank;
  const auto found = std::find_if(cards.begin(), cards.end(),
                                  [when](const StoryCard& card) { return card.when == when; });
  return found == cards.end() ? blank : *found;
}

}  // namespace kasuri
