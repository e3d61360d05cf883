#include "shared/level/field_builder.hpp"
#include "shared/level/library.hpp"

// The keys of a level, besides those of its types.

namespace kasuri {

namespace table {

template <>
const Record& record_of<Row>() {
  static const Record record{
      "row",
      {
          field<&Row::who>("who", "The category that looks for the others.").category().required(),
          field<&Row::hits>("hits", "The categories that it meets.").category().required(),
          field<&Row::effect>("effect", "What a contact does.").required(),
          field<&Row::detect>("detect",
                              "swept misses nothing within a tick; overlap tests after the move; "
                              "center is the classic paddle test."),
          field<&Row::take>("take", "With first, each who has one contact a tick from this row."),
          field<&Row::once>("once",
                            "Each pair has this contact only once, as a piercing shot needs.")
              .since(2, true),
          field<&Row::score>("score",
                             "For graze: what a near pass scores. Left out: the other's score, or "
                             "10 if that is 0.")
              .unit("points")
              .starting(10),
      }};
  return record;
}

template <>
const Record& record_of<Scroll>() {
  static const Record record{
      "scroll",
      {
          field<&Scroll::direction>(
              "direction",
              "The way that the view travels, from one end of the field to the other."),
          field<&Scroll::speed>("speed", "How fast it travels.").speed().range(0.001, 100),
      }};
  return record;
}

template <>
const Record& record_of<PlayField>() {
  static const Record record{
      "field",
      {
          field<&PlayField::size>("size", "Its width and height. The origin is at the top left.")
              .extent()
              .required(),
          field<&PlayField::view>("view", "How much of it the player sees. Left out: all of it.")
              .extent()
              .starting(Vec2{480, 640}),
          field<&PlayField::scroll>("scroll", "Moves the view over the field."),
      }};
  return record;
}

template <>
const Record& record_of<Win>() {
  static const Record record{
      "win",
      {
          field<&Win::clear>(
              "clear", "Won when these categories have no required object left, or yet to enter.")
              .category(),
          field<&Win::survive>("survive", "Won after this long.").ticks(1).starting(3600),
      }};
  return record;
}

template <>
const Record& record_of<Lose>() {
  static const Record record{
      "lose",
      {
          field<&Lose::lost>("lost", "A life goes with the last object of any of these categories.")
              .category(),
      }};
  return record;
}

template <>
const Record& record_of<Layer>() {
  static const Record record{
      "layer",
      {
          field<&Layer::image>("image", "A PNG, JPEG, BMP or GIF file, which repeats.")
              .file(FileKind::image)
              .required(),
          field<&Layer::parallax>("parallax", "1 moves with the field, and 0 stays with the view.")
              .range(-10, 10),
          field<&Layer::velocity>("velocity", "Its own drift.").speed().range(-100, 100),
          field<&Layer::scale>("scale", "Multiplies the image's size.").range(0.01, 100),
          field<&Layer::tint>("tint", "Multiplies the image's colours."),
      }};
  return record;
}

template <>
const Record& record_of<Background>() {
  static const Record record{
      "background",
      {
          field<&Background::art>("art", "A built-in backdrop."),
          field<&Background::color>("color", "Behind everything."),
          field<&Background::layers>("layers", "Images over the backdrop, from back to front.")
              .range(0, 16),
      }};
  return record;
}

template <>
const Record& record_of<CategoryStyle>() {
  static const Record record{
      "category",
      {
          field<&CategoryStyle::color>("color",
                                       "Of its hitbox overlays. Left out: one is chosen for it."),
      }};
  return record;
}

template <>
const Record& record_of<Settings>() {
  using Records = std::vector<Value>;
  using NamedRecords = std::vector<std::pair<std::string, Value>>;
  static const Record record{
      "level",
      {
          loose_field<std::string>("$schema", "Where a text editor finds the JSON Schema."),
          field<&Settings::format>("format", "The version of the file's syntax.")
              .range(1, level_format)
              .required(),
          field<&Settings::rules>(
              "rules", "The version of the behaviour that it plays by. New levels have the newest.")
              .range(1, level_rules),
          field<&Settings::name>("name", "The level's title."),
          field<&Settings::author>("author", "Who made it."),
          loose_field<Value>("meta", "Your own data. Kasuri keeps it, and does not read it."),
          loose_field<std::vector<std::string>>(
              "uses",
              "Libraries, whose types, categories, collisions, counters and triggers come before "
              "this file's own.")
              .file(FileKind::library)
              .range(0, most_libraries)
              .since(2, true),
          field<&Settings::field>("field", "Where the level is played.").required(),
          field<&Settings::lives>("lives", "How many the player starts with.").range(1, 1e6),
          field<&Settings::win>("win", "How the level is won. Left out: never."),
          field<&Settings::lose>("lose", "How a life is lost. Left out: never."),
          field<&Settings::background>("background", "What is drawn behind the play."),
          field<&Settings::music>("music", "A WAV, OGG, MP3 or FLAC file, which loops.")
              .file(FileKind::sound),
          field<&Settings::silence>("silence",
                                    "The codes of warnings that this level does not want."),
          field<&Settings::categories>(
              "categories", "Colours for categories, and categories that nothing has yet.")
              .range(0, limits::categories),
          loose_field<NamedRecords>("types", "What objects are made from, by name.")
              .described_by(type_record())
              .range(0, limits::types),
          field<&Settings::collisions>(
              "collisions",
              "The collision table, in order. Pairs that it does not name never collide.")
              .range(0, limits::rows),
          field<&Settings::counters>("counters",
                                     "Numbers that triggers change and formulas read, by name.")
              .range(0, limits::counters)
              .since(2, true),
          field<&Settings::triggers>("triggers", "When this, do that. They run in this order.")
              .range(0, limits::triggers)
              .since(2, true),
          loose_field<Records>(
              "objects", "In simulation and draw order. Any key of a type is an override here.")
              .described_by(object_record())
              .range(0, limits::objects),
      }};
  return record;
}

}  // namespace table

const Record& level_record() {
  return table::record_of<Settings>();
}

}  // namespace kasuri
