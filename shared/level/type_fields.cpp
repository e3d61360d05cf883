#include "shared/level/field_builder.hpp"

// The keys of a type, and so of an object's overrides and of a phase.

namespace kasuri {

namespace table {

namespace {

void add_section(std::vector<Field>& fields, const char* section, std::vector<Field> added) {
  for (Field& field : added) {
    field.section = section;
    fields.push_back(std::move(field));
  }
}

/// Every key but `phases`, which is described by these.
std::vector<Field> fields_before_phases() {
  constexpr double fastest = limits::speed;
  std::vector<Field> fields;
  add_section(
      fields, "Basics",
      {
          field<&Parts::category>("category", "Its row and column in the collision table.")
              .defining_category()
              .required()
              .starting("enemy"),
          field<&Parts::size>("size",
                              "The width and height of its picture. Left out: that of its "
                              "hitboxes, or else 16 by 16.")
              .extent(),
          field<&Parts::hitboxes>("hitboxes",
                                  "What collides. Left out: one circle of half its width.")
              .range(0, limits::hitboxes)
              .no_default(),
          field<&Parts::velocity>("velocity", "How far it moves in a tick.")
              .speed()
              .range(-fastest, fastest),
          field<&Parts::health>("health", "It is destroyed at 0.").above(0, 1e7),
          field<&Parts::damage>("damage", "The health that others lose to it.").range(0, 1e7),
          field<&Parts::score>("score", "Scored when it is destroyed or collected.")
              .unit("points")
              .range(-1e9, 1e9),
          field<&Parts::invulnerable>("invulnerable", "Takes no damage."),
          field<&Parts::edge>("edge",
                              "What happens when its picture meets the edge of the view: one rule, "
                              "or one for each side."),
      });
  add_section(fields, "Player",
              {
                  field<&Parts::control>("control", "The player moves it."),
                  field<&Parts::zones>(
                      "zones", "How balls bounce off its top and bottom, from left to right.")
                      .range(0, 256),
              });
  add_section(
      fields, "Weapons",
      {
          field<&Parts::weapons>(
              "weapons", "What it fires. If the player controls it, only while fire is held.")
              .range(0, 64),
      });
  add_section(fields, "Player",
              {
                  field<&Parts::options>("options", "Satellites that follow it and fire with it.")
                      .range(0, 16),
                  field<&Parts::respawn>("respawn", "How it comes back after a lost life."),
              });
  add_section(
      fields, "Children",
      {
          field<&Parts::children>("children", "Objects that enter with it, and that it carries.")
              .range(0, 64)
              .since(2, true),
      });
  add_section(
      fields, "Movement",
      {
          field<&Parts::path>("path", "Travels along lines and curves, in place of its velocity."),
          field<&Parts::sine>("sine", "Sways, on top of any other movement."),
          field<&Parts::homing>("homing", "Turns towards the nearest target."),
          field<&Parts::anchor>(
              "anchor",
              "Whether it scrolls away with the field, or stays with the view. auto: the field for "
              "what is placed or dropped still, the view for the player, balls and bullets."),
      });
  add_section(
      fields, "Stage",
      {
          field<&Parts::enter>("enter", "When it appears. Left out: when the view reaches it.")
              .starting(Value::record().with("tick", 60)),
          field<&Parts::wave>("wave",
                              "Repeats it: each copy enters later, and moves the same way."),
          field<&Parts::lifetime>("lifetime", "It ends after this long, with no score.")
              .ticks(1)
              .starting(60),
          field<&Parts::required>("required", "Must be gone before its category counts as clear."),
      });
  add_section(
      fields, "Ball",
      {
          field<&Parts::serve>("serve", "Rests on a bar until it is launched."),
          field<&Parts::speed_up>("speed_up", "Gets faster as it bounces."),
          field<&Parts::loop_guard>("loop_guard", "Keeps it out of flat and endless loops."),
      });
  add_section(fields, "Block",
              {
                  field<&Parts::armored>("armored", "Only a piercing ball hurts it."),
                  field<&Parts::scatter>("scatter",
                                         "Turns what bounces off it by up to this much, at random.")
                      .degrees()
                      .range(0, 90),
                  field<&Parts::heal>("heal", "Regains health while it is left alone."),
                  field<&Parts::explode>("explode", "Hurts its neighbours when it is destroyed."),
              });
  add_section(
      fields, "Pickups",
      {
          field<&Parts::drops>("drops", "What it leaves when it is destroyed or its lifetime ends.")
              .range(0, 64),
          field<&Parts::drop_mode>(
              "drop_mode",
              "each draws every drop's chance alone; one makes a single draw among them."),
          field<&Parts::gives>("gives", "What collecting it does.").range(0, 16),
      });
  add_section(
      fields, "Look",
      {
          field<&Parts::art>("art", "A built-in picture. auto goes by its category."),
          field<&Parts::sprite>("sprite",
                                "An image or a sheet of frames, in place of built-in art."),
          field<&Parts::clips>("clips",
                               "Animations by name. Each frame has its own picture, length and, if "
                               "wanted, hitboxes.")
              .range(0, limits::clips)
              .since(2, false),
          field<&Parts::clip_for>("clip_for", "Which clip plays when.").since(2, false),
          field<&Parts::tint>("tint", "The colour of built-in art; multiplies a sprite."),
          field<&Parts::label>("label", "A letter or two drawn on its picture."),
          field<&Parts::flip>("flip",
                              "Mirrors its picture, its hitboxes and where its weapons sit."),
          field<&Parts::scale>("scale", "Multiplies the size of its picture and hitboxes.")
              .range(0.001, 100),
          field<&Parts::rotation>("rotation",
                                  "Turns its picture and, from rules 2 on, its hitboxes.")
              .degrees(),
          field<&Parts::spin>("spin", "Added to its rotation on every tick.")
              .unit("degrees/tick")
              .range(-360, 360)
              .since(2, true),
          field<&Parts::face>("face",
                              "Its picture turns to the direction of travel. Built-in shots, "
                              "needles and missiles always do."),
          field<&Parts::facing>("facing",
                                "The way that its art faces, which face turns to the direction of "
                                "travel. auto: up for an image.")
              .since(2, false),
          field<&Parts::sounds>("sounds", "In place of the built-in sounds."),
      });
  add_section(
      fields, "Boss",
      {
          field<&Parts::health_bar>("health_bar", "Shows its health across the top of the view."),
      });
  return fields;
}

}  // namespace

template <>
const Record& record_of<Phase>() {
  static const Record record{
      "phase",
      {
          field<&Phase::name>("name", "Shown on the HUD, with the time left. Triggers can name it.")
              .since(2, false),
          field<&Phase::health>("health", "Begins at or below this health.")
              .above(0, 1e7)
              .starting(10),
          field<&Phase::after>(
              "after", "Begins this long after the phase before, if health has not begun it.")
              .ticks(1)
              .starting(600),
          field<&Phase::clears>("clears", "Categories that are removed as it begins.").category(),
          field<&Phase::set>("set",
                             "The keys that change from this phase on. With health among them it "
                             "has its own, and begins when the health before has run out.")
              .described_by(phase_changes_record()),
      }};
  return record;
}

template <>
const Record& record_of<Parts>() {
  static const Record record = [] {
    Record type{"type", fields_before_phases()};
    add_section(type.fields, "Boss",
                {field<&Parts::phases>("phases", "Changes that come in turn, by health or time.")
                     .range(0, 32)});
    add_section(
        type.fields, "Other",
        {field<&Parts::meta>("meta", "Your own data. Kasuri keeps it, and does not read it.")});
    return type;
  }();
  return record;
}

}  // namespace table

const Record& type_record() {
  return table::record_of<Parts>();
}

const Record& phase_changes_record() {
  static const Record record = [] {
    constexpr std::string_view fixed[] = {"category", "enter",  "wave",     "options", "respawn",
                                          "serve",    "anchor", "required", "children"};
    Record changes{"phase_changes", table::fields_before_phases()};
    std::erase_if(changes.fields, [&](const Field& field) {
      return std::find(std::begin(fixed), std::end(fixed), field.key) != std::end(fixed);
    });
    for (Field& field : changes.fields) {
      if (field.key == "health") field.format = field.rules = 2;
    }
    changes.overrides = true;
    return changes;
  }();
  return record;
}

const Record& object_record() {
  using table::loose_field;
  static const Record record = [] {
    Record object{
        "object",
        {
            loose_field<std::string>("id",
                                     "Unique in the level. It seeds the object's random draws.")
                .required(),
            loose_field<std::string>("type", "The type that it takes its keys from.")
                .type()
                .required(),
            loose_field<Vec2>("at", "Its centre on the field.").pixels().required(),
            loose_field<std::string>("name", "Shown in the editor's object list."),
            loose_field<std::string>("group", "Objects of one group are listed together."),
        }};
    for (Field field : type_record().fields) {
      field.required = false;
      object.fields.push_back(std::move(field));
    }
    object.overrides = true;
    return object;
  }();
  return record;
}

}  // namespace kasuri
