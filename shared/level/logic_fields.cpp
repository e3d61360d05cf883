#include "shared/level/field_builder.hpp"

// The keys of counters and triggers.

namespace kasuri::table {

namespace {

constexpr double most_counted = largest_formula_value;

/// A record of which a value has exactly one of the first `count` keys.
Record with_one_of(Record record, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    record.forms.push_back({record.fields[i].key});
  }
  return record;
}

}  // namespace

template <>
const Record& record_of<Counter>() {
  static const Record record{
      "counter",
      {
          field<&Counter::start>("start", "Its value as the level begins.")
              .range(-most_counted, most_counted),
          field<&Counter::min>("min", "It never goes below this.")
              .range(-most_counted, most_counted),
          field<&Counter::max>("max", "It never goes above this. A gauge is full here.")
              .range(-most_counted, most_counted)
              .starting(10),
          field<&Counter::checkpoint>(
              "checkpoint",
              "At a return to a checkpoint it keeps its value, or is restored with the stage."),
          field<&Counter::show>("show", "How the HUD shows it."),
          field<&Counter::label>("label", "What the HUD calls it. Left out: its name."),
          field<&Counter::color>("color", "Its colour on the HUD."),
      }};
  return record;
}

template <>
const Record& record_of<Which>() {
  static const Record record{
      "which",
      {
          field<&Which::type>("type", "Only objects of this type.").type(),
          field<&Which::category>("category", "Only objects of this category.").category(),
          field<&Which::group>("group", "Only placed objects of this group.").naming(Named::group),
          field<&Which::id>("id", "Only this placed object, with all of its wave.")
              .naming(Named::object),
          field<&Which::phase>("phase", "Only objects in the phase of this name.")
              .naming(Named::phase),
      }};
  return record;
}

template <>
const Record& record_of<WhichContact>() {
  static const Record record{
      "contact",
      {
          field<&WhichContact::who>(
              "who", "The category of one side, whose object is that of the event. Left out: any.")
              .category(),
          field<&WhichContact::hits>("hits", "The category of the other side. Left out: any.")
              .category(),
          field<&WhichContact::hitbox>("hitbox", "Only where either hitbox has this name.")
              .naming(Named::hitbox),
      }};
  return record;
}

