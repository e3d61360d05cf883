#include "editor/exchange/export/font_subset.hpp"

#include <fmt/core.h>
#include <hb-ot.h>
#include <hb-subset.h>

#include <array>
#include <memory>
#include <utility>

#include "runtime/resources/resources.hpp"
#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

template <class T>
using HarfBuzz = std::unique_ptr<T, void (*)(T*)>;

/// What the player may show whatever the game: its own words, and the names of keys on European
/// keyboards.
constexpr std::array<std::pair<hb_codepoint_t, hb_codepoint_t>, 7> player_characters{{
    {0x0020, 0x017f},  // Latin
    {0x0391, 0x03c9},  // Greek
    {0x0400, 0x045f},  // Cyrillic
    {0x2010, 0x203a},  // Dashes, quotes and the ellipsis
    {0x2190, 0x2195},  // Arrows
    {0x25a0, 0x25cf},  // Shapes
    {0x2605, 0x2606},  // Stars
}};

/// Empty if the font cannot be cut down.
std::string font_with_only(hb_face_t* face, const hb_set_t* characters) {
  const HarfBuzz<hb_subset_input_t> input(hb_subset_input_create_or_fail(),
                                          hb_subset_input_destroy);
  if (!input) return {};

  hb_set_union(hb_subset_input_unicode_set(input.get()), characters);
  hb_subset_input_set_flags(input.get(), HB_SUBSET_FLAGS_NO_HINTING);
  // The player draws no ligatures or alternates.
  hb_set_clear(hb_subset_input_set(input.get(), HB_SUBSET_SETS_LAYOUT_FEATURE_TAG));

  // Nor does it vary a variable font.
  for (const char* table : {"fvar", "gvar", "avar", "cvar", "HVAR", "VVAR", "MVAR", "STAT"}) {
    hb_set_add(hb_subset_input_set(input.get(), HB_SUBSET_SETS_DROP_TABLE_TAG),
               hb_tag_from_string(table, 4));
  }

  const HarfBuzz<hb_face_t> subset(hb_subset_or_fail(face, input.get()), hb_face_destroy);
  if (!subset) return {};

  const HarfBuzz<hb_blob_t> blob(hb_face_reference_blob(subset.get()), hb_blob_destroy);
  unsigned size = 0;
  const char* bytes = hb_blob_get_data(blob.get(), &size);
  return size == 0 ? std::string() : std::string(bytes, size);
}

/// For each family that game_fonts() may settle for. The first whose name fits counts.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> font_packages{{
    {"Inter", "fonts-inter"},
    {"VL ", "fonts-vlgothic"},
    {"WenQuanYi", "fonts-wqy-microhei"},
    {"Noto Sans CJK", "fonts-noto-cjk"},
    {"Noto Sans", "fonts-noto-core"},
    {"DejaVu", "fonts-dejavu-core"},
    {"Liberation", "fonts-liberation2"},
    {"Liberation", "fonts-liberation"},
    {"IPA", "fonts-ipafont-gothic"},
}};

std::string font_statement(hb_face_t* face, hb_ot_name_id_t id) {
  unsigned size = hb_ot_name_get_utf8(face, id, HB_LANGUAGE_INVALID, nullptr, nullptr) + 1;
  std::string text(size, '\0');
  hb_ot_name_get_utf8(face, id, HB_LANGUAGE_INVALID, &size, text.data());
  text.resize(size);
  return text;
}

std::string font_notice(hb_face_t* face) {
  const std::string family = font_statement(face, HB_OT_NAME_ID_FONT_FAMILY);
  std::string notice = fmt::format("\n{0:=<79}\nThe font {1}\n{0:=<79}\n", "", family);
  for (const auto id :
       {HB_OT_NAME_ID_COPYRIGHT, HB_OT_NAME_ID_LICENSE, HB_OT_NAME_ID_LICENSE_URL}) {
    const std::string statement = font_statement(face, id);
    if (!statement.empty()) notice += fmt::format("\n{}\n", statement);
  }

  for (const auto& [name, package] : font_packages) {
    if (!family.starts_with(name)) continue;

    auto terms = read_file(fmt::format("{}/fonts/{}.txt", share_folder(), package));
    if (!terms) terms = read_file(fmt::format("/usr/share/doc/{}/copyright", package));
    if (terms) return fmt::format("{}\n{}", notice, *terms);
  }
  return notice;
}

}  // namespace

std::vector<FontSubset> subset_fonts(const FontFiles& fonts, std::string_view text) {
  const HarfBuzz<hb_set_t> wanted(hb_set_create(), hb_set_destroy);
  for (const char32_t character : code_points(text)) {
    if (character >= U' ') hb_set_add(wanted.get(), character);
  }

  std::vector<FontSubset> subsets;
  for (const auto& font : fonts) {
    if (!font) continue;
    const HarfBuzz<hb_blob_t> blob(hb_blob_create(font->data(), static_cast<unsigned>(font->size()),
                                                  HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                                   hb_blob_destroy);
    const HarfBuzz<hb_face_t> face(hb_face_create(blob.get(), 0), hb_face_destroy);

    const HarfBuzz<hb_set_t> offered(hb_set_create(), hb_set_destroy);
    hb_face_collect_unicodes(face.get(), offered.get());
    const HarfBuzz<hb_set_t> taken(hb_set_copy(wanted.get()), hb_set_destroy);
    if (subsets.empty()) {
      for (const auto& [first, last] : player_characters) {
        hb_set_add_range(taken.get(), first, last);
      }
    }
    hb_set_intersect(taken.get(), offered.get());
    if (hb_set_is_empty(taken.get()) != 0) continue;

    const std::string subset = font_with_only(face.get(), taken.get());
    subsets.push_back({subset.empty() ? *font : subset, font_notice(face.get())});
    hb_set_subtract(wanted.get(), taken.get());
  }
  return subsets;
}

}  // namespace kasuri
