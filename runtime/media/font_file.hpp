#pragma once

#include <string>
#include <string_view>

struct stbtt_fontinfo;

// stb_truetype follows a font's offsets wherever they lead. These see to it that a damaged font
// does not lead it out of the file.

namespace kasuri {

/// Why letters cannot be drawn from a font file, naming what it really is. Empty if they can. Of a
/// collection, the first font counts.
std::string font_trouble(std::string_view bytes);

/// The same, and with no trouble `font` is ready for use as long as the bytes last.
std::string open_font(std::string_view bytes, stbtt_fontinfo& font);

/// Whether a glyph of an open font can be measured and drawn. A font has thousands, so each is
/// looked at only when it is wanted.
bool is_sound_glyph(std::string_view bytes, const stbtt_fontinfo& font, int glyph);

}  // namespace kasuri