template <>
const Record& record_of<Threshold>() {
  static const Record record{
      "threshold",
      {
          field<&Threshold::name>("name", "The counter.").counter().required().starting("score"),
          field<&Threshold::reaches>("reaches", "It rises to this value, or past it.")
              .range(-most_counted, most_counted)
              .starting(10),
          field<&Threshold::falls_to>("falls_to", "It falls to this value, or past it.")
              .range(-most_counted, most_counted),
          field<&Threshold::every>("every",
                                   "It rises to a multiple of this that it has not reached before.")
              .range(0.001, most_counted)
              .starting(10'000),
      },
      {{"reaches"}, {"falls_to"}, {"every"}}};
  return record;
}

template <>
const Record& record_of<When>() {
  static const Record record = with_one_of(
      {"when",
       {
           field<&When::tick>("tick", "At the end of this tick; 0 is the start.")
               .ticks(0)
               .starting(60),
           field<&When::scroll>("scroll", "The view has travelled this far.")
               .pixels()
               .range(0, limits::coordinate)
               .starting(300),
           field<&When::every>("every", "Again and again, this far apart.").ticks(1).starting(120),
           field<&When::contact>("contact", "A row of the collision table has a contact."),
           field<&When::destroyed>("destroyed", "An object runs out of health."),
           field<&When::collected>("collected", "An object is collected."),
           field<&When::entered>("entered", "An object appears, or comes back."),
           field<&When::wiped>(
               "wiped",
               "The last object of this group is destroyed or collected, and none got away.")
               .naming(Named::group),
           field<&When::phase>("phase", "An object begins a phase."),
           field<&When::timeout>("timeout",
                                 "An object's phase, or its lifetime, runs out of time."),
           field<&When::button>("button", "The player presses this button.").starting("bomb"),
           field<&When::life_lost>("life_lost", "A life is lost."),
           field<&When::counter>("counter", "A counter crosses a value."),
       }},
      static_cast<std::size_t>(WhenKind::counter) + 1);
  return record;
}

template <>
const Record& record_of<Finale>() {
  static const Record record{
      "finale",
      {
          field<&Finale::after>("after", "Play goes on for this long first, and no life is lost.")
              .ticks(0),
      }};
  return record;
}

template <>
const Record& record_of<Action>() {
  static const Record record = with_one_of(
      {"action",
       {
           field<&Action::add>("add", "Adds an amount to this counter.")
               .counter()
               .starting("score"),
           field<&Action::set>("set", "Sets this counter.").counter().starting("score"),
           field<&Action::spawn>("spawn", "Makes an object of this type.").type(),
           field<&Action::clear>("clear", "Removes all objects of this category.").category(),
           field<&Action::hurt>("hurt",
                                "Takes an amount of health from these objects; a negative one "
                                "heals. With {}, the object of the event."),
           field<&Action::protect>("protect", "Keeps these objects from harm for some ticks."),
           field<&Action::change>("change",
                                  "Gives these objects other keys, another clip or another phase."),
           field<&Action::scroll>("scroll", "Sets the scroll's speed; 0 holds it.")
               .formula()
               .unit("px/tick")
               .starting(0),
           field<&Action::checkpoint>(
               "checkpoint",
               "After a lost life, the stage goes back to now. With false, it does not.")
               .starting(true),
           field<&Action::text>("text", "Shows this across the view. {name} shows a counter.")
               .starting("WARNING"),
           field<&Action::sound>("sound", "Plays this file.").file(FileKind::sound),
           field<&Action::music>("music", "Loops this file in place of the music; none stops it.")
               .file(FileKind::sound)
               .starting("none"),
           field<&Action::shake>("shake", "Shakes the picture by this much.")
               .pixels()
               .range(0, 100)
               .starting(6),
           field<&Action::flash>("flash", "Flashes the view in this colour."),
           field<&Action::win>("win", "Wins the level."),
           field<&Action::lose>("lose", "Loses the level."),

           field<&Action::amount>("amount", "How much.").formula().with({"add", "hurt"}),
           field<&Action::to>("to", "The counter's new value.").formula().with({"set"}),
           field<&Action::at>("at",
                              "Where, from the top left of the view. Left out: the event's place, "
                              "or else the middle of the view.")
               .pixels()
               .starting(Vec2{240, 100})
               .with({"spawn"}),
           field<&Action::offset>("offset", "Added to where it is made.").pixels().with({"spawn"}),
           field<&Action::into>("into", "Leaves an object of this type in the place of each.")
               .type()
               .with({"clear"}),
           field<&Action::keys>("keys", "The keys that change.")
               .described_by(phase_changes_record())
               .with({"change"}),
           field<&Action::clip>("clip", "The clip that it plays when idle.")
               .naming(Named::clip)
               .with({"change"}),
           field<&Action::phase>("phase", "The name of the phase that it goes to.")
               .naming(Named::phase)
               .with({"change"}),
           field<&Action::ticks>("ticks",
                                 "How long it lasts. Left out: 20 for shake and flash, else 120.")
               .ticks(1)
               .starting(60)
               .with({"protect", "text", "shake", "flash"}),
       }},
      static_cast<std::size_t>(Verb::lose) + 1);
  return record;
}

template <>
const Record& record_of<Trigger>() {
  static const Record record{
      "trigger",
      {
          field<&Trigger::name>("name", "What the editor, events and messages call it."),
          field<&Trigger::when>("when", "What it waits for.").required(),
          field<&Trigger::condition>("if", "It fires only while this is not 0.").formula(),
          field<&Trigger::times>("times", "How often it can fire. Left out: no end.").range(1, 1e6),
          field<&Trigger::after>("after", "Its actions come this long after it fires.").ticks(0),
          field<&Trigger::actions>("do", "Its actions, in order.")
              .range(0, limits::actions)
              .required(),
      }};
  return record;
}

}  // namespace kasuri::table
