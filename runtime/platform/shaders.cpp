#include "runtime/platform/shaders.hpp"

#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <string>

#include "runtime/media/draw_list.hpp"
#include "runtime/platform/gl.hpp"

namespace kasuri {
namespace {

constexpr const char* vertex_shader = R"(
layout(location = 0) in vec4 in_box;
layout(location = 1) in vec2 in_turn;
layout(location = 2) in vec4 in_numbers;
layout(location = 3) in vec4 in_color;
layout(location = 4) in vec4 in_modes;
uniform vec4 to_clip;

out vec2 p;
flat out vec2 extent;
flat out vec4 numbers;
flat out vec4 color;
flat out vec2 modes;
flat out vec4 dashes;

void main() {
  bool is_picture = in_modes.x > 2.5;
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  extent = in_box.zw;
  p = corner * (extent + (is_picture ? 0.0 : 0.5));
  numbers = in_numbers;
  color = in_color;
  modes = vec2(in_modes.x, is_picture ? in_modes.z / 255.0 : in_modes.y);
  dashes = line_dashes[int(in_modes.y)];

  vec2 at = in_box.xy + in_turn * p.x + vec2(-in_turn.y, in_turn.x) * p.y;
  gl_Position = vec4(at * to_clip.xy + to_clip.zw, 0.0, 1.0);
}
)";

// runtime/scene/rasterise.cpp does the same without GL.
constexpr const char* fragment_shader = R"(
in vec2 p;
flat in vec2 extent;
flat in vec4 numbers;
flat in vec4 color;
flat in vec2 modes;
flat in vec4 dashes;
uniform sampler2D page;
uniform vec2 texel_size;
uniform vec2 shrinkage;
out vec4 result;

float saturated(float value) { return clamp(value, 0.0, 1.0); }

float dash_cover(float along, float unit) {
  vec4 d = dashes * unit;
  float at = mod(along, d.x);
  return saturated(0.5 + max(max(min(at, d.y - at), min(at - d.z, d.w - at)), at - d.x));
}

float triangle_cover() {
  vec2 from_tip = p - vec2(numbers.x, -extent.y);
  vec2 left = normalize(vec2(2.0 * extent.y, extent.x + numbers.x));
  vec2 right = normalize(vec2(-2.0 * extent.y, extent.x - numbers.x));
  float within = min(min(dot(from_tip, left), dot(from_tip, right)), extent.y - p.y);
  return saturated(0.5 + numbers.y + within);
}

vec4 shape() {
  if (modes.x > 1.5) return vec4(color.rgb, 1.0) * triangle_cover();

  float radius = numbers.x;
  float width = numbers.y;
  float unit = max(width, 1.2);
  vec2 q = abs(p) - extent + radius;
  float away = length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - radius;
  bool is_line = modes.x > 0.5;

  float dash = 1.0;
  if (modes.y > 0.5) {
    float along = (q.x > q.y && !is_line ? p.y + extent.y : p.x + extent.x) + numbers.w;
    if (radius >= max(extent.x, extent.y) - 0.01) {
      float around = 6.2831853 * radius;
      unit = around / (dashes.x * max(3.0, floor(around / (dashes.x * unit))));
      along = atan(p.y, p.x + 1e-6) * radius;
    }
    dash = dash_cover(along, unit);
  }

  float outline = width > 0.0 ? saturated(0.5 + away + width) * (0.2 + 0.8 * dash) : 0.0;
  float cover = is_line ? saturated(0.5 - q.x) * saturated(0.5 - q.y) * dash
                        : saturated(0.5 - away) * max(outline, numbers.z);
  return vec4(color.rgb, 1.0) * cover;
}

vec4 picture() {
  vec2 middle = (numbers.xy + numbers.zw) * 0.5;
  vec2 span = (numbers.zw - numbers.xy) * 0.5;
  vec2 at = middle + span * p / extent;
  if (modes.x > 4.5) {
    vec2 seam = floor(at + 0.5);
    at = seam + clamp((at - seam) * max(extent / abs(span), 1.0), -0.5, 0.5);
  }
  vec2 reach = max(abs(span) - 0.5 * shrinkage, 0.0);
  vec4 texel = textureLod(page, clamp(at, middle - reach, middle + reach) * texel_size, 0.0);

  vec3 light = modes.x < 3.5 ? texel.r * color.rgb + texel.g + texel.b * flame
                             : texel.rgb * color.rgb;
  return vec4(mix(min(light, 1.0), texel.aaa, modes.y), texel.a);
}

void main() {
  result = SHADE * color.a;
}
)";

std::string shader_prelude(QuadMix mix) {
#ifdef __EMSCRIPTEN__
  std::string text = "#version 300 es\nprecision highp float;\n";
#else
  std::string text = "#version 330 core\n";
#endif
  constexpr std::array shades{"shape()", "picture()", "(modes.x > 2.5 ? picture() : shape())"};
  text += fmt::format("#define SHADE {}\n", shades[static_cast<std::size_t>(mix)]);
  text += fmt::format("const vec3 flame = vec3({}, {}, {}) / 255.0;\n", int{flame_color.r},
                      int{flame_color.g}, int{flame_color.b});

  text += fmt::format("const vec4 line_dashes[{0}] = vec4[{0}](", line_dashes.size());
  for (const Dashes& d : line_dashes) {
    text +=
        fmt::format("vec4({}, {}, {}, {}),", d.period, d.first_end, d.second_start, d.second_end);
  }
  text.back() = ')';
  return text + ";\n";
}

void attach_shader(GLuint program, GLenum kind, const std::string& source) {
  const GLuint shader = glCreateShader(kind);
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);

  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) {
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    std::fprintf(stderr, "error: the graphics driver refused a shader: %s\n", log.data());
  }
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

}  // namespace

std::uint32_t make_quad_program(QuadMix mix) {
  const GLuint program = glCreateProgram();
  attach_shader(program, GL_VERTEX_SHADER, shader_prelude(mix) + vertex_shader);
  attach_shader(program, GL_FRAGMENT_SHADER, shader_prelude(mix) + fragment_shader);
  glLinkProgram(program);
  return program;
}

}  // namespace kasuri
