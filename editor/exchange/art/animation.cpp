#include "editor/exchange/art/animation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "shared/geometry/hash.hpp"
#include "shared/level/limits.hpp"
#include "shared/text/text.hpp"

namespace kasuri::sprites {

Result<void> check_extent(std::int64_t width, std::int64_t height, std::size_t frames,
                          const std::string& file) {
  if (frames == 0) return failure("bad-art", file, "has no frames");
  if (width < 1 || height < 1) {
    return failure("bad-art", file, fmt::format("its canvas is {} x {} pixels", width, height));
  }
  if (std::max(width, height) > limits::image_side) {
    return failure("art-too-large", file,
                   fmt::format("its canvas is {} x {} pixels, but a side can be {} at most", width,
                               height, limits::image_side));
  }
  if (frames > limits::art_frames) {
    return failure("art-too-large", file,
                   fmt::format("has more than {} frames, which is the limit", limits::art_frames));
  }
  if (width * height * static_cast<std::int64_t>(frames) > limits::art_pixels) {
    return failure(
        "art-too-large", file,
        fmt::format("has {} frame{} of {} x {} pixels, but the limit is {} pixels in all", frames,
                    frames == 1 ? "" : "s", width, height, limits::art_pixels));
  }
  return {};
}

void add_tag(Animation& animation, Tag tag, std::int64_t from, std::int64_t to, std::size_t count) {
  if (animation.tags.size() >= static_cast<std::size_t>(limits::clips)) {
    animation.notes.add(fmt::format("tags after the first {} are left out", limits::clips));
    return;
  }

  const std::int64_t last = std::min(to, static_cast<std::int64_t>(count) - 1);
  for (std::int64_t frame = std::max<std::int64_t>(from, 0); frame <= last; ++frame) {
    tag.frames.push_back(static_cast<std::size_t>(frame));
  }

  if (tag.frames.empty()) {
    animation.notes.add("a tag that has no frames is left out", in_quotes(tag.name));
    return;
  }
  if (from < 0 || last < to) {
    animation.notes.add("a tag is cut to the frames that there are", in_quotes(tag.name));
  }
  animation.tags.push_back(std::move(tag));
}

void add_slice(Animation& animation, Slice slice) {
  constexpr int farthest = 100'000;
  const auto within_reach = [](int length) { return length >= -farthest && length <= farthest; };

  for (Slice::Key& key : slice.keys) {
    const auto [x, y, width, height] = key.area;
    if (within_reach(x) && within_reach(y) && within_reach(width) && within_reach(height)) continue;

    animation.notes.add("a slice that lies far off the canvas is left out", in_quotes(slice.name));
    key.area = {};
  }
  std::ranges::stable_sort(slice.keys, {}, &Slice::Key::frame);

  if (animation.slices.size() < limits::art_slices) {
    animation.slices.push_back(std::move(slice));
  } else {
    animation.notes.add(fmt::format("slices after the first {} are left out", limits::art_slices));
  }
}

std::string art_name(std::string_view bytes) {
  std::string name;
  for (const char32_t c : code_points(bytes.substr(0, 2 * limits::art_name_bytes))) {
    if (name.size() >= limits::art_name_bytes) break;
    append_utf8(name, c < 0x20 || (c >= 0x7f && c < 0xa0) ? U' ' : c);
  }
  return name;
}

Image cut(const Image& picture, Area area) {
  Image part = Image::filled(area.width, area.height, no_color);
  paste(part, picture, -area.x, -area.y);
  return part;
}

void paste(Image& onto, const Image& picture, int x, int y) {
  const int left = std::max(x, 0);
  const int right = std::min(x + picture.width, onto.width);
  const int bottom = std::min(y + picture.height, onto.height);
  for (int row = std::max(y, 0); left < right && row < bottom; ++row) {
    std::copy_n(&picture.at(left - x, row - y), right - left, &onto.at(left, row));
  }
}

Area visible_area(const Image& picture) {
  int left = picture.width;
  int top = picture.height;
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      if (picture.at(x, y).a == 0) continue;
      left = std::min(left, x);
      top = std::min(top, y);
      right = std::max(right, x + 1);
      bottom = y + 1;
    }
  }
  return right == 0 ? Area() : Area{left, top, right - left, bottom - top};
}

std::uint64_t hash_of(const Image& picture) {
  const std::string_view bytes(reinterpret_cast<const char*>(picture.pixels.data()),
                               picture.pixels.size() * sizeof(Color));
  return mix(hash_text(bytes), static_cast<std::uint64_t>(picture.width));
}

}  // namespace kasuri::sprites
