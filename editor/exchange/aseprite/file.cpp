#include "editor/exchange/aseprite/file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "editor/exchange/art/byte_reader.hpp"
#include "shared/text/text.hpp"

namespace kasuri::sprites {
namespace {

enum class AseChunk : std::uint16_t {
  old_palette = 0x0004,
  six_bit_palette = 0x000b,
  six_bit_palette_in_spec = 0x0011,  ///< Aseprite reads eleven, which its specification writes so.
  layer = 0x2004,
  cel = 0x2005,
  cel_extra = 0x2006,
  color_profile = 0x2007,
  external_files = 0x2008,
  mask = 0x2016,
  path = 0x2017,
  tags = 0x2018,
  palette = 0x2019,
  user_data = 0x2020,
  slice = 0x2022,
  tileset = 0x2023
};

constexpr bool has_bit(std::uint32_t flags, std::uint32_t bit) {
  return (flags & bit) != 0;
}

std::string read_name(ByteReader& in) {
  return art_name(in.bytes(in.u16()));
}

class AseParser {
 public:
  explicit AseParser(const std::string& path) : path_(path) { palette_.fill(no_color); }

  Result<AseFile> parse(std::string_view bytes) {
    ByteReader in(bytes);
    Result<void> result = read_header(in);
    while (result && file_.frames.size() < frame_count_) {
      result = read_frame(in);
    }
    return result.map([&] { return std::move(file_); });
  }

 private:
  Result<void> read_header(ByteReader& whole);
  Result<void> read_frame(ByteReader& whole);
  Result<void> read_chunk(AseChunk kind, ByteReader& in);
  Result<void> read_layer(ByteReader& in);
  Result<void> read_cel(ByteReader& in);
  void read_old_palette(ByteReader& in, bool six_bits);
  void read_palette(ByteReader& in);
  void read_tags(ByteReader& in);
  void read_slice(ByteReader& in);
  void read_tileset(ByteReader& in);

  void note(const std::string& what, const std::string& where = {}) {
    file_.animation.notes.add(what, where);
  }

  /// Frames are counted from 1, as Aseprite shows them.
  tl::unexpected<Problem> damaged(std::string_view what) const {
    return failure("bad-art", path_, fmt::format("frame {}: {}", file_.frames.size(), what));
  }

