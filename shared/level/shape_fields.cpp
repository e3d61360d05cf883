#include "shared/level/field_builder.hpp"

// The records of hitboxes, and of the pictures that they belong to.

namespace kasuri::table {

template <>
const Record& record_of<Hitbox>() {
  static const Record record{
      "hitbox",
      {
          field<&Hitbox::name>("name", "For people, events and exports.").since(2, false),
          field<&Hitbox::capsule>(
              "capsule", "A capsule: all within its radius of the line between these two points.")
              .pixels()
              .range(2, 2)
              .no_default()
              .starting(Value::list({Vec2{-8, 0}, Vec2{8, 0}}))
              .since(2, true),
          field<&Hitbox::radius>("radius",
                                 "A circle of this radius. For a capsule: half its thickness.")
              .extent()
              .starting(8),
          field<&Hitbox::box>("box", "A box of this width and height.")
              .extent()
              .starting(Vec2{16, 16}),
          field<&Hitbox::angle>("angle", "Turns a box clockwise about its own centre.")
              .degrees()
              .since(2, true),
          field<&Hitbox::polygon>(
              "polygon",
              "A polygon with these corners. It may be concave, and must not cross itself.")
              .pixels()
              .polygon()
              .no_default()
              .starting(Value::list({Vec2{0, -8}, Vec2{8, 8}, Vec2{-8, 8}}))
              .since(2, true),
          field<&Hitbox::offset>("offset", "From the object's centre.").pixels(),
          field<&Hitbox::upright>("upright", "It and its offset do not turn with the picture.")
              .since(2, false),
          field<&Hitbox::category>(
              "category",
              "Its own category, for armour, a weak spot or a graze ring. Left out: the object's.")
              .defining_category(),
          field<&Hitbox::vulnerability>(
              "vulnerability", "Multiplies the damage taken here: 0 for armour, 2 for a weak spot.")
              .range(0, 1000),
      },
      {{"radius"}, {"box"}, {"capsule", "radius"}, {"polygon"}}};
  return record;
}

template <>
const Record& record_of<Sprite>() {
  static const Record record{
      "sprite",
      {
          field<&Sprite::image>("image", "A PNG, JPEG, BMP or GIF file.")
              .file(FileKind::image)
              .required(),
          field<&Sprite::region>(
              "region",
              "The part of the image that is used: x, y, width, height. Left out: all of it.")
              .pixels()
              .range(0, limits::image_side),
          field<&Sprite::columns>("columns", "Frames across the sheet.").range(1, 1024),
          field<&Sprite::rows>("rows", "Frames down the sheet.").range(1, 1024),
          field<&Sprite::frame>("frame", "The first frame, counted from 0 along the rows.")
              .range(0, 1e6),
          field<&Sprite::frames>("frames",
                                 "How many frames it runs through. Left out: all the rest.")
              .range(1, 1e6),
          field<&Sprite::every>("every", "How long each frame shows.").ticks(1),
          field<&Sprite::by_health>("by_health", "Frames show damage, and not time."),
          field<&Sprite::smooth>("smooth",
                                 "Blends pixels when scaled. Leave it off for pixel art."),
          field<&Sprite::source>(
              "source", "The art file that it was imported from. Saving that again updates it.")
              .source()
              .since(2, false),
      }};
  return record;
}

template <>
const Record& record_of<Frame>() {
  static const Record record{
      "frame",
      {
          field<&Frame::image>("image", "A PNG, JPEG, BMP or GIF file. Left out: the sprite's.")
              .file(FileKind::image),
          field<&Frame::region>("region",
                                "The part of the image that it shows: x, y, width, height.")
              .pixels()
              .range(0, limits::image_side),
          field<&Frame::cell>(
              "cell", "The cell of the sprite's grid that it shows, counted from 0 along the rows.")
              .range(0, 1e6),
          field<&Frame::ticks>("ticks", "How long it shows.").ticks(1),
          field<&Frame::hitboxes>("hitboxes",
                                  "What collides from this frame on. Left out: as on the frame "
                                  "before, or else the type's.")
              .range(0, limits::hitboxes)
              .since(2, true),
      },
      {{}, {"region"}, {"cell"}}};
  return record;
}

template <>
const Record& record_of<Clip>() {
  static const Record record{
      "clip",
      {
          field<&Clip::loop>("loop",
                             "Starts again when it ends. If not, it stays on its last frame."),
          field<&Clip::next>("next", "The clip that plays when it ends, in place of either.")
              .naming(Named::clip),
          field<&Clip::frames>("frames", "In playing order.")
              .range(1, limits::frames)
              .required()
              .starting(Value::list({Value::record()})),
      }};
  return record;
}

template <>
const Record& record_of<ClipChoices>() {
  static const Record record{
      "clip_for",
      {
          field<&ClipChoices::idle>("idle", "When no other applies. Left out: the first clip.")
              .naming(Named::clip),
          field<&ClipChoices::left>("left", "While it moves left.").naming(Named::clip),
          field<&ClipChoices::right>("right", "While it moves right.").naming(Named::clip),
          field<&ClipChoices::up>("up", "While it moves up.").naming(Named::clip),
          field<&ClipChoices::down>("down", "While it moves down.").naming(Named::clip),
          field<&ClipChoices::fire>(
              "fire", "Once, when it fires. With control and no weapon: on the fire button.")
              .naming(Named::clip),
          field<&ClipChoices::hit>("hit", "Once, when it is hurt.").naming(Named::clip),
          field<&ClipChoices::die>(
              "die", "Once, in place of the built-in explosion. Nothing collides with it.")
              .naming(Named::clip),
      }};
  return record;
}

}  // namespace kasuri::table
