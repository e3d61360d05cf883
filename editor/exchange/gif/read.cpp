#include "editor/exchange/gif/read.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "editor/exchange/art/byte_reader.hpp"

// stb_image's reader of animations is not used: it reads outside its memory for a frame that
// restores the one before, does not clear for one that restores the background, has no limit on
// memory, and takes a file that is cut off for a shorter one.

namespace kasuri::sprites {
namespace {

/// What becomes of a frame's area before the next is drawn.
enum class Disposal { keep, clear, restore };

struct GifFrame {
  Area area;
  int hundredths = 0;
  Disposal disposal = Disposal::keep;
  int clear_index = -1;
  bool interlaced = false;
  std::string_view palette;  ///< Three bytes to a colour.
  unsigned index_bits = 0;
  std::string_view blocks;
};

struct GifFile {
  int width = 0;
  int height = 0;
  std::optional<int> repeats;  ///< After the first time; 0 is for ever.
  std::vector<GifFrame> frames;
  std::string trouble;  ///< Why the frames end before the file does.
};

/// A run of blocks, each with its length before it, up to and with the empty one.
std::string_view take_gif_blocks(ByteReader& in) {
  const std::string_view start = in.rest();
  for (std::size_t size = in.u8(); size > 0; size = in.u8()) {
    in.skip(size);
  }
  return start.substr(0, start.size() - in.rest().size());
}

std::string_view take_gif_palette(ByteReader& in, unsigned flags) {
  return in.bytes((flags & 0x80U) != 0 ? std::size_t{6} << (flags & 7U) : 0);
}

void take_gif_extension(ByteReader& whole, GifFile& file, GifFrame& next) {
  const unsigned label = whole.u8();
  ByteReader in(take_gif_blocks(whole));
  ByteReader first(in.bytes(in.u8()));

  if (label == 0xf9) {
    const unsigned flags = first.u8();
    const unsigned disposal = flags >> 2U & 7U;
    next.disposal = disposal == 2 ? Disposal::clear : Disposal::keep;
    if (disposal == 3 || disposal == 4) next.disposal = Disposal::restore;
    next.hundredths = first.u16();
    next.clear_index = (flags & 1U) != 0 ? first.u8() : -1;
  } else if (label == 0xff && (first.rest() == "NETSCAPE2.0" || first.rest() == "ANIMEXTS1.0")) {
    ByteReader second(in.bytes(in.u8()));
    if (second.u8() == 1) file.repeats = second.u16();
  }
}

/// Finds the frames, and one more than the limit at most, without unpacking any.
GifFile outline_gif(std::string_view bytes) {
  ByteReader in(bytes);
  in.skip(6);

  GifFile file{in.u16(), in.u16()};
  const unsigned screen_flags = in.u8();
  in.skip(2);
  const std::string_view shared_palette = take_gif_palette(in, screen_flags);

  GifFrame next;
  while (file.frames.size() <= limits::art_frames) {
    const std::uint8_t mark = in.u8();
    if (in.ran_out()) file.trouble = "the file is cut off";
    if (in.ran_out() || mark == ';') break;

    if (mark == '!') {
      take_gif_extension(in, file, next);
    } else if (mark == ',') {
      next.area = {in.u16(), in.u16(), in.u16(), in.u16()};
      const unsigned flags = in.u8();
      next.interlaced = (flags & 0x40U) != 0;
      next.palette = take_gif_palette(in, flags);
      if (next.palette.empty()) next.palette = shared_palette;
      next.index_bits = in.u8();
      next.blocks = take_gif_blocks(in);
      file.frames.push_back(std::exchange(next, {}));
    } else if (mark != 0) {
      file.trouble = "the file is damaged";
      break;
    }
  }
  return file;
}

/// The first `count` indices that a frame's LZW codes stand for; fewer if they are damaged.
std::string expand_lzw(const GifFrame& frame, std::size_t count) {
  constexpr unsigned widest = 12;
  if (frame.index_bits < 1 || frame.index_bits > 8) return {};

  std::string codes;
  for (ByteReader in(frame.blocks); !in.rest().empty();) {
    codes += in.bytes(in.u8());
  }

  // Each entry of the table is a phrase that has been written already, so it is kept as its place.
  struct Phrase {
    std::size_t start = 0;
    std::size_t length = 0;
  };
  std::vector<Phrase> table;
  Phrase last;

  const std::size_t reset = std::size_t{1} << frame.index_bits;
  const std::size_t first_phrase = reset + 2;
  unsigned width = frame.index_bits + 1;
  std::string indices;
  for (std::size_t bit = 0; indices.size() < count && bit + width <= codes.size() * 8;) {
    const std::uint32_t word = ByteReader(std::string_view(codes).substr(bit / 8, 4)).u32();
    const std::size_t code = word >> (bit % 8) & ((1U << width) - 1);
    bit += width;

    if (code == reset + 1) break;
    if (code == reset) {
      table.clear();
      last = {};
      width = frame.index_bits + 1;
      continue;
    }

    // The new phrase ends with the first index of this code's, which may be that phrase itself.
    if (last.length > 0 && first_phrase + table.size() < std::size_t{1} << widest) {
      table.push_back({last.start, last.length + 1});
    }
    if (first_phrase + table.size() >= std::size_t{1} << width && width < widest) ++width;
    if (code >= first_phrase + table.size()) break;

    last = {indices.size(), 1};
    if (code < reset) {
      indices += static_cast<char>(code);
      continue;
    }
    const Phrase phrase = table[code - first_phrase];
    for (std::size_t i = 0; i < phrase.length; ++i) {
      indices.push_back(indices[phrase.start + i]);
    }
    last.length = phrase.length;
  }
  return indices;
}

/// The rows of a frame, in the order in which the file has them.
std::vector<int> gif_rows(const GifFrame& frame) {
  using Passes = std::vector<std::array<int, 2>>;
  std::vector<int> rows;
  for (const auto [first, step] :
       frame.interlaced ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
    for (int row = first; row < frame.area.height; row += step) {
      rows.push_back(frame.area.y + row);
    }
  }
  return rows;
}

/// False if its pixels are damaged.
bool draw_gif_frame(Image& canvas, const GifFrame& frame) {
  const auto width = static_cast<std::size_t>(frame.area.width);
  const std::size_t count = width * static_cast<std::size_t>(frame.area.height);
  if (count == 0) return true;

  const std::string indices = expand_lzw(frame, count);
  if (indices.size() < count) return false;

  std::size_t start = 0;
  for (const int y : gif_rows(frame)) {
    const std::string_view row = std::string_view(indices).substr(start, width);
    start += width;

    const int shown =
        y < canvas.height ? std::min(frame.area.width, canvas.width - frame.area.x) : 0;
    for (int x = 0; x < shown; ++x) {
      const auto index = static_cast<std::uint8_t>(row[static_cast<std::size_t>(x)]);
      if (index == frame.clear_index) continue;

      ByteReader entry(frame.palette);
      entry.skip(std::size_t{3} * index);
      canvas.at(frame.area.x + x, y) = {entry.u8(), entry.u8(), entry.u8(), 255};
    }
  }
  return true;
}

tl::unexpected<Problem> damaged_gif_frame(const std::string& path, std::size_t frame) {
  return failure("bad-art", path, fmt::format("frame {}: its pixels are damaged", frame + 1));
}

Result<void> check_gif(const GifFile& file, const std::string& path) {
  if (!file.trouble.empty()) {
    const std::size_t frame = std::max<std::size_t>(file.frames.size(), 1);
    return failure("bad-art", path, fmt::format("frame {}: {}", frame, file.trouble));
  }

  if (auto fits = check_extent(file.width, file.height, file.frames.size(), path); !fits)
    return fits;

  // A frame may reach past the canvas, and has to be unpacked all the same.
  constexpr std::int64_t most_pixels_in_a_byte = 4096;
  std::int64_t work = 0;
  for (std::size_t i = 0; i < file.frames.size(); ++i) {
    const GifFrame& frame = file.frames[i];
    const std::int64_t pixels = std::int64_t{frame.area.width} * frame.area.height;
    if (pixels > std::ssize(frame.blocks) * most_pixels_in_a_byte)
      return damaged_gif_frame(path, i);
    work += pixels;
  }
  if (work <= 2 * limits::art_pixels) return {};
  return failure("art-too-large", path, "its frames are far larger than its canvas");
}

}  // namespace

bool is_animated_gif(std::string_view bytes) {
  if (!bytes.starts_with("GIF8")) return false;

  const GifFile file = outline_gif(bytes);
  return file.frames.size() > 1 || !file.trouble.empty();
}

Result<Animation> read_gif(std::string_view bytes, const std::string& path) {
  if (!bytes.starts_with("GIF8")) return failure("bad-art", path, "is not a GIF");

  const GifFile file = outline_gif(bytes);
  if (const auto sound = check_gif(file, path); !sound) return tl::make_unexpected(sound.error());

  Animation animation{file.width, file.height};
  animation.loops = file.repeats.has_value();
  if (file.repeats > 0) animation.notes.add("it loops for ever, and not a number of times");

  Image canvas = Image::filled(file.width, file.height, no_color);
  for (const GifFrame& frame : file.frames) {
    Image shown = canvas;
    if (!draw_gif_frame(shown, frame)) return damaged_gif_frame(path, animation.frames.size());

    if (frame.disposal != Disposal::restore) canvas = shown;
    if (frame.disposal == Disposal::clear) {
      const Area area = frame.area;
      paste(canvas, Image::filled(area.width, area.height, no_color), area.x, area.y);
    }

    // Browsers show a frame of less than two hundredths for a tenth, and GIFs are made to suit
    // them.
    const double length = frame.hundredths < 2 ? usual_milliseconds : frame.hundredths * 10.0;
    animation.frames.push_back({std::move(shown), length});
  }
  return animation;
}

}  // namespace kasuri::sprites
