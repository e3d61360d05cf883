#include "shared/format/bundle.hpp"

#include <cstdint>

// The layout: each file's path and then its contents, each after its size; then the size of all
// that, and the signature. A size is 8 bytes, the lowest first.

namespace kasuri {
namespace {

constexpr std::string_view bundle_signature = "KASURI BUNDLE 1\n";
constexpr std::size_t bundle_size_bytes = 8;

void append_bundle_size(std::string& out, std::uint64_t size) {
  for (std::size_t i = 0; i < bundle_size_bytes; ++i) {
    out += static_cast<char>(size >> (8 * i));
  }
}

std::uint64_t bundle_size_at(std::string_view bytes) {
  std::uint64_t size = 0;
  for (std::size_t i = 0; i < bundle_size_bytes; ++i) {
    size |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
  }
  return size;
}

/// Takes a size, and that many bytes, from the front.
std::optional<std::string_view> take_bundle_piece(std::string_view& rest) {
  if (rest.size() < bundle_size_bytes) return std::nullopt;
  const std::uint64_t size = bundle_size_at(rest);
  rest.remove_prefix(bundle_size_bytes);
  if (size > rest.size()) return std::nullopt;

  const std::string_view piece = rest.substr(0, static_cast<std::size_t>(size));
  rest.remove_prefix(piece.size());
  return piece;
}

}  // namespace

std::string write_bundle(const FileBundle& files) {
  std::string out;
  for (const auto& [path, contents] : files) {
    append_bundle_size(out, path.size());
    out += path;
    append_bundle_size(out, contents.size());
    out += contents;
  }
  append_bundle_size(out, out.size());
  out += bundle_signature;
  return out;
}

std::optional<FileBundle> parse_bundle(std::string_view bytes) {
  const std::size_t trailer = bundle_size_bytes + bundle_signature.size();
  if (bytes.size() < trailer || !bytes.ends_with(bundle_signature)) return std::nullopt;

  const std::size_t end = bytes.size() - trailer;
  const std::uint64_t size = bundle_size_at(bytes.substr(end));
  if (size > end) return std::nullopt;

  FileBundle files;
  std::string_view rest = bytes.substr(0, end).substr(end - static_cast<std::size_t>(size));
  while (!rest.empty()) {
    const auto path = take_bundle_piece(rest);
    const auto contents = take_bundle_piece(rest);
    if (!path || !contents) return std::nullopt;
    files.emplace(*path, *contents);
  }
  return files;
}

}  // namespace kasuri