  const std::string& path_;
  AseFile file_;
  std::size_t frame_count_ = 0;
  int usual_length_ = 0;
  bool has_layer_opacity_ = false;
  bool has_new_palette_ = false;
  std::size_t cel_count_ = 0;
  std::array<Color, 256> palette_;
  std::vector<std::size_t> open_groups_;  ///< Those that the next layer can be in, outermost first.
};

Result<void> AseParser::read_header(ByteReader& whole) {
  ByteReader in(whole.bytes(128));
  in.skip(4);  // The file's size, which a file that is still being written does not have yet.
  if (in.u16() != 0xa5e0) return failure("bad-art", path_, "is not an Aseprite file");
  if (whole.ran_out()) return failure("bad-art", path_, "is cut off within its header");

  frame_count_ = in.u16();
  file_.animation.width = in.u16();
  file_.animation.height = in.u16();
  const unsigned depth = in.u16();
  if (depth != 8 && depth != 16 && depth != 32) {
    return failure("bad-art", path_,
                   fmt::format("has {} bits to a pixel, but must have 8, 16 or 32", depth));
  }
  file_.pixel_bytes = depth / 8;

  const std::uint32_t flags = in.u32();
  has_layer_opacity_ = has_bit(flags, 1);
  file_.isolates_groups = has_bit(flags, 2);
  usual_length_ = in.u16();
  in.skip(8);
  file_.clear_index = in.u8();
  in.skip(5);

  const int pixel_width = in.u8();
  const int pixel_height = in.u8();
  if (pixel_width != pixel_height && pixel_width * pixel_height != 0) {
    note(fmt::format("pixels of {}:{} are drawn square; change the type's size to stretch them",
                     pixel_width, pixel_height));
  }
  return check_extent(file_.animation.width, file_.animation.height, frame_count_, path_);
}

Result<void> AseParser::read_frame(ByteReader& whole) {
  AseFrame& frame = file_.frames.emplace_back();
  const std::uint32_t size = whole.u32();
  ByteReader in(whole.bytes(std::max(size, 4U) - 4));
  if (whole.ran_out()) return damaged("the file is cut off");
  if (in.u16() != 0xf1fa || size < 16) return damaged("its header is damaged");

  const std::uint32_t old_count = in.u16();
  const int length = in.u16();
  frame.milliseconds = length > 0 ? length : usual_length_;
  in.skip(2);
  const std::uint32_t new_count = in.u32();

  for (std::uint32_t left = new_count != 0 ? new_count : old_count; left > 0; --left) {
    const std::uint32_t chunk_size = in.u32();
    const std::uint16_t kind = in.u16();
    ByteReader chunk(in.bytes(std::max(chunk_size, 6U) - 6));
    if (in.ran_out() || chunk_size < 6) return damaged("a chunk does not fit in its frame");

    if (auto read = read_chunk(static_cast<AseChunk>(kind), chunk); !read) return read;
    if (chunk.ran_out()) return damaged(fmt::format("a chunk of kind {:#06x} is cut off", kind));
  }
  frame.palette = palette_;
  return {};
}

Result<void> AseParser::read_chunk(AseChunk kind, ByteReader& in) {
  switch (kind) {
    case AseChunk::layer:
      return read_layer(in);
    case AseChunk::cel:
      return read_cel(in);
    case AseChunk::old_palette:
    case AseChunk::six_bit_palette:
    case AseChunk::six_bit_palette_in_spec:
      if (!has_new_palette_) read_old_palette(in, kind != AseChunk::old_palette);
      break;
    case AseChunk::palette:
      read_palette(in);
      break;
    case AseChunk::tags:
      read_tags(in);
      break;
    case AseChunk::slice:
      read_slice(in);
      break;
    case AseChunk::tileset:
      read_tileset(in);
      break;
    case AseChunk::color_profile:
      if (in.u16() == 2) note("its colour profile is not applied: colours are taken as sRGB");
      break;
    case AseChunk::user_data:
      // Every tag and slice has a colour here, which nobody would miss.
      if (has_bit(in.u32(), 1U | 4U)) note("user data (text and properties) is left out");
      break;
    case AseChunk::cel_extra:
    case AseChunk::external_files:
    case AseChunk::mask:
    case AseChunk::path:
      break;
    default:
      note("chunks of a kind that Kasuri does not know are skipped");
  }
  return {};
}

Result<void> AseParser::read_layer(ByteReader& in) {
  if (file_.layers.size() == limits::art_layers) {
    return failure("art-too-large", path_,
                   fmt::format("has more than {} layers, which is the limit", limits::art_layers));
  }

  AseLayer layer;
  const unsigned flags = in.u16();
  const unsigned kind = in.u16();
  open_groups_.resize(std::min<std::size_t>(in.u16(), open_groups_.size()));
  in.skip(4);
  const unsigned mode = in.u16();
  const int opacity = in.u8();
  in.skip(3);
  layer.name = read_name(in);

  if (!open_groups_.empty()) layer.group = open_groups_.back();
  if (layer.group && !file_.layers[*layer.group].shows) {
    layer.shows = false;
  } else if (!has_bit(flags, 1) || has_bit(flags, 64) || kind > 2) {
    layer.shows = false;
    note(kind > 2 ? "a layer of a kind that Kasuri does not know is left out"
                  : "a hidden or reference layer is left out",
         in_quotes(layer.name));
  }

  if (kind <= 2) layer.kind = static_cast<AseLayer::Kind>(kind);
  if (layer.kind == AseLayer::Kind::tilemap) layer.tileset = in.u32();
  if (layer.kind == AseLayer::Kind::group) open_groups_.push_back(file_.layers.size());

  layer.background = has_bit(flags, 8);
  if (!layer.background && has_layer_opacity_) layer.opacity = opacity;
  if (mode > static_cast<unsigned>(BlendMode::divide)) {
    note("a blend mode that Kasuri does not know is drawn as Normal", in_quotes(layer.name));
  } else if (!layer.background) {
    layer.mode = static_cast<BlendMode>(mode);
  }
  file_.layers.push_back(std::move(layer));
  return {};
}

Result<void> AseParser::read_cel(ByteReader& in) {
  enum Kind : std::uint16_t { raw, linked, packed, tilemap };

  const std::size_t layer = in.u16();
  const int x = in.i16();
  const int y = in.i16();
  const int opacity = in.u8();
  const std::uint16_t kind = in.u16();
  const int z_index = in.i16();
  in.skip(5);

  if (layer >= file_.layers.size()) {
    return damaged(fmt::format("a cel is on layer {}, which does not exist", layer + 1));
  }
  if (!file_.layers[layer].shows || file_.layers[layer].kind == AseLayer::Kind::group) return {};
  if (kind > tilemap) {
    note("a cel of a kind that Kasuri does not know is left out",
         fmt::format("frame {}", file_.frames.size()));
    return {};
  }
  if (++cel_count_ > limits::art_cels) {
    return failure("art-too-large", path_,
                   fmt::format("has more than {} cels, which is the limit", limits::art_cels));
  }

  AseCel cel;
  if (kind == linked) {
    const std::size_t frame = in.u16();
    if (frame >= file_.frames.size() || !file_.frames[frame].cels.contains(layer)) {
      note("a cel that is linked to none is left out",
           fmt::format("frame {}", file_.frames.size()));
      return {};
    }
    cel = file_.frames[frame].cels.at(layer);
  } else {
    cel.area.width = in.u16();
    cel.area.height = in.u16();
    cel.packed = kind != raw;
    if (kind == tilemap) {
      const unsigned bits = in.u16();
      if (bits != 8 && bits != 16 && bits != 32) {
        return damaged(fmt::format("a tilemap has {} bits to a tile", bits));
      }
      cel.tiles = TileBits{bits / 8, in.u32(), in.u32(), in.u32(), in.u32()};
      in.skip(10);
    }
    cel.data = in.rest();
  }

  cel.area.x = x;
  cel.area.y = y;
  cel.opacity = opacity;
  cel.z_index = z_index;
  if (!cel.area.empty()) file_.frames.back().cels[layer] = cel;
  return {};
}

void AseParser::read_old_palette(ByteReader& in, bool six_bits) {
  const auto level = [&] {
    const unsigned value = in.u8();
    return static_cast<std::uint8_t>(six_bits ? value << 2U | value >> 4U : value);
  };

  std::size_t index = 0;
  for (int packets = in.u16(); packets > 0 && !in.ran_out(); --packets) {
    index += in.u8();
    const int count = in.u8();
    for (int left = count == 0 ? 256 : count; left > 0; --left, ++index) {
      const Color color{level(), level(), level(), 255};
      if (index < palette_.size()) palette_[index] = color;
    }
  }
}

void AseParser::read_palette(ByteReader& in) {
  has_new_palette_ = true;
  in.skip(4);
  const std::uint32_t first = in.u32();
  const std::uint32_t last = in.u32();
  in.skip(8);

  // A pixel is one byte, so later entries are only swatches.
  for (std::size_t index = first; index <= last && index < palette_.size(); ++index) {
    const bool named = has_bit(in.u16(), 1);
    palette_[index] = {in.u8(), in.u8(), in.u8(), in.u8()};
    if (named) in.skip(in.u16());
  }
}

void AseParser::read_tags(ByteReader& in) {
  int left = in.u16();
  in.skip(8);
  for (; left > 0 && !in.ran_out(); --left) {
    const int from = in.u16();
    const int to = in.u16();

    Tag tag;
    if (const int direction = in.u8(); direction <= 3) {
      tag.direction = static_cast<Direction>(direction);
    }
    tag.repeat = in.u16();
    in.skip(10);
    tag.name = read_name(in);
    add_tag(file_.animation, std::move(tag), from, to, frame_count_);
  }
}

void AseParser::read_slice(ByteReader& in) {
  std::uint32_t left = in.u32();
  const std::uint32_t flags = in.u32();
  in.skip(4);

  Slice slice{read_name(in)};
  if (has_bit(flags, 1)) note("a slice's 9-patch centre is left out", in_quotes(slice.name));
  if (has_bit(flags, 2)) note("a slice's pivot is left out", in_quotes(slice.name));

  for (; left > 0 && !in.ran_out(); --left) {
    const Slice::Key key{in.u32(), {in.i32(), in.i32(), in.i32(), in.i32()}};
    in.skip((has_bit(flags, 1) ? 16U : 0U) + (has_bit(flags, 2) ? 8U : 0U));
    if (key.frame < frame_count_) slice.keys.push_back(key);
  }
  add_slice(file_.animation, std::move(slice));
}

void AseParser::read_tileset(ByteReader& in) {
  const std::uint32_t id = in.u32();
  const std::uint32_t flags = in.u32();

  AseTileset tileset;
  tileset.count = in.u32();
  tileset.width = in.u16();
  tileset.height = in.u16();
  tileset.first_is_empty = has_bit(flags, 4);
  in.skip(16);
  const std::string name = read_name(in);

  if (has_bit(flags, 1)) in.skip(8);
  if (has_bit(flags, 2)) {
    tileset.data = in.bytes(in.u32());
  } else {
    tileset.count = 0;
    note("tiles that are kept in another file are left out", in_quotes(name));
  }
  if (file_.tilesets.size() < limits::art_layers) file_.tilesets[id] = tileset;
}

}  // namespace

Result<AseFile> parse_aseprite(std::string_view bytes, const std::string& path) {
  return AseParser(path).parse(bytes);
}

}  // namespace kasuri::sprites
