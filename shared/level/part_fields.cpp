#include "shared/level/field_builder.hpp"

// The records within a type, but for those of shape_fields.cpp.

namespace kasuri::table {

template <>
const Record& record_of<Edges>() {
  static const Record record{
      "edges",
      {
          field<&Edges::left>("left", "What happens at the left edge."),
          field<&Edges::right>("right", "What happens at the right edge."),
          field<&Edges::top>("top", "What happens at the top edge."),
          field<&Edges::bottom>("bottom", "What happens at the bottom edge."),
      }};
  return record;
}

template <>
const Record& record_of<Control>() {
  static const Record record{
      "control",
      {
          field<&Control::speed>("speed", "How fast keys or a gamepad move it, in any direction.")
              .speed(),
          field<&Control::axes>("axes", "The ways that it can move."),
          field<&Control::focus_speed>("focus_speed",
                                       "Its speed while focus is held. Left out: half its speed.")
              .speed()
              .starting(2),
          field<&Control::pointer_speed>(
              "pointer_speed", "How fast it follows a mouse or a finger; 0 for not at all.")
              .speed(),
          field<&Control::autofire>("autofire", "Fires without the button held."),
      }};
  return record;
}

template <>
const Record& record_of<Zone>() {
  static const Record record{
      "zone",
      {
          field<&Zone::weight>("weight", "Its fraction of the width is its weight over the sum.")
              .above(0, 1e6),
          field<&Zone::bounce>("bounce",
                               "reflect negates dy; reverse negates dx and dy; aim keeps the speed "
                               "and sets the angle."),
          field<&Zone::angle>(
              "angle",
              "For aim: the angle that a ball leaves at, from the zone's left end to its right.")
              .degrees()
              .range(-360, 360),
      }};
  return record;
}

template <>
const Record& record_of<Weapon>() {
  static const Record record{
      "weapon",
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
          field<&Weapon::spread>("spread",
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
              "final_speed", "Where acceleration ends. Left out: at rest, or at the highest speed.")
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
          field<&Weapon::offset>("offset", "Where bullets start, from its owner's centre.")
              .pixels(),
          field<&Weapon::delay>("delay", "Before the first volley.").ticks(0),
          field<&Weapon::times>("times", "How many volleys it fires. Left out: no end.")
              .range(1, 1e6),
          field<&Weapon::trigger>("trigger",
                                  "timer fires as above. end fires one volley when its owner is "
                                  "destroyed or its lifetime ends, which splits a bullet."),
      }};
  return record;
}

template <>
const Record& record_of<Sine>() {
  static const Record record{
      "sine",
      {
          field<&Sine::amplitude>("amplitude", "How far it sways to either side.")
              .pixels()
              .range(-10'000, 10'000),
          field<&Sine::period>("period", "One whole sway.").ticks(2),
          field<&Sine::phase>("phase", "Where in the sway it starts.").degrees(),
          field<&Sine::axis>("axis", "Across its velocity, or along x or y."),
      }};
  return record;
}

template <>
const Record& record_of<Homing>() {
  static const Record record{
      "homing",
      {
          field<&Homing::turn>("turn", "The most that it turns in a tick.")
              .unit("degrees/tick")
              .range(0, 180),
          field<&Homing::speed>("speed", "Left out: the speed that it has.").speed().starting(2),
          field<&Homing::target>("target",
                                 "The category that it chases. Left out: what the player controls.")
              .category(),
          field<&Homing::ticks>("ticks", "How long it chases. Left out: for ever.")
              .ticks(1)
              .starting(120),
      }};
  return record;
}

template <>
const Record& record_of<PathPoint>() {
  static const Record record{
      "point",
      {
          field<&PathPoint::to>("to", "Where it goes, from where the path starts.")
              .pixels()
              .required()
              .starting(Vec2{0, 80}),
          field<&PathPoint::via>(
              "via", "Bends the way there towards this point, from where the path starts.")
              .pixels(),
          field<&PathPoint::speed>("speed", "On the way there. Left out: the path's.")
              .speed()
              .range(0.001, limits::speed)
              .starting(2),
          field<&PathPoint::wait>("wait", "How long it stays there.").ticks(0),
      }};
  return record;
}

template <>
const Record& record_of<Path>() {
  static const Record record{
      "path",
      {
          field<&Path::speed>("speed", "Along the path.").speed().range(0.001, limits::speed),
          field<&Path::end>(
              "end",
              "After the last point it stops, flies straight on, loops, or goes back and forth."),
          field<&Path::loop_from>(
              "loop_from",
              "The point that loop and reverse go back to, counted from 1; 0 is the start.")
              .range(0, 1000),
          field<&Path::points>("points", "In order of travel."),
      }};
  return record;
}

template <>
const Record& record_of<Enter>() {
  static const Record record{
      "enter",
      {
          field<&Enter::tick>("tick", "It appears after this many ticks.").ticks(0),
          field<&Enter::scroll>("scroll", "It appears when the view has travelled this far.")
              .pixels()
              .range(0, limits::coordinate),
      },
      {{}, {"tick"}, {"scroll"}}};
  return record;
}

