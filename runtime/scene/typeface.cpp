#include "runtime/scene/typeface.hpp"

#include <stb/stb_truetype.h>

#include <algorithm>

#include "runtime/media/font_file.hpp"

namespace kasuri {

namespace {

void stamp_cover(Image& image, int x, int y, int thicken, std::uint8_t cover) {
  for (int down = 0; down <= thicken / 2; ++down) {
    for (int across = 0; across <= thicken; ++across) {
      Color& texel = image.at(x + across, y + down);
      texel.r = texel.a = std::max(texel.a, cover);
    }
  }
}

}  // namespace

struct Typeface::Font {
  std::shared_ptr<const std::string> file;
  stbtt_fontinfo info;
  float enlargement = 1;

  /// 0 for a character that it lacks, or whose glyph is damaged.
  int glyph_of(char32_t character) const {
    const int glyph =
        character == 0xffff ? 0 : stbtt_FindGlyphIndex(&info, static_cast<int>(character));
    return glyph != 0 && is_sound_glyph(*file, info, glyph) ? glyph : 0;
  }
};

Typeface::Typeface(const FontFiles& files) {
  for (const auto& file : files) {
    Font font{file, {}};
    if (file && open_font(*file, font.info).empty()) fonts_.push_back(font);
  }
}

Typeface::~Typeface() = default;

void Typeface::match_capitals() {
  for (Font& font : fonts_) {
    int top = 0;
    const int capital = font.glyph_of(U'H');
    if (capital == 0) continue;
    stbtt_GetGlyphBox(&font.info, capital, nullptr, nullptr, nullptr, &top);

    const double height = stbtt_ScaleForMappingEmToPixels(&font.info, 1) * static_cast<float>(top);
    if (height <= 0) continue;
    font.enlargement = static_cast<float>(std::clamp(capital_height / height, 0.5, 2.5));
  }
}

bool Typeface::has(char32_t character) const {
  return std::any_of(fonts_.begin(), fonts_.end(),
                     [character](const Font& font) { return font.glyph_of(character) != 0; });
}

Typeface::Letter Typeface::paint(char32_t character, int pixels) const {
  Letter letter;
  if (fonts_.empty()) return letter;

  const char32_t code = std::max(character, U' ');
  const auto owner = std::find_if(fonts_.begin(), fonts_.end(),
                                  [code](const Font& font) { return font.glyph_of(code) != 0; });
  const Font& chosen = owner == fonts_.end() ? fonts_.front() : *owner;
  const stbtt_fontinfo& font = chosen.info;
  const int glyph = chosen.glyph_of(code);
  if (!is_sound_glyph(*chosen.file, font, glyph)) return letter;

  const float scale =
      stbtt_ScaleForMappingEmToPixels(&font, static_cast<float>(pixels) * chosen.enlargement);

  int advance = 0;
  stbtt_GetGlyphHMetrics(&font, glyph, &advance, nullptr);
  letter.glyph.advance = static_cast<float>(advance) * scale;

  // Twice as wide as it is shown, so that it can stand between two pixels and stay sharp.
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
  unsigned char* cover =
      stbtt_GetGlyphBitmap(&font, 2 * scale, scale, glyph, &width, &height, &left, &top);
  if (cover == nullptr) return letter;

  // Fonts for other scripts come in one weight, and are thickened to match the first.
  const int thicken = &font == &fonts_.front().info ? 0 : pixels / 13;
  letter.image = Image::filled(width + 4 + thicken, height + 2 + thicken / 2, {0, 0, 0, 0});
  const unsigned char* next = cover;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x, ++next) {
      stamp_cover(letter.image, x + 2, y + 1, thicken, *next);
    }
  }
  stbtt_FreeBitmap(cover, nullptr);

  letter.glyph.offset = {left / 2.0 - 1 - thicken / 4.0, top - 1.0};
  letter.glyph.size = {letter.image.width / 2.0, static_cast<double>(letter.image.height)};
  return letter;
}

}  // namespace kasuri
