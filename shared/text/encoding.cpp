#include "shared/text/encoding.hpp"

#include <string_view>

#include "shared/text/text.hpp"

namespace kasuri {

std::optional<std::string> unmarked_text(std::string bytes) {
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);

  const bool little = bytes.starts_with("\xff\xfe");
  if (!little && !bytes.starts_with("\xfe\xff")) {
    if (std::string_view(bytes).substr(0, 2).find('\0') != std::string_view::npos) return {};
    return bytes;
  }
  if (bytes.size() % 2 != 0) return {};

  const auto unit = [&](std::size_t at) {
    const auto low = static_cast<unsigned char>(bytes[little ? at : at + 1]);
    const auto high = static_cast<unsigned char>(bytes[little ? at + 1 : at]);
    return static_cast<char32_t>(high * 256 + low);
  };

  std::string text;
  for (std::size_t at = 2; at < bytes.size(); at += 2) {
    char32_t point = unit(at);
    if (point == 0) return {};
    if (point >= 0xd800 && point < 0xe000) {
      at += 2;
      if (point >= 0xdc00 || at >= bytes.size() || unit(at) >> 10U != 0x37) return {};
      point = 0x10000 + ((point - 0xd800) << 10U) + (unit(at) - 0xdc00);
    }
    append_utf8(text, point);
  }
  return text;
}

}  // namespace kasuri
