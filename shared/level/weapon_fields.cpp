#include "shared/level/field_builder.hpp"

// The keys of a weapon.

namespace kasuri::table {

namespace {

/// Lets each single number of a record be a formula.
Record with_formulas(Record record) {
  for (Field& field : record.fields) {
    field.takes_formula = field.kind == FieldKind::number || field.kind == FieldKind::integer;
  }
  return record;
}

}  // namespace

template <>
const Record& record_of<WeaponCost>() {
  static const Record record{
      "cost",
      {
          field<&WeaponCost::counter>("counter", "What pays for it.")
              .counter()
              .required()
              .starting("score"),
          field<&WeaponCost::amount>("amount", "How much.").range(0, largest_formula_value),
      }};
  return record;
}

template <>
const Record& record_of<Beam>() {
  static const Record record{
      "beam",
      {
          field<&Beam::length>("length", "From the muzzle.").pixels().range(1, 10'000),
          field<&Beam::warn>("warn", "It shows as a thin line, and touches nothing, for this long.")
              .ticks(0),
          field<&Beam::ticks>("ticks", "How long it lasts after that. It hits on each tick.")
              .ticks(1),
          field<&Beam::sweep>("sweep", "Turns it on every tick after the warning.")
              .unit("degrees/tick")
              .range(-90, 90),
          field<&Beam::stops>("stops", "It ends at the first hitbox of these categories.")
              .category(),
      }};
  return record;
}

template <>
const Record& record_of<Weapon>() {
  static const Record record = with_formulas(
      {"weapon",
       {
           field<&Weapon::bullet>("bullet", "The type that it fires.").type().required(),
           field<&Weapon::pattern>("pattern",
                                   "A BulletML file, which then decides when and how it fires.")
               .file(FileKind::pattern),
           field<&Weapon::rank>("rank", "The pattern's difficulty, $rank.").range(0, 1),
           field<&Weapon::loop>("loop", "Starts the pattern again when it ends."),
           field<&Weapon::turn>(
               "turn",
               "Turns the whole pattern clockwise. Its down is to the left at 90, and up at 180.")
               .degrees(),
           field<&Weapon::every>("every", "From the start of one volley to the next.").ticks(1),
           field<&Weapon::speed>("speed", "Of each bullet.").speed(),
           field<&Weapon::angle>("angle", "Clockwise from straight up, or from its aim.").degrees(),
           field<&Weapon::count>("count", "Bullets in one shot.").range(1, 10'000),
           field<&Weapon::spread>(
               "spread",
               "The whole arc of a shot, centred on its angle. 360 gives an even "
               "ring that starts at its angle.")
               .degrees()
               .range(0, 360),
           field<&Weapon::aim>("aim",
                               "What its angle is measured from: straight up, the nearest target, "
                               "or its owner's direction of travel."),
           field<&Weapon::target>(
               "target", "The category that it aims at. Left out: what the player controls.")
               .category(),
           field<&Weapon::spin>("spin", "Added to its angle after each shot, for a spiral.")
               .degrees(),
           field<&Weapon::burst>("burst", "Shots in one volley.").range(1, 1000),
           field<&Weapon::burst_every>("burst_every",
                                       "Between the shots of a volley; 0 fires them together.")
               .ticks(0),
           field<&Weapon::speed_step>("speed_step",
                                      "Added to the speed for each further shot of a volley.")
               .speed()
               .range(-100, 100),
           field<&Weapon::acceleration>("acceleration",
                                        "Added to each bullet's speed on every tick.")
               .unit("px/tick per tick")
               .range(-100, 100),
           field<&Weapon::final_speed>(
               "final_speed",
               "Where acceleration ends. Left out: at rest, or at the highest speed.")
               .speed()
               .starting(4),
           field<&Weapon::curve>("curve", "Turns each bullet on every tick.")
               .unit("degrees/tick")
               .range(-180, 180),
           field<&Weapon::jitter>(
               "jitter", "Each bullet's angle is off by up to this much either way, at random.")
               .degrees()
               .range(0, 180),
           field<&Weapon::speed_jitter>(
               "speed_jitter",
               "Each bullet's speed is off by up to this much either way, at random.")
               .speed(),
           field<&Weapon::offset>("offset",
                                  "Where bullets start, from its owner's centre. From rules 2 on, "
                                  "it turns with the picture.")
               .pixels(),
           field<&Weapon::upright>(
               "upright", "Its offset, and a child's angles, do not turn with the picture.")
               .since(2, false),
           field<&Weapon::delay>("delay", "Before the first volley.").ticks(0),
           field<&Weapon::times>("times", "How many volleys it fires. Left out: no end.")
               .range(1, 1e6),
           field<&Weapon::trigger>("trigger",
                                   "timer fires as above. end fires one volley when its owner is "
                                   "destroyed or its lifetime ends, which splits a bullet."),
           field<&Weapon::condition>("if", "It begins a volley only while this is not 0.")
               .formula()
               .since(2, true),
           field<&Weapon::button>("button", "For the player's: the button that fires it.")
               .since(2, true),
           field<&Weapon::focus>("focus",
                                 "It fires only while focus is held, or only while it is not.")
               .since(2, true),
           field<&Weapon::charge>(
               "charge",
               "For the player's: it fires when its button is let go after being held this long.")
               .ticks(0)
               .since(2, true),
           field<&Weapon::cost>("cost",
                                "Each volley takes this from a counter, which must have enough.")
               .since(2, true),
           field<&Weapon::beam>(
               "beam", "Its bullets are beams, as wide as their type and fixed to its muzzle.")
               .since(2, true),
       }});
  return record;
}

}  // namespace kasuri::table
