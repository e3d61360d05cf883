#include "editor/exchange/tiled/layer_data.hpp"

#include <fmt/core.h>

#include <charconv>
#include <utility>

#include "editor/exchange/import/unpack.hpp"
#include "editor/exchange/tiled/tileset.hpp"
#include "shared/text/text.hpp"

namespace kasuri::tiled {
namespace {

Gids gids_from_csv(std::string_view text) {
  constexpr std::string_view between = ", \t\r\n";

  std::vector<std::uint32_t> gids;
  for (std::size_t at = text.find_first_not_of(between); at < text.size();) {
    const auto read =
        std::from_chars(text.data() + at, text.data() + text.size(), gids.emplace_back());
    if (read.ec != std::errc()) {
      return tl::make_unexpected(fmt::format("has no whole number for tile {}", gids.size()));
    }
    at = text.find_first_not_of(between, static_cast<std::size_t>(read.ptr - text.data()));
  }
  return gids;
}

Gids gids_from_base64(std::string_view text, const std::string& compression, std::size_t count) {
  auto bytes = from_base64(text);
  if (!bytes) return tl::make_unexpected("is not valid base64");
  if (bytes->empty()) return {};

  if (compression == "zlib" || compression == "gzip" || compression == "zstd") {
    auto whole =
        unpack(*bytes, compression == "zstd" ? Packing::zstd : Packing::deflate, count * 4);
    if (!whole) return tl::make_unexpected(whole.error());
    bytes = std::move(*whole);
  } else if (!compression.empty()) {
    return tl::make_unexpected("has the unknown compression " + in_quotes(compression));
  }

  std::vector<std::uint32_t> gids(bytes->size() / 4);
  for (std::size_t at = 0; at < gids.size() * 4; ++at) {
    gids[at / 4] |= std::uint32_t{static_cast<unsigned char>((*bytes)[at])} << (at % 4 * 8);
  }
  return gids;
}

}  // namespace

Gids gids_of(const Element& layer, const Element& chunk, std::size_t count) {
  const Value& data = chunk["data"].whole();
  if (layer["encoding"].choice({"csv", "base64"}) == "base64") {
    return gids_from_base64(data.text(), layer["compression"].text(), count);
  }
  if (data.is_text()) return gids_from_csv(data.text());

  std::vector<std::uint32_t> gids;
  for (const Value& gid : data.items()) {
    if (!gid.is_number()) {
      return tl::make_unexpected(fmt::format("has no whole number for tile {}", gids.size() + 1));
    }
    gids.push_back(gid_of(gid.number()));
  }
  return gids;
}

}  // namespace kasuri::tiled