template <>
const Record& record_of<Wave>() {
  static const Record record{
      "wave",
      {
          field<&Wave::count>("count", "How many there are in all.").range(1, 1000),
          field<&Wave::every>("every", "Between one and the next.").ticks(0).range(0, 36'000),
          field<&Wave::step>("step", "How far each starts from the one before.")
              .pixels()
              .range(-10'000, 10'000),
      }};
  return record;
}

template <>
const Record& record_of<Respawn>() {
  static const Record record{
      "respawn",
      {
          field<&Respawn::delay>("delay", "From a lost life until it is back.").ticks(0),
          field<&Respawn::grace>("grace", "How long it then takes part in no damage row.").ticks(0),
      }};
  return record;
}

template <>
const Record& record_of<Option>() {
  static const Record record{
      "option",
      {
          field<&Option::type>("type", "The satellite's type.").type().required(),
          field<&Option::offset>("offset", "Its place, from its owner's centre.").pixels(),
          field<&Option::focus_offset>("focus_offset",
                                       "Its place while focus is held. Left out: the same.")
              .pixels(),
          field<&Option::follow>("follow",
                                 "The share of the way to its place that it covers in a tick.")
              .above(0, 1),
      }};
  return record;
}

template <>
const Record& record_of<Serve>() {
  static const Record record{
      "serve",
      {
          field<&Serve::on>("on",
                            "The category that it rests on. Left out: the nearest with zones, or "
                            "else one that the player controls.")
              .category(),
          field<&Serve::speed>("speed", "At launch.").speed(),
          field<&Serve::angle>("angle", "At launch, clockwise from straight up.").degrees(),
          field<&Serve::after>(
              "after", "Launches by itself after this long. Left out: waits for the fire button.")
              .ticks(0)
              .starting(180),
      }};
  return record;
}

template <>
const Record& record_of<SpeedUp>() {
  static const Record record{
      "speed_up",
      {
          field<&SpeedUp::by>("by", "Added to its speed at each bounce off an object.").speed(),
          field<&SpeedUp::limit>("limit", "The speed at which that ends.").speed(),
      }};
  return record;
}

template <>
const Record& record_of<LoopGuard>() {
  static const Record record{
      "loop_guard",
      {
          field<&LoopGuard::min_angle>("min_angle",
                                       "A bounce leaves it at least this far from flat.")
              .degrees()
              .range(0, 60),
          field<&LoopGuard::bounces>(
              "bounces",
              "After this many bounces that hurt nothing, it is turned a little, at random.")
              .range(1, 1000),
      }};
  return record;
}

template <>
const Record& record_of<Heal>() {
  static const Record record{
      "heal",
      {
          field<&Heal::every>("every", "From the last hit, and then from one healing to the next.")
              .ticks(1),
          field<&Heal::amount>("amount", "Health regained, up to its full health.").above(0, 1e6),
      }};
  return record;
}

template <>
const Record& record_of<Explode>() {
  static const Record record{
      "explode",
      {
          field<&Explode::radius>("radius", "Hurts what has a hitbox within this circle.").extent(),
          field<&Explode::damage>("damage", "To each of them.").range(0, 1e6),
          field<&Explode::delay>("delay", "From its end until the blast.").ticks(0),
          field<&Explode::hurts>("hurts", "The categories that it hurts. Left out: its own.")
              .category(),
      }};
  return record;
}

template <>
const Record& record_of<Drop>() {
  static const Record record{
      "drop",
      {
          field<&Drop::type>("type", "What is left behind.").type().required(),
          field<&Drop::chance>("chance", "From 0 for never to 1 for always.").range(0, 1),
          field<&Drop::offset>("offset", "From its centre.").pixels(),
          field<&Drop::if_free>(
              "if_free",
              "Only inside the view, and where it would overlap nothing of its own category."),
      }};
  return record;
}

template <>
const Record& record_of<Gift>() {
  static const Record record{
      "gift",
      {
          field<&Gift::power>("power", "What it does.").required(),
          field<&Gift::amount>("amount",
                               "Lives, health or extra balls; for width, speed and a piercing "
                               "ball's damage, a factor.")
              .range(-1000, 1000),
          field<&Gift::ticks>("ticks",
                              "How long weapon, width, sticky, speed and pierce last. Left out: "
                              "until the receiver is gone.")
              .ticks(1)
              .starting(600),
          field<&Gift::to>("to",
                           "The category that receives it. Left out: every ball for multiply, "
                           "speed and pierce; else the collector.")
              .category(),
          field<&Gift::weapons>("weapons",
                                "For weapon: these take the place of the receiver's own.")
              .range(0, 64),
      }};
  return record;
}

template <>
const Record& record_of<Sounds>() {
  static const Record record{
      "sounds",
      {
          field<&Sounds::shot>("shot", "When it fires: a WAV, OGG, MP3 or FLAC file, or none.")
              .file(FileKind::sound),
          field<&Sounds::hit>("hit", "When it is hurt: a WAV, OGG, MP3 or FLAC file, or none.")
              .file(FileKind::sound),
          field<&Sounds::destroyed>("destroyed",
                                    "When it is destroyed: a WAV, OGG, MP3 or FLAC file, or none.")
              .file(FileKind::sound),
          field<&Sounds::bounce>("bounce",
                                 "When it bounces: a WAV, OGG, MP3 or FLAC file, or none.")
              .file(FileKind::sound),
          field<&Sounds::pickup>("pickup",
                                 "When it is collected: a WAV, OGG, MP3 or FLAC file, or none.")
              .file(FileKind::sound),
      }};
  return record;
}

}  // namespace kasuri::table
