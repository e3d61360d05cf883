#include "runtime/platform/renderer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>

#include "runtime/platform/gl.hpp"
#include "runtime/platform/shaders.hpp"

namespace kasuri {
namespace {

/// A run of quads that covers this many pixels earns a draw call of its own.
constexpr float large_area = 40'000;

GLsizei whole_pixels(double size) {
  return std::max(static_cast<GLsizei>(std::lround(size)), 1);
}

float quad_area(const Quad& quad) {
  return 4 * quad.half_width * quad.half_height;
}

/// Clearing a rectangle is far quicker than shading it where GL runs in software.
bool is_large_fill(const Quad& quad) {
  return quad.form == QuadForm::shape && quad.cos == 1 && quad.a == 0 && quad.c == 1 &&
         quad.color.a == 255 && quad_area(quad) > large_area &&
         std::min(quad.half_width, quad.half_height) > 8;
}

struct QuadBatch {
  std::size_t first = 0;
  std::size_t count = 0;
  QuadMix mix = QuadMix::shapes;
  int page = -1;
  float area = 0;
  bool is_fill = false;
};

/// Runs of one sort of quad on one page, with small neighbours merged.
void make_batches(std::span<const Quad> quads, std::vector<QuadBatch>& batches) {
  constexpr std::size_t plenty = 12;
  batches.clear();
  for (std::size_t i = 0; i < quads.size();) {
    const Quad& lead = quads[i];
    QuadBatch run{.first = i,
                  .mix = lead.is_picture() ? QuadMix::pictures : QuadMix::shapes,
                  .page = lead.is_picture() ? lead.page : -1,
                  .is_fill = is_large_fill(lead)};
    do {
      run.area += quad_area(quads[i++]);
    } while (!run.is_fill && i < quads.size() && quads[i].is_picture() == lead.is_picture() &&
             quads[i].page == lead.page && !is_large_fill(quads[i]));
    run.count = i - run.first;

    QuadBatch* last = batches.empty() ? nullptr : &batches.back();
    const bool can_merge = last != nullptr && !last->is_fill && !run.is_fill &&
                           (last->page == run.page || last->page < 0 || run.page < 0);
    const bool worth_merging =
        can_merge &&
        (batches.size() >= plenty ||
         (run.area < large_area && (last->area < large_area || last->mix == QuadMix::both)));
    if (!worth_merging) {
      batches.push_back(run);
      continue;
    }
    last->count += run.count;
    last->area += run.area;
    last->page = std::max(last->page, run.page);
    if (last->mix != run.mix) last->mix = QuadMix::both;
  }
}

void clear_to(Color color) {
  const float scale = static_cast<float>(color.a) / (255.0F * 255.0F);
  glClearColor(static_cast<float>(color.r) * scale, static_cast<float>(color.g) * scale,
               static_cast<float>(color.b) * scale, static_cast<float>(color.a) / 255.0F);
  glClear(GL_COLOR_BUFFER_BIT);
}

void clear_quad(const Quad& quad, Vec2 target, bool top_first) {
  const auto edge = [](float at, double size) {
    return static_cast<GLint>(std::lround(std::clamp<double>(at, 0, size)));
  };
  const GLint left = edge(quad.x - quad.half_width, target.x);
  const GLint top = edge(quad.y - quad.half_height, target.y);
  const GLint bottom = edge(quad.y + quad.half_height, target.y);

  glEnable(GL_SCISSOR_TEST);
  glScissor(left, top_first ? top : whole_pixels(target.y) - bottom,
            edge(quad.x + quad.half_width, target.x) - left, bottom - top);
  clear_to(quad.color);
  glDisable(GL_SCISSOR_TEST);
}

/// Gives the bound texture a size, and no contents yet.
void size_texture(GLsizei width, GLsizei height) {
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

int divided_up(int length, int by) {
  return (length + by - 1) / by;
}

/// How many of a page's texels go into one of its texture's, each way.
struct Shrinkage {
  int across = 1;
  int down = 1;
};

/// The mean of the texels of a page that go into one of its texture's.
Color shrunk_texel(const Image& page, Shrinkage by, int x, int y) {
  std::array<int, 4> sum{};
  for (int down = 0; down < by.down; ++down) {
    for (int across = 0; across < by.across; ++across) {
      const Color texel = page.at(std::min(x * by.across + across, page.width - 1),
                                  std::min(y * by.down + down, page.height - 1));
      sum = {sum[0] + texel.r, sum[1] + texel.g, sum[2] + texel.b, sum[3] + texel.a};
    }
  }
  const auto mean = [by](int all) {
    return static_cast<std::uint8_t>(all / (by.across * by.down));
  };
  return {mean(sum[0]), mean(sum[1]), mean(sum[2]), mean(sum[3])};
}

/// Copies a patch of a page to the bound texture. Its rows are packed first, since emscripten does
/// not honour a row length; and a band at a time, since a phone has little memory to spare.
void upload_patch(const Image& page, const Patch& patch, Shrinkage by) {
  constexpr int band_height = 256;
  const int left = static_cast<int>(patch.x) / by.across;
  const int width = divided_up(static_cast<int>(patch.x + patch.width), by.across) - left;
  const int bottom = divided_up(static_cast<int>(patch.y + patch.height), by.down);

  for (int top = static_cast<int>(patch.y) / by.down; top < bottom; top += band_height) {
    Image band = Image::filled(width, std::min(band_height, bottom - top), {});
    for (int y = 0; y < band.height; ++y) {
      if (by.across * by.down == 1) {
        std::copy_n(&page.at(left, top + y), width, &band.at(0, y));
        continue;
      }
      for (int x = 0; x < width; ++x) {
        band.at(x, y) = shrunk_texel(page, by, left + x, top + y);
      }
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, left, top, width, band.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    band.pixels.data());
  }
}

/// GL 3.3 cannot start a draw at a later instance, so the attributes start there.
void point_at_quad(std::size_t first) {
  const auto attribute = [first](GLuint index, GLint size, GLenum type, bool normalised,
                                 std::size_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const auto* start = reinterpret_cast<const void*>(first * sizeof(Quad) + offset);
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, size, type, normalised ? GL_TRUE : GL_FALSE, sizeof(Quad), start);
    glVertexAttribDivisor(index, 1);
  };
  attribute(0, 4, GL_FLOAT, false, offsetof(Quad, x));
  attribute(1, 2, GL_FLOAT, false, offsetof(Quad, cos));
  attribute(2, 4, GL_FLOAT, false, offsetof(Quad, a));
  attribute(3, 4, GL_UNSIGNED_BYTE, true, offsetof(Quad, color));
  attribute(4, 4, GL_UNSIGNED_BYTE, false, offsetof(Quad, form));
}

}  // namespace

struct Renderer::State {
  struct Program {
    GLuint name = 0;
    GLint to_clip = -1;
    GLint texel_size = -1;
    GLint shrinkage = -1;
  };

