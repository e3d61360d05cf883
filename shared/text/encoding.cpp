#include "shared/text/encoding.hpp"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <map>
#include <pinned/pugixml/pugixml.hpp>
#include <utility>

#include "shared/text/text.hpp"

namespace kasuri {
namespace {

std::optional<std::string> converted_to_utf8(std::string bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UCS-4LE", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;

  std::string text;
  std::array<char32_t, 256> characters{};
  char* in = bytes.data();
  for (std::size_t left = bytes.size(); left > 0;) {
    char* out = reinterpret_cast<char*>(characters.data());
    std::size_t room = sizeof characters;
    const bool stuck = iconv(converter, &in, &left, &out, &room) == SIZE_MAX && errno != E2BIG;

    for (std::size_t i = 0; i < characters.size() - room / sizeof(char32_t); ++i) {
      append_utf8(text, characters[i]);
    }
    if (stuck) {
      text += '\xff';
      ++in;
      --left;
    }
  }
  iconv_close(converter);
  return text;
}

#ifdef __EMSCRIPTEN__
constexpr const char* windows_japanese = "sjis";
#else
constexpr const char* windows_japanese = "cp932";
#endif

/// iconv's name for an encoding. As in browsers, an East Asian one stands for Windows' wider form
/// of it, which is what editors save under that name.
std::string converter_name(std::string_view encoding) {
  static const std::map<std::string, std::string> names{{"shift_jis", windows_japanese},
                                                        {"shift-jis", windows_japanese},
                                                        {"sjis", windows_japanese},
                                                        {"x-sjis", windows_japanese},
                                                        {"windows-31j", windows_japanese},
                                                        {"ms932", windows_japanese},
                                                        {"cp932", windows_japanese},
                                                        {"x-euc-jp", "euc-jp"},
                                                        {"gb2312", "gbk"},
                                                        {"euc-kr", "cp949"},
                                                        {"ks_c_5601-1987", "cp949"},
                                                        {"utf8", "utf-8"}};
  const std::string name = lower_case(encoding);
  return names.contains(name) ? names.at(name) : name;
}

}  // namespace

std::optional<std::string> decode_text(std::string bytes, std::string_view encoding) {
  static const std::map<pugi::xml_encoding, std::string> wide_names{
      {pugi::encoding_utf16_le, "UTF-16LE"},
      {pugi::encoding_utf16_be, "UTF-16BE"},
      {pugi::encoding_utf32_le, "UTF-32LE"},
      {pugi::encoding_utf32_be, "UTF-32BE"}};
  const std::string_view head = std::string_view(bytes).substr(0, 4);
  const auto wide =
      wide_names.find(pugi::xml_document().load_buffer(head.data(), head.size()).encoding);
  const bool is_wide = wide != wide_names.end();
  if (!is_wide && head.substr(0, 2).find('\0') != std::string::npos) return std::nullopt;

  const std::string name = is_wide ? wide->second : converter_name(encoding);
  std::optional<std::string> text =
      name == "utf-8" ? std::move(bytes) : converted_to_utf8(std::move(bytes), name);
  if (!text || (is_wide && (text->find('\0') != std::string::npos || first_invalid_utf8(*text)))) {
    return std::nullopt;
  }
  if (text->starts_with("\xef\xbb\xbf")) text->erase(0, 3);
  return text;
}

std::string with_strays_as_windows_1252(std::string_view text) {
  static const std::array<std::string, 0x80> letters = [] {
    std::array<std::string, 0x80> all;
    for (std::size_t i = 0; i < all.size(); ++i) {
      all[i] = decode_text({static_cast<char>(0x80 + i)}, "cp1252").value_or("\xff");
      if (first_invalid_utf8(all[i])) all[i] = "\ufffd";
    }
    return all;
  }();

  std::string mended;
  while (const std::optional<std::size_t> stray = first_invalid_utf8(text)) {
    mended.append(text.substr(0, *stray)).append(letters[text[*stray] & 0x7f]);
    text.remove_prefix(*stray + 1);
  }
  return mended.append(text);
}

}  // namespace kasuri
