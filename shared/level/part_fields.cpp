#include "shared/level/field_builder.hpp"

// The records within a type, but for those of shape_fields.cpp and weapon_fields.cpp.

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
          field<&Homing::within>(
              "within",
              "It homes only on a target that is this near, as a pickup is drawn to a ship.")
              .extent()
              .starting(80)
              .since(2, true),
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
          field<&Enter::condition>("if", "It appears only if this is not 0 when its turn comes.")
              .formula()
              .since(2, true),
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
const Record& record_of<ChildSwing>() {
  static const Record record{
      "swing",
      {
          field<&ChildSwing::amplitude>("amplitude", "How far it turns to each side.").degrees(),
          field<&ChildSwing::period>("period", "For one swing there and back.").ticks(1),
          field<&ChildSwing::phase>("phase", "Where in the swing it starts.").degrees(),
      }};
  return record;
}

template <>
const Record& record_of<Aiming>() {
  static const Record record{
      "aim",
      {
          field<&Aiming::turn>("turn", "The most that it turns in a tick.")
              .unit("degrees/tick")
              .range(0, 180),
          field<&Aiming::target>(
              "target", "The category that it aims at. Left out: what the player controls.")
              .category(),
      }};
  return record;
}

template <>
const Record& record_of<Child>() {
  static const Record record{
      "child",
      {
          field<&Child::type>("type", "What it is.").type().required(),
          field<&Child::offset>("offset", "Its joint, from its parent's centre.").pixels(),
          field<&Child::pivot>("pivot",
                               "The point of it that is at the joint, from its own centre.")
              .pixels(),
          field<&Child::angle>("angle", "How it is turned from its parent.").degrees(),
          field<&Child::upright>(
              "upright",
              "Neither it nor its joint turns with its parent, and it is not flipped with it."),
          field<&Child::swing>("swing", "It swings about its joint, as an arm does."),
          field<&Child::aim>("aim", "It turns the front of its art to a target, as a barrel does."),
          field<&Child::trail>("trail",
                               "It is dragged along, as far behind as its offset is long."),
          field<&Child::links>("links",
                               "Makes a chain of so many, each the child of the one before.")
              .range(1, 64),
          field<&Child::follow>("follow",
                                "The share of the way to its place that it covers in a tick.")
              .above(0, 1),
          field<&Child::focus_offset>("focus_offset", "Its joint while the player holds focus.")
              .pixels(),
          field<&Child::shields>("shields", "Nothing hurts its parent while it is there."),
          field<&Child::outlives>("outlives", "It goes on by itself when its parent is gone."),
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
          field<&Drop::condition>("if", "Only while this is not 0.").formula().since(2, true),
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