  struct Texture {
    GLuint name = 0;
    std::uint64_t page = 0;
    std::size_t writes = 0;  ///< How many of the page's it has.
  };

  void bind_page(const AtlasPage& page, std::size_t index, const Program& program) {
    if (textures.size() <= index) textures.resize(index + 1);
    Texture& texture = textures[index];
    if (texture.name == 0) glGenTextures(1, &texture.name);
    glBindTexture(GL_TEXTURE_2D, texture.name);

    const Shrinkage by{divided_up(page.texels.width, longest_side),
                       divided_up(page.texels.height, longest_side)};
    const int width = divided_up(page.texels.width, by.across);
    const int height = divided_up(page.texels.height, by.down);
    glUniform2f(program.shrinkage, static_cast<float>(by.across), static_cast<float>(by.down));
    glUniform2f(program.texel_size, 1.0F / static_cast<float>(width * by.across),
                1.0F / static_cast<float>(height * by.down));

    if (texture.page != page.id) {
      size_texture(width, height);
      texture = {texture.name, page.id, 0};
    }

    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    for (; texture.writes < page.writes.size(); ++texture.writes) {
      upload_patch(page.texels, page.writes[texture.writes], by);
    }
  }

  void draw_batch(const QuadBatch& batch, Vec2 size, std::span<const AtlasPage> pages,
                  bool top_first) {
    const Program& program = programs[static_cast<std::size_t>(batch.mix)];
    const float down = top_first ? 1 : -1;
    glUseProgram(program.name);
    glUniform4f(program.to_clip, 2.0F / static_cast<float>(whole_pixels(size.x)),
                down * 2.0F / static_cast<float>(whole_pixels(size.y)), -1, -down);

    if (batch.page >= 0) {
      const auto index = static_cast<std::size_t>(batch.page);
      if (index >= pages.size()) return;
      bind_page(pages[index], index, program);
    }

    point_at_quad(batch.first);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(batch.count));
    ++draw_calls;
  }

