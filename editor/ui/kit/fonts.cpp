#include <cmath>

#include "editor/ui/kit/icons.hpp"
#include "editor/ui/kit/kit.hpp"
#include "runtime/resources/resources.hpp"
#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

std::string icon_text(Icon icon) {
  std::string text;
  if (icon != Icon::none) append_utf8(text, static_cast<char32_t>(icon));
  return text;
}

}  // namespace kasuri

namespace kasuri::ui {
namespace {

/// Stands for a character that no font has, where ImGui's "?" would look like lost text.
constexpr ImWchar empty_box = 0x25a1;

constexpr std::array<ImWchar, 11> common_ranges{
    0x20, 0xff, 0x2010, 0x2026, 0x2190, 0x2193, 0x2212, 0x2212, empty_box, empty_box, 0};
constexpr std::array<ImWchar, 3> icon_range{0xf000, 0xf2e0, 0};

constexpr char32_t first_kana = 0x3041;
constexpr char32_t last_kana = 0x30ff;

bool is_common(char32_t character) {
  for (std::size_t i = 0; common_ranges[i] != 0; i += 2) {
    if (character >= common_ranges[i] && character <= common_ranges[i + 1]) return true;
  }
  return character < 0x20;
}

/// Adds a font file, or merges it into the last. A missing one would abort ImGui, so it is skipped.
bool add_face(std::string& bytes, float size, const ImWchar* ranges, bool merge, float lower = 0) {
  if (bytes.empty()) return false;

  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.MergeMode = merge;
  config.OversampleH = merge ? 1 : 3;
  config.PixelSnapH = merge;
  config.GlyphOffset.y = lower;

  // Light text on a dark ground looks thinner than it is.
  config.RasterizerMultiply = merge ? 1.05F : 1.15F;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(bytes.data(), static_cast<int>(bytes.size()), size,
                                             &config, ranges);
  return true;
}

std::string font_bytes(FontRole role) {
  return read_file(find_font(role)).value_or("");
}

}  // namespace

void need_characters(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; })) return;

  for (const char32_t character : code_points(text)) {
    if (is_common(character) || character > IM_UNICODE_CODEPOINT_MAX) continue;

    const bool is_icon = character >= icon_range[0] && character <= icon_range[1];
    if (is_icon || !kit().extra_characters.insert(character).second) continue;
    kit().fonts_stale = true;

    // One kana brings the rest, so that typing Japanese does not remake the fonts at every key.
    if (character < first_kana || character > last_kana) continue;
    for (char32_t kana = first_kana; kana <= last_kana; ++kana) {
      kit().extra_characters.insert(kana);
    }
  }
}

void build_fonts() {
  Kit& state = kit();
  std::vector<ImWchar> ranges(common_ranges.begin(), common_ranges.end() - 1);
  for (const char32_t character : state.extra_characters) {
    ranges.insert(ranges.end(), 2, static_cast<ImWchar>(character));
  }
  ranges.push_back(0);

  std::string regular = font_bytes(FontRole::text);
  std::string strong = font_bytes(FontRole::strong);
  std::string icons = font_bytes(FontRole::icons);
  std::string japanese = state.extra_characters.empty() ? "" : font_bytes(FontRole::japanese);
  std::string chinese = state.extra_characters.empty() ? "" : font_bytes(FontRole::chinese_korean);

  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  constexpr std::array<float, 4> sizes{16, 16, 14, 28};
  for (const Font which : {Font::body, Font::strong, Font::small, Font::title}) {
    const auto index = static_cast<std::size_t>(which);
    const float size = std::round(sizes[index] * state.scale);
    const bool bold = (which == Font::strong || which == Font::title) && !strong.empty();
    if (!add_face(bold ? strong : regular, size, ranges.data(), false)) {
      ImFontConfig config;
      config.SizePixels = size;
      atlas.AddFontDefault(&config);
    }

    // ImGui sizes a face by its line, and VL Gothic's is taller. A Chinese name mixes these two.
    add_face(japanese, size * 1.08F, ranges.data(), true);
    add_face(chinese, size, ranges.data(), true);
    add_face(icons, std::round(size * 0.875F), icon_range.data(), true);
    state.fonts[index] = atlas.Fonts.back();
    state.fonts[index]->FallbackChar = empty_box;
  }

  atlas.Build();
  state.fonts_stale = false;
}

}  // namespace kasuri::ui
