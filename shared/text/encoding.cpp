// Encodings are never guessed, and the system's converters are not used: a replay holds its pattern
// files as they were saved, and every player has to read the same text from them.

#include "shared/text/encoding.hpp"

#include <pinned/utfcpp/utf8/unchecked.h>

#include <iterator>
#include <string_view>
#include <utility>

#include <pinned/pugixml/pugixml.hpp>
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

std::optional<DecodedText> decode_utf16(std::string_view bytes, bool little_endian) {
  std::u16string units;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const auto low = static_cast<unsigned char>(bytes[little_endian ? at : at + 1]);
    const auto high = static_cast<unsigned char>(bytes[little_endian ? at + 1 : at]);
    units += static_cast<char16_t>(high * 256 + low);
  }

  std::string text;
  utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  if (bytes.size() % 2 != 0 || text.find('\0') != std::string::npos || first_invalid_utf8(text)) {
    return std::nullopt;
  }
  if (utf8::starts_with_bom(text.begin(), text.end())) text.erase(0, sizeof utf8::bom);
  return DecodedText{std::move(text)};
}

/// No library reads text that is UTF-8 wherever it can be and Windows-1252 elsewhere, and old files
/// of both kinds, with no mark to tell them apart, must keep their letters.
DecodedText decode_strays(std::string_view bytes) {
  // From 0xa0 up, a byte is the number of its character.
  constexpr std::u16string_view from_0x80 =
      u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  static_assert(from_0x80.size() == 0x20);

  DecodedText decoded;
  while (const std::optional<std::size_t> stray = first_invalid_utf8(bytes)) {
    const char32_t byte = static_cast<unsigned char>(bytes[*stray]);
    decoded.text += bytes.substr(0, *stray);
    append_utf8(decoded.text, byte < 0xa0 ? from_0x80[byte - 0x80] : byte);
    decoded.has_windows_1252 = true;
    bytes.remove_prefix(*stray + 1);
  }
  decoded.text += bytes;
  return decoded;
}

}  // namespace

std::optional<DecodedText> decode_text(std::string bytes, StrayBytes strays) {
  if (utf8::starts_with_bom(bytes.begin(), bytes.end())) bytes.erase(0, sizeof utf8::bom);

  // pugixml tells the encoding from a byte order mark or an XML declaration, whatever follows.
  const std::string_view head = std::string_view(bytes).substr(0, 200);
  switch (pugi::xml_document().load_buffer(head.data(), head.size()).encoding) {
    case pugi::encoding_utf16_le:
      return decode_utf16(bytes, true);
    case pugi::encoding_utf16_be:
      return decode_utf16(bytes, false);
    case pugi::encoding_latin1:
      return decode_strays(bytes);
    case pugi::encoding_utf8:
      if (head.substr(0, 2).find('\0') != std::string_view::npos) return std::nullopt;
      return strays == StrayBytes::kept ? DecodedText{std::move(bytes)} : decode_strays(bytes);
    default:
      return std::nullopt;
  }
}

}  // namespace kasuri
