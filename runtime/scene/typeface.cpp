#include "runtime/scene/typeface.hpp"

#include <stb/stb_truetype.h>

#include <algorithm>

namespace kasuri {

struct Typeface::Font {
  std::shared_ptr<const std::string> file;
  stbtt_fontinfo info;
};

Typeface::Typeface(const FontFiles& files) {
  constexpr std::size_t smallest_font = 256;
  for (const auto& file : files) {
    if (!file || file->size() < smallest_font) continue;

    const auto* bytes = reinterpret_cast<const unsigned char*>(file->data());
    const int offset = stbtt_GetFontOffsetForIndex(bytes, 0);
    Font font{file, {}};
    if (offset >= 0 && stbtt_InitFont(&font.info, bytes, offset) != 0) fonts_.push_back(font);
  }
}

Typeface::~Typeface() = default;

Typeface::Letter Typeface::paint(char32_t character, int pixels) const {
  Letter letter;
  if (fonts_.empty()) return letter;

  const int code = character < U' ' ? ' ' : static_cast<int>(character);
  const auto owner = std::find_if(fonts_.begin(), fonts_.end(), [code](const Font& font) {
    return stbtt_FindGlyphIndex(&font.info, code) != 0;
  });
  const stbtt_fontinfo& font = (owner == fonts_.end() ? fonts_.front() : *owner).info;
  const float scale = stbtt_ScaleForMappingEmToPixels(&font, static_cast<float>(pixels));

  int advance = 0;
  stbtt_GetCodepointHMetrics(&font, code, &advance, nullptr);
  letter.glyph.advance = static_cast<float>(advance) * scale;

  // Twice as wide as it is shown, so that it can stand between two pixels and stay sharp.
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
  unsigned char* cover =
      stbtt_GetCodepointBitmap(&font, 2 * scale, scale, code, &width, &height, &left, &top);
  if (cover == nullptr) return letter;

  letter.image = Image::filled(width + 4, height + 2, {0, 0, 0, 0});
  const unsigned char* next = cover;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x, ++next) {
      letter.image.at(x + 2, y + 1) = {*next, 0, 0, *next};
    }
  }
  stbtt_FreeBitmap(cover, nullptr);

  letter.glyph.offset = {left / 2.0 - 1, top - 1.0};
  letter.glyph.size = {letter.image.width / 2.0, static_cast<double>(letter.image.height)};
  return letter;
}

}  // namespace kasuri
