#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/level/face_colors.hpp"

// What a frame shows, as plain data. The GL renderer and the software rasteriser both draw it.

namespace kasuri {

/// Where the field lies on the target.
struct Lens {
  Vec2 origin;      ///< The point of the field at the target's top left.
  double zoom = 1;  ///< Target pixels to a pixel of the field.

  Vec2 to_target(Vec2 at) const { return (at - origin) * zoom; }
  Vec2 to_field(Vec2 pixel) const { return origin + pixel / zoom; }
};

/// The lens that shows all of `shown`, as large as fits, in the middle of `target`.
Lens lens_to_fit(Rect shown, Rect target);

enum class LineStyle : std::uint8_t { solid, dashed, dotted, dash_dot, long_dash };

enum class QuadForm : std::uint8_t {
  shape,     ///< A box with rounded corners, so also a circle, filled and outlined.
  line,      ///< Along the quad's x axis.
  triangle,  ///< Filled, with its base along the quad's bottom, and its tip on its top at x = a.
  art,       ///< Texels hold how much tint, white and flame there is.
  image,     ///< Texels hold colours, which are blended.
  pixels,    ///< The same with sharp texels.
};

/// The colour of the flame in a texel of `QuadForm::art`.
constexpr Color flame_color{255, 138, 38, 255};

/// One instance, in the target's pixels.
struct Quad {
  float x = 0;
  float y = 0;
  float half_width = 0;
  float half_height = 0;
  float cos = 1;
  float sin = 0;

  /// For a picture, the texels at its top left (a, b) and bottom right (c, d). For a shape or a
  /// line: the corners' radius, the outline's width, the fill's opacity, and the dashes' offset.
  float a = 0;
  float b = 0;
  float c = 0;
  float d = 0;

  Color color;
  QuadForm form = QuadForm::shape;
  LineStyle style = LineStyle::solid;
  std::uint8_t flash = 0;  ///< How far a picture is turned white.
  std::uint8_t page = 0;   ///< Of the atlas.

  bool is_picture() const { return form >= QuadForm::art; }
};

/// Quads in the order of drawing. The functions that add to it take points of the field, through
/// the lens of the moment, and leave out what cannot be seen. With `Lens{}` they take pixels.
struct DrawList {
  Vec2 size;  ///< Of the target, in pixels.
  Lens lens;
  double ui_scale = 1;  ///< Multiplies the widths of lines.
  std::vector<Quad> quads;
  FaceColors colors;  ///< What a HUD and a game's screens are drawn in.

  /// Empties the list for a new frame, and keeps its memory.
  void begin(Vec2 target_size, Lens field_lens = {}, double scale = 1);

  /// The part of the field that the target shows.
  Rect visible() const { return {lens.origin, lens.to_field(size)}; }
};

/// A line style's dashes, in widths of the line: one from 0, and perhaps a second.
struct Dashes {
  float period = 1;
  float first_end = 1;
  float second_start = 0;
  float second_end = 0;
};

constexpr std::array<Dashes, 5> line_dashes{
    {{1, 1, 0, 0}, {6, 3.6F, 0, 0}, {3, 1.3F, 0, 0}, {9, 4.5F, 6, 7.4F}, {12, 9.5F, 0, 0}}};

struct Stroke {
  Color color;
  double width = 1.5;  ///< On the screen, at any zoom.
  LineStyle style = LineStyle::solid;
  double fill = 0;  ///< The opacity of the colour inside a closed outline.
};

/// A colour with its opacity multiplied.
Color faded(Color color, double opacity);
Color blend(Color from, Color to, double share);

void fill_circle(DrawList& list, Vec2 center, double radius, Color color);
void fill_box(DrawList& list, Rect box, Color color, double corner_radius = 0);

// An outline lies just inside its shape, so that what is coloured is exactly the shape.
void stroke_circle(DrawList& list, Vec2 center, double radius, const Stroke& stroke);
void stroke_box(DrawList& list, Rect box, const Stroke& stroke, double corner_radius = 0);
void stroke_shape(DrawList& list, const Shape& shape, const Stroke& stroke);

/// The points must be those of a convex polygon.
void fill_convex(DrawList& list, std::span<const Vec2> points, Color color);

void stroke_line(DrawList& list, Vec2 from, Vec2 to, const Stroke& stroke);

/// Dashes run on from one piece to the next.
void stroke_path(DrawList& list, std::span<const Vec2> points, const Stroke& stroke);
void stroke_arrow(DrawList& list, Vec2 from, Vec2 to, const Stroke& stroke);

/// A rectangle of texels on one page of the atlas.
struct Patch {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
  std::uint8_t page = 0;
  QuadForm form = QuadForm::art;
};

/// A negative `size` flips it; `degrees` turn it clockwise.
void draw_patch(DrawList& list, const Patch& patch, Vec2 center, Vec2 size, Color tint = {},
                double degrees = 0, double flash = 0);

}  // namespace kasuri
