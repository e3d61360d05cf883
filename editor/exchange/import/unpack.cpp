#include "editor/exchange/import/unpack.hpp"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

#include <functional>
#include <memory>
#include <vector>

namespace kasuri {
namespace {

constexpr std::size_t unpack_piece = std::size_t{64} << 10U;

/// Is given each piece in turn, and says whether to go on.
using PieceTaker = std::function<bool(std::string_view)>;

bool inflate_pieces(std::string_view bytes, const PieceTaker& take) {
  constexpr int zlib_or_gzip = 32;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + zlib_or_gzip) != Z_OK) return false;

  const std::unique_ptr<z_stream, int (*)(z_streamp)> closer(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());

  std::vector<char> piece(unpack_piece);
  int status = Z_OK;
  while (status == Z_OK) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = unpack_piece;
    status = inflate(&stream, Z_NO_FLUSH);
    if (!take({piece.data(), unpack_piece - stream.avail_out})) return false;
  }
  return status == Z_STREAM_END;
}

bool zstd_pieces(std::string_view bytes, const PieceTaker& take) {
  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> stream(ZSTD_createDCtx(),
                                                                       ZSTD_freeDCtx);
  ZSTD_DCtx_setParameter(stream.get(), ZSTD_d_windowLogMax, 26);

  ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
  std::vector<char> piece(unpack_piece);
  for (;;) {
    ZSTD_outBuffer out{piece.data(), piece.size(), 0};
    const std::size_t left = ZSTD_decompressStream(stream.get(), &out, &in);
    if (ZSTD_isError(left) != 0 || !take({piece.data(), out.pos})) return false;
    if (left == 0) return true;
    if (in.pos == in.size && out.pos < out.size) return false;
  }
}

}  // namespace

tl::expected<std::string, std::string> unpack(std::string_view bytes, Packing packing,
                                              std::size_t limit) {
  const auto pieces = packing == Packing::zstd ? zstd_pieces : inflate_pieces;

  std::size_t size = 0;
  if (!pieces(bytes, [&](std::string_view piece) { return (size += piece.size()) <= limit; })) {
    return tl::make_unexpected(size > limit ? fmt::format("unpacks to more than {} bytes", limit)
                                            : "is damaged or cut off");
  }

  std::string whole;
  whole.reserve(size);
  pieces(bytes, [&](std::string_view piece) {
    whole += piece;
    return true;
  });
  return whole;
}

Result<std::string> without_gzip(std::string bytes, const std::string& file) {
  if (!bytes.starts_with("\x1f\x8b")) return bytes;

  auto whole = unpack(bytes, Packing::deflate, limits::gunzipped_bytes);
  if (!whole) return failure("bad-gzip", file, "is gzipped, and " + whole.error());
  return std::move(*whole);
}

}  // namespace kasuri
