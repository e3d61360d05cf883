#include "editor/exchange/art/sheet_file.hpp"
#include "fuzz.hpp"
#include "runtime/media/font_file.hpp"
#include "runtime/media/image.hpp"
#include "runtime/media/sound_file.hpp"
#include "runtime/scene/typeface.hpp"

namespace kasuri::fuzz {

void picture(const std::string& bytes) {
  sprites::record_in_sheet(bytes);

  // A picture can rightly be large, which takes long and shows nothing more.
  const Result<Vec2> size = measure_image(bytes, "fuzz");
  if (!size || size->x * size->y > 20'000) return;

  const Result<Image> image = decode_image(bytes, "fuzz");
  require(!image || Vec2{1.0 * image->width, 1.0 * image->height} == *size,
          "a picture has the size that was measured");
}

void sound(const std::string& bytes) {
  const auto stream = SoundStream::open(std::make_shared<const std::string>(bytes), "fuzz");
  if (!stream) return;

  require(!(*stream)->read(20'000).samples.empty(), "a sound that opens has something to play");
  (*stream)->shortfall();
  (*stream)->rewind();
}

void font(const std::string& bytes) {
  if (!font_trouble(bytes).empty()) return;

  Typeface typeface({std::make_shared<const std::string>(bytes)});
  typeface.match_capitals();
  for (const char32_t character : U"H0189:Öx弾\uffff\U0001f319") {
    require(typeface.paint(character, 12).image.width < 2000, "a letter is of a letter's size");
  }
}

}  // namespace kasuri::fuzz