  void draw(const DrawList& list, std::span<const AtlasPage> pages, Color clear, bool top_first) {
    glViewport(0, 0, whole_pixels(list.size.x), whole_pixels(list.size.y));
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glActiveTexture(GL_TEXTURE0);
    clear_to(clear);

    glBindVertexArray(vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(list.quads.size() * sizeof(Quad)),
                 list.quads.data(), GL_STREAM_DRAW);

    draw_calls = 0;
    make_batches(list.quads, batches);
    for (const QuadBatch& batch : batches) {
      if (batch.is_fill) {
        clear_quad(list.quads[batch.first], list.size, top_first);
      } else {
        draw_batch(batch, list.size, pages, top_first);
      }
    }
    glBindVertexArray(0);
  }

  GLint longest_side = 0;
  std::array<Program, 3> programs;
  GLuint vertex_array = 0;
  GLuint buffer = 0;
  std::vector<Texture> textures;
  std::vector<QuadBatch> batches;
  int draw_calls = 0;
};

RenderTexture::~RenderTexture() {
  if (texture_ == 0) return;
  glDeleteFramebuffers(1, &framebuffer_);
  glDeleteTextures(1, &texture_);
}

RenderTexture::RenderTexture(RenderTexture&& other) noexcept {
  *this = std::move(other);
}

RenderTexture& RenderTexture::operator=(RenderTexture&& other) noexcept {
  std::swap(texture_, other.texture_);
  std::swap(framebuffer_, other.framebuffer_);
  std::swap(size_, other.size_);
  return *this;
}

Image RenderTexture::read() const {
  if (texture_ == 0) return {};

  Image image = Image::filled(whole_pixels(size_.x), whole_pixels(size_.y), {});
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  return image;
}

Renderer::Renderer(int longest_side) : state_(std::make_unique<State>()) {
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &state_->longest_side);
  // A context that has just been lost says 0.
  state_->longest_side = std::clamp(state_->longest_side, 1, longest_side);

  for (const QuadMix mix : {QuadMix::shapes, QuadMix::pictures, QuadMix::both}) {
    const GLuint name = make_quad_program(mix);
    state_->programs[static_cast<std::size_t>(mix)] = {name, glGetUniformLocation(name, "to_clip"),
                                                       glGetUniformLocation(name, "texel_size"),
                                                       glGetUniformLocation(name, "shrinkage")};
  }
  glGenVertexArrays(1, &state_->vertex_array);
  glGenBuffers(1, &state_->buffer);
}

Renderer::~Renderer() {
  for (const State::Program& program : state_->programs) {
    glDeleteProgram(program.name);
  }
  for (const State::Texture& texture : state_->textures) {
    glDeleteTextures(1, &texture.name);
  }
  glDeleteBuffers(1, &state_->buffer);
  glDeleteVertexArrays(1, &state_->vertex_array);
}

void Renderer::draw(const DrawList& list, std::span<const AtlasPage> pages, Color clear) {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  state_->draw(list, pages, clear, false);
}

void Renderer::draw(const DrawList& list, std::span<const AtlasPage> pages, RenderTexture& target,
                    Color clear) {
  const bool is_new = target.texture_ == 0;
  if (is_new) {
    glGenTextures(1, &target.texture_);
    glGenFramebuffers(1, &target.framebuffer_);
  }

  glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer_);
  if (is_new || target.size_ != list.size) {
    target.size_ = list.size;
    glBindTexture(GL_TEXTURE_2D, target.texture_);
    size_texture(whole_pixels(list.size.x), whole_pixels(list.size.y));
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture_, 0);
  }

  glBindTexture(GL_TEXTURE_2D, 0);
  state_->draw(list, pages, clear, true);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

int Renderer::draw_calls() const {
  return state_->draw_calls;
}

}  // namespace kasuri
